package game

// Contest is what a mode keeps in the world, apart from each lantern's Role. It is zero in Sparks.
type Contest struct {
	Things []Thing `json:"Things"`
	Zones  []Zone  `json:"Zones"`
	// TeamColumns holds each team's totals, by team number. They include players who have left.
	TeamColumns [MaxTeams + 1][MaxColumns]int `json:"TeamColumns"`
	// Touches is true once a script has asked to hear of them. A house rule may, too.
	Touches bool    `json:"Touches"`
	Verdict Verdict `json:"Verdict"`
}

// IsZero lets a world that has no contest be stored and hashed as it was before there were modes.
func (c *Contest) IsZero() bool {
	return len(c.Things) == 0 && len(c.Zones) == 0 && !c.Touches && c.Verdict == Verdict{} && c.TeamColumns == [MaxTeams + 1][MaxColumns]int{}
}

// inMode reports whether a round of a mode is on. A mode's commands do nothing at any other time.
func (w *World) inMode() bool { return w.Rules.Mode != nil && w.InRound() }

// lanternInMode returns the lantern with that id if a round of a mode is on, and otherwise nil.
func (w *World) lanternInMode(id int) *Lantern {
	if !w.inMode() {
		return nil
	}
	return w.Lantern(id)
}

// runContest finds what a script would otherwise have to look for in every tick.
func (w *World) runContest() {
	if w.Contest.Touches {
		w.findTouches()
	}
	if w.Rules.Mode != nil {
		w.thaw()
		w.moveThings()
		w.watchZones()
	}
}

// Preview applies a command outside any step, and drops its events. It is for a script's own copy of
// a world, in which the script then reads what it has just done.
func (w *World) Preview(c Command) {
	c.apply(w)
	w.events = w.events[:0]
}

// An IDSet is a set of lanterns' ids, which are below 128.
type IDSet [2]uint64

// Has reports whether an id is in the set.
func (s IDSet) Has(id int) bool { return s[id>>6&1]>>(id&63)&1 == 1 }

func (s *IDSet) add(id int) { s[id>>6&1] |= 1 << (id & 63) }

// ListenForTouches turns on the event Touched for the rest of the round.
type ListenForTouches struct{}

func (ListenForTouches) apply(w *World) {
	w.Contest.Touches = w.Contest.Touches || w.InRound()
}

// findTouches reports each pair of lit lanterns as they meet, and again every touchRepeat while they stay together.
func (w *World) findTouches() {
	again := w.Elapsed%touchRepeat == 0
	for i, l := range w.Lanterns {
		var touching IDSet
		for _, other := range w.Lanterns[:i] {
			if !l.At.Within(other.At, touchReach) || !l.Lit() || !other.Lit() {
				continue
			}
			touching.add(other.ID)
			if again || !l.Role.Touching.Has(other.ID) {
				w.emit(Event{Kind: Touched, Who: other.ID, Whom: l.ID})
			}
		}
		l.Role.Touching = touching
	}
}
