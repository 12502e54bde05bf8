package game

import "glimwick/shared/motion"

// Move is one input for one lantern. It takes the lantern's next step number.
type Move struct {
	ID    int
	Input motion.Input
}

// maxReusedEvents is the largest event buffer that is reused. A new arena has an event for each spark, far more than any other step.
const maxReusedEvents = 100

// Advance runs one step. A lantern may have no move in it, if its input is late, or several, if
// it is catching up. The events that it returns are valid until the next call.
func (w *World) Advance(moves []Move, commands []Command) []Event {
	w.events = w.events[:0]
	if cap(w.events) > maxReusedEvents {
		w.events = nil
	}
	for _, c := range commands {
		c.apply(w)
	}
	w.Step++

	at := 0
	for _, m := range moves {
		at = w.Find(m.ID, at)
		if at >= 0 {
			w.applyMove(w.Lanterns[at], m.Input)
		}
	}
	w.extrapolate()
	if w.Phase == Play || w.Phase == Results {
		w.recoverLanterns()
		w.flyThrows()
	}
	if w.Phase == Play {
		w.Elapsed++
		w.bank()
		w.moveBeacons()
		w.changeWeather()
		w.runContest()
		w.updateSight()
		w.leaveFootprints()
		w.flyMoths()
		w.runCycles()
		w.updateLeader()
	}
	w.announcePaces()
	w.runRound()
	return w.events
}

// runCycles does the work that is not due in every step. The pulse follows the round's clock, since
// players time their moves by it. The rest follows Step, which spreads different rooms' work over the ticks.
func (w *World) runCycles() {
	if w.Elapsed%PulseSteps == 0 {
		w.pulse()
	}
	if w.Every(weatherEvery) {
		w.rollWeather()
	}
	if w.Every(nestsEvery) {
		w.runNests()
	}
	if w.Every(reconsiderEvery) {
		w.reconsiderMoths()
	}
	if w.Every(topUpEvery) {
		w.topUpSparks()
	}
}
