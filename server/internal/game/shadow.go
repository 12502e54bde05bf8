package game

import "glimwick/shared/motion"

// applyMove advances a lantern's confirmed state by one input. Nobody gets ahead of the room's
// step, so sending more inputs is no way to move faster.
func (w *World) applyMove(l *Lantern, in motion.Input) {
	if l.Applied >= w.Step {
		return
	}
	l.Applied++
	l.LastInput = in
	if l.Body.Move(&w.Arena.Grid, l.Applied, in) {
		w.throw(l, in)
	}
	if in.Has(motion.ButtonFlare) {
		w.flare(l, in)
	}
	// Gathering along the replayed path gives a late player the sparks that it really passed.
	w.gather(l, Point{X: l.Body.X, Y: l.Body.Y})
}

// castShadows decides where the world sees each lantern. One whose input is late carries on as it
// was going, on a copy of its body. The copy is made afresh in every step and then thrown away, so
// when the real inputs come they start from the confirmed state, and nobody is moved twice.
func (w *World) castShadows() {
	for _, l := range w.Lanterns {
		l.At = Point{X: l.Body.X, Y: l.Body.Y}
		if late := min(w.Step-l.Applied, MaxExtrapolation); late > 0 {
			shadow := l.Body
			guess := motion.Input{Buttons: l.LastInput.Buttons & motion.ButtonMove, Heading: l.LastInput.Heading}
			for i := range late {
				shadow.Move(&w.Arena.Grid, l.Applied+1+i, guess)
			}
			l.At = Point{X: shadow.X, Y: shadow.Y}
			w.gather(l, l.At)
		}
		l.Trail[w.Step%len(l.Trail)] = l.At
	}
}

// rewind returns how many steps ago the others were where a player saw them, in the input just
// applied: in.Lag steps before that input's step, which may itself be past.
func (w *World) rewind(l *Lantern, in motion.Input) int {
	return min(w.Step-l.Applied+in.Lag, MaxRewind)
}

// Past returns where the world saw a lantern some steps ago, up to MaxRewind.
func (w *World) Past(l *Lantern, steps int) Point {
	return l.Trail[(w.Step+len(l.Trail)-steps)%len(l.Trail)]
}
