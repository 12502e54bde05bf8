package game

import "slices"

// A Command is any change to the world other than a player's input. One that makes no sense by the
// time that it is applied, such as a second start, does nothing.
type Command interface{ apply(w *World) }

// Join adds a lantern, in any phase. Team is 0 in free for all.
type Join struct {
	ID      int     `json:"ID"`
	Team    int     `json:"Team"`
	Display Display `json:"Display,omitempty"`
}

func (c Join) apply(w *World) {
	if w.Lantern(c.ID) != nil {
		return
	}
	l := &Lantern{ID: c.ID, Team: c.Team, Display: c.Display, Applied: w.Step}
	w.resetLantern(l, w.safeSpot(l))
	w.Lanterns = append(w.Lanterns, l)
	w.emit(Event{Kind: Joined, Who: l.ID, At: l.At})
	if w.InRound() {
		l.Shield = shieldSteps
		w.addBeacon()
		w.topUpSparks()
	}
}

// Leave removes a lantern. What it carried or had in the air falls to the ground.
type Leave struct {
	ID int `json:"ID"`
}

func (c Leave) apply(w *World) {
	l := w.Lantern(c.ID)
	if l == nil {
		return
	}
	w.report(l)
	w.flee(l)
	w.leaveContest(l)
	w.spill(l, l.Carried)
	w.landThrows(func(t *Throw) bool { return t.Owner == l.ID })
	w.Lanterns = slices.DeleteFunc(w.Lanterns, func(other *Lantern) bool { return other == l })
	w.emit(Event{Kind: Left, Who: l.ID, At: l.At})
}

// SetTeam moves a lantern to a team.
type SetTeam struct {
	ID   int `json:"ID"`
	Team int `json:"Team"`
}

func (c SetTeam) apply(w *World) {
	if l := w.Lantern(c.ID); l != nil {
		l.Team = c.Team
	}
}

// SetAway says whether a lantern's player is disconnected.
type SetAway struct {
	ID   int  `json:"ID"`
	Away bool `json:"Away"`
}

func (c SetAway) apply(w *World) {
	if l := w.Lantern(c.ID); l != nil {
		l.Away = c.Away
	}
}

// Prepare goes to the lobby, and lays out the arena that the next round would have.
type Prepare struct{ Rules Rules }

func (c Prepare) apply(w *World) {
	if !w.InRound() {
		w.Phase = Lobby
		w.layOut(c.Rules)
	}
}

// Start begins a round, from the lobby or the results, after a countdown that may be 0.
type Start struct {
	Rules     Rules
	Countdown int
}

func (c Start) apply(w *World) {
	if !w.InRound() {
		w.layOut(c.Rules)
		w.Round++
		w.countDown(c.Countdown)
	}
}

// End finishes the round early, with the scores as they stand.
type End struct{}

func (End) apply(w *World) {
	if w.InRound() {
		w.endRound()
	}
}

// Pause stops the round's clock, and holds everybody still.
type Pause struct{}

func (Pause) apply(w *World) {
	if w.InRound() {
		w.Phase, w.Countdown = Paused, 0
		w.holdLanterns()
	}
}

// Resume goes on from a pause, after a countdown.
type Resume struct{}

func (Resume) apply(w *World) {
	if w.Phase == Paused {
		w.countDown(CountdownSteps)
	}
}
