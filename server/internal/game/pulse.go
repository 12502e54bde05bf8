package game

// UntilPulse returns the steps of play until the next pulse, from 1 to PulseSteps.
func (w *World) UntilPulse() int { return PulseSteps - w.Elapsed%PulseSteps }

// pulse is the combat round. Nobody is defeated before the fifth stage, so all attacks are made at
// once, and mending can save a lantern that burning has brought to 0.
func (w *World) pulse() {
	w.tell(Event{Kind: Pulsed})
	w.fleeEncounters()
	w.tickStatuses()
	w.coolFlares()
	w.attack()
	w.defeat()
	w.settleEncounters()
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
	w.slayMoths()
}
