package game

import "glimwick/shared/motion"

// Move is one input for one lantern. It takes the lantern's next step number.
type Move struct {
	ID    int
	Input motion.Input
}

// keptEvents bounds the memory that is kept for events. Sowing an arena tells many times what any other step does.
const keptEvents = 100

// Advance runs one step. A lantern may have no move in it, if its input is late, or several, if
// it is catching up. The events that it returns are valid until the next call.
func (w *World) Advance(moves []Move, commands []Command) []Event {
	if w.events = w.events[:0]; cap(w.events) > keptEvents {
		w.events = nil
	}
	for _, c := range commands {
		c.apply(w)
	}
	w.Step++

	at := 0
	for _, m := range moves {
		if at = w.Find(m.ID, at); at >= 0 {
			w.applyMove(w.Lanterns[at], m.Input)
		}
	}
	w.castShadows()
	if w.Phase == Play || w.Phase == Results {
		w.recoverLanterns()
		w.flyThrows()
	}
	if w.Phase == Play {
		w.Elapsed++
		w.bank()
		w.moveBeacons()
		w.changeWeather()
		w.flyMoths()
		w.runCycles()
		w.crownLeader()
	}
	w.announcePaces()
	w.runRound()
	return w.events
}

// runCycles does what is slower than a step. Players keep time with the pulse, so it goes by the
// round's clock; the rest goes by the room's step, and so is staggered over rooms.
func (w *World) runCycles() {
	if w.Elapsed%PulseSteps == 0 {
		w.pulse()
	}
	if w.Every(weatherEvery) {
		w.rollWeather()
	}
	if w.Every(nestsEvery) {
		w.tendNests()
	}
	if w.Every(reconsiderEvery) {
		w.reconsiderMoths()
	}
	if w.Every(topUpEvery) {
		w.topUpSparks()
	}
}
