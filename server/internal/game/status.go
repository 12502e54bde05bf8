package game

// Statuses holds the pulses left of each status.
type Statuses = [len(StatusTable)]int

// Is reports whether a status is on the lantern.
func (l *Lantern) Is(s Status) bool { return l.Statuses[s] > 0 }

// Protected reports whether the lantern is safe from all harm, by a charm or because it has just entered.
func (l *Lantern) Protected() bool { return l.Shield > 0 || l.Is(Shielded) }

// StatusFlags returns the Flag of each status that shows on the lantern. Any protection shows as a shield.
func (l *Lantern) StatusFlags() (flags int) {
	for s, pulses := range &l.Statuses {
		if pulses > 0 {
			flags |= StatusTable[s].Flag
		}
	}
	if l.Shield > 0 {
		flags |= StatusTable[Shielded].Flag
	}
	return flags
}

// grant starts a status, or restarts it: statuses do not stack.
func (l *Lantern) grant(s Status) { l.Statuses[s] = StatusTable[s].Pulses }

// ignite sets a lantern burning, unless it rains. If that snuffs it, the lantern with the id by gets the credit.
func (w *World) ignite(l *Lantern, by int) {
	if w.Sky.Now != Rain {
		l.grant(Burning)
		l.HurtBy = by
	}
}

// tickStatuses applies burning and mending, and counts every status down by one pulse.
func (w *World) tickStatuses() {
	for _, l := range w.Lanterns {
		if l.Is(Burning) && !l.Protected() {
			w.emit(Event{Kind: Burned, Whom: l.ID, Amount: w.wound(l, burnDamage, l.HurtBy), At: l.At})
		}
		if gain := min(mendGain, FullFlame-l.Flame); l.Is(Mending) && gain > 0 {
			l.Flame += gain
			w.emit(Event{Kind: Mended, Whom: l.ID, Amount: gain, At: l.At})
		}
		for s := range l.Statuses {
			l.Statuses[s] = max(l.Statuses[s]-1, 0)
		}
	}
	for _, m := range w.Moths {
		if m.Burning > 0 {
			m.Burning--
			m.Health = max(m.Health-burnDamage, 0)
		}
	}
}
