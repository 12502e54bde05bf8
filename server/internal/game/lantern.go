package game

import "glimwick/shared/motion"

// Lantern is a player in the world.
type Lantern struct {
	ID int `json:"ID"`
	// Team is from 1, or 0 in free for all.
	Team int `json:"Team"`
	// Away is true while the player is disconnected.
	Away bool `json:"Away"`
	// Display is what its player watches the game on.
	Display Display `json:"Display,omitempty"`

	// Body is the confirmed state, after the input numbered Applied, which was LastInput.
	Body      motion.Body  `json:"Body"`
	Applied   int          `json:"Applied"`
	LastInput motion.Input `json:"LastInput"`
	// At is where the world sees the lantern: at its body, or at its shadow while input is late.
	At Point `json:"At"`
	// Trail holds At for the last steps, by step number modulo the length that is in use. That is all
	// of it if LongTrail is set. Otherwise it is ShortRewind + 1, and the rest stays zero.
	Trail     [MaxRewind + 1]Point `json:"Trail"`
	LongTrail bool                 `json:"LongTrail,omitempty"`

	Flame   int `json:"Flame"`
	Carried int `json:"Carried"`
	Totals
	// Reported is the totals as they were last handed to the store.
	Reported Totals `json:"Reported"`
	// Entered is the Elapsed at which it came into the round.
	Entered int `json:"Entered"`
	// Out, Immune and Shield are the steps left of being snuffed, of immunity after a hit, and
	// of being protected after entering.
	Out    int   `json:"Out"`
	Immune int   `json:"Immune"`
	Shield int   `json:"Shield"`
	Visit  Visit `json:"Visit"`
	// Statuses holds the pulses left of each status, and FlareWait those until the next flare.
	Statuses  Statuses `json:"Statuses"`
	FlareWait int      `json:"FlareWait"`
	// HurtBy is the lantern that gets the credit if this one is snuffed, or 0.
	HurtBy int `json:"HurtBy"`
	// Cover is its shutters, and whether it is hidden.
	Cover Cover `json:"Cover,omitzero"`
	// Role is its part in a mode. It comes last, since a round of Sparks never reads it.
	Role Role `json:"Role,omitzero"`
}

// Lit reports whether the lantern is in play.
func (l *Lantern) Lit() bool { return l.Out == 0 }

// Foe reports whether two lanterns can hit each other.
func (l *Lantern) Foe(other *Lantern) bool {
	return l != other && (l.Team == 0 || l.Team != other.Team)
}

// load is how near to full the lantern is, from 0 to FullLoad.
func (l *Lantern) load() int { return min(l.Carried, FullLoad) }

// resetLantern resets a lantern for the start of play, at a position.
func (w *World) resetLantern(l *Lantern, at Point) {
	*l = Lantern{ID: l.ID, Team: l.Team, Away: l.Away, Display: l.Display, Applied: l.Applied, Flame: FullFlame, Entered: w.Elapsed, Role: w.newRole()}
	l.LongTrail = w.Rules.LongRewind
	l.Body.Pace = w.pace(l)
	l.Body.Facing = at.Toward(w.Arena.Centre())
	l.place(at)
	w.hold(l)
}

// place teleports a lantern and overwrites its trail, so that lag compensation cannot hit it where it was.
func (l *Lantern) place(at Point) {
	l.Body.X, l.Body.Y, l.At = at.X, at.Y, at
	for i := range l.trailLength() {
		l.Trail[i] = at
	}
}

// pace returns the speed and wind that a lantern should have.
func (w *World) pace(l *Lantern) motion.Pace {
	pace := motion.Pace{Speed: w.Rules.Speed * (100 - fullLoadSlowing*l.load()/FullLoad) / 100}
	if l.Is(Chilled) {
		pace.Speed = pace.Speed * (100 - chillSlowing) / 100
	}
	pace.WindX, pace.WindY = w.wind()
	if w.Rules.Mode != nil {
		return l.Role.pace(pace)
	}
	return pace
}

// announcePaces schedules each change of pace for PaceNotice steps ahead. A client predicts some steps
// past its last frame, and with this notice it makes the change on the same step as the server.
func (w *World) announcePaces() {
	for _, l := range w.Lanterns {
		if want := w.pace(l); l.Body.NextAt == 0 && want != l.Body.Pace {
			l.Body.Next, l.Body.NextAt = want, w.Step+motion.PaceNotice
		}
	}
}
