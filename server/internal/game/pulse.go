package game

// UntilPulse returns the steps of play until the next pulse, from 1 to PulseSteps.
func (w *World) UntilPulse() int { return PulseSteps - w.Elapsed%PulseSteps }

// pulse is the combat round. Nobody is defeated until all attacks have been made, so they count as
// simultaneous, and mending can save a lantern that burning has brought to 0.
func (w *World) pulse() {
	w.emit(Event{Kind: Pulsed})
	w.glimmer()
	w.fleeEncounters()
	w.tickStatuses()
	w.tickFlareCooldowns()
	w.attack()
	w.defeat()
	w.endAbandonedEncounters()
	w.reportChanges()
}

func (w *World) attack() {
	w.scorchMoths()
	w.bite()
	w.strikeMarks()
}

func (w *World) defeat() {
	for _, l := range w.Lanterns {
		w.snuffIfSpent(l)
	}
	w.removeDeadMoths()
}
