package game

import "glimwick/shared/motion"

// Move is one input for one lantern. It takes the lantern's next step number.
type Move struct {
	ID    int
	Input motion.Input
}

// Advance runs one step. A lantern may have no move in it, if its input is late, or several, if
// it is catching up. The events that it returns are valid until the next call.
func (w *World) Advance(moves []Move, commands []Command) []Event {
	w.events = w.events[:0]
	for _, c := range commands {
		c.apply(w)
	}
	w.Step++

	for _, m := range moves {
		w.applyMove(m)
	}
	w.castShadows()
	if w.Phase == Play || w.Phase == Results {
		w.flyThrows()
		w.recoverLanterns()
	}
	if w.Phase == Play {
		w.bank()
		w.moveBeacons()
		if w.Every(topUpEvery) {
			w.topUpSparks()
		}
		w.crownLeader()
	}
	w.announcePaces()
	w.runRound()
	return w.events
}
