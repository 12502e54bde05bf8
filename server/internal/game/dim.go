package game

import "glimwick/shared/motion"

// Dimmed reports whether the lantern's shutters are closed. It then neither gathers nor banks.
func (l *Lantern) Dimmed() bool { return l.Cover.Shutters.Closed }

// MayDim reports whether the dim button does anything for a lantern.
func (w *World) MayDim(l *Lantern) bool { return w.Rules.Light && l.Lit() && w.Can(l, Dimming) }

// moveShutters applies an input that the body has just moved by. Shutters stand still outside play,
// so a pause gives nobody away.
func (w *World) moveShutters(l *Lantern, in motion.Input) {
	if w.Phase != Play || !w.canHide() {
		return
	}
	l.Cover.Shutters.Step(in.Has(motion.ButtonDim) && w.MayDim(l), l.Lit() && w.Can(l, Dimming) && w.inCover(Point{X: l.Body.X, Y: l.Body.Y}))
}

// HasSecrets reports whether a round is on in which lanterns can hide.
func (w *World) HasSecrets() bool { return w.InRound() && w.canHide() }

// giveAway opens a lantern's shutters, because it has thrown, dashed or flared, or has been hit.
func (w *World) giveAway(l *Lantern) {
	if w.HasSecrets() {
		l.Cover.Shutters.GiveAway()
		l.show(0)
	}
}

// rustle shows a lantern that has made a spark vanish or fall, since everybody sees the spark.
func (l *Lantern) rustle() {
	if l.Hidden() || l.Cover.Shutters.Dark > 0 {
		l.show(motion.RustleSteps)
	}
}

// Glimmers reports whether a lantern is too bright to stay hidden through a pulse.
func (w *World) Glimmers(l *Lantern) bool { return l.Carried >= motion.GlimmerLoad || l.ID == w.Leader }

// glimmer shows the leader and the loaded for a moment.
func (w *World) glimmer() {
	for _, l := range w.Lanterns {
		if l.Hidden() && w.Glimmers(l) {
			l.show(motion.GlimmerSteps)
			w.emit(Event{Kind: Glimmered, Who: l.ID, At: l.At})
		}
	}
}

// InAmbush reports whether a throw that the lantern made now would be an ambush. It still is one
// if a foe has found the lantern: that foe is warned, and may strike first.
func (w *World) InAmbush(l *Lantern) bool { return w.Rules.Light && l.Hidden() }
