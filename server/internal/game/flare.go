package game

import "glimwick/shared/motion"

// flare pushes and burns the foes and moths round a lantern. Like a throw, it is judged against
// where its player saw them.
func (w *World) flare(l *Lantern, in motion.Input) {
	if w.Phase != Play || l.Applied < l.Body.HeldUntil || l.FlareWait > 0 || !w.mayFlare(l) {
		return
	}
	l.FlareWait = motion.FlarePulses
	w.giveAway(l)
	centre, rewind := Point{X: l.Body.X, Y: l.Body.Y}, w.rewind(l, in)
	if l.LongTrail {
		// This step is not in the trails yet, and its slot still has the oldest position. Rounds of the
		// first release read that slot, and their replays must go on doing so.
		rewind = max(rewind, 1)
	}
	w.emit(Event{Kind: Flared, Who: l.ID, Amount: motion.FlareRadius, At: centre})

	for _, foe := range w.Lanterns {
		if at := w.Past(foe, rewind); l.Foe(foe) && foe.Lit() && !foe.Protected() && centre.Within(at, motion.FlareRadius) {
			w.knock(foe, centre.Toward(at), flareKnock)
			w.ignite(foe, l.ID)
			w.giveAway(foe)
			w.emit(Event{Kind: Pushed, Who: l.ID, Whom: foe.ID, At: foe.At})
		}
	}
	for _, m := range w.Moths {
		if at := m.past(rewind); m.Health > 0 && centre.Within(at, motion.FlareRadius) {
			w.knockMoth(l, m, centre.Toward(at), flareKnock)
			w.igniteMoth(m)
		}
	}
}

// tickFlareCooldowns counts each flare's cooldown down by one pulse.
func (w *World) tickFlareCooldowns() {
	for _, l := range w.Lanterns {
		l.FlareWait = max(l.FlareWait-1, 0)
	}
}

// mayFlare is false for a lantern that a mode has frozen, made a wisp or taken the power from.
func (w *World) mayFlare(l *Lantern) bool {
	return w.Rules.Mode == nil || w.Can(l, Flaring) && !l.Stiff() && !l.Role.Wisp
}
