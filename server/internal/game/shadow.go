package game

import "glimwick/shared/motion"

// applyMove advances a lantern's confirmed state by one input. An input beyond the room's step is
// dropped, so a client cannot move faster by sending more.
func (w *World) applyMove(l *Lantern, in motion.Input) {
	if l.Applied >= w.Step {
		return
	}
	l.Applied++
	l.LastInput = in
	threw := l.Body.Move(&w.Arena.Grid, l.Applied, in)
	w.moveShutters(l, in)
	if threw {
		w.throw(l, in)
	}
	if dashed := l.Body.DashWait == motion.DashCooldown; dashed {
		w.giveAway(l)
	}
	if in.Has(motion.ButtonFlare) {
		w.flare(l, in)
	}
	// Gathering along the replayed path gives a late player the sparks that it really passed.
	w.gather(l, Point{X: l.Body.X, Y: l.Body.Y})
}

// extrapolate sets each lantern's At. One whose input is late is extrapolated on a copy of its body,
// its shadow. The copy is made again in every step and then discarded, so the late inputs are
// applied to the confirmed state when they come, and nobody moves twice.
func (w *World) extrapolate() {
	for _, l := range w.Lanterns {
		l.At = Point{X: l.Body.X, Y: l.Body.Y}
		if late := min(w.Step-l.Applied, MaxExtrapolation); late > 0 {
			shadow := l.Body
			guess := motion.Input{Buttons: l.LastInput.Buttons & motion.ButtonMove, Heading: l.LastInput.Heading}
			for i := range late {
				shadow.Move(&w.Arena.Grid, l.Applied+1+i, guess)
				// A guess stops at a gate. A wrong one would show the lantern, and gather, where it has never been.
				to := Point{X: shadow.X, Y: shadow.Y}
				if w.Arena.Grid.TerrainAt(to.X, to.Y).IsGate() && w.Arena.CellOf(to) != w.Arena.CellOf(l.At) {
					break
				}
				l.At = to
			}
			w.gather(l, l.At)
		}
		l.Trail[w.Step%l.trailLength()] = l.At
	}
}

// rewind is the lag compensation for the input just applied: how many steps ago the others were where
// its player saw them. That is in.Lag steps before the input's own step, which may itself be past.
func (w *World) rewind(l *Lantern, in motion.Input) int {
	return min(w.Step-l.Applied+in.Lag, l.trailLength()-1)
}

// Past returns where the world saw a lantern some steps ago, as far back as its trail goes.
func (w *World) Past(l *Lantern, steps int) Point {
	length := l.trailLength()
	return l.Trail[(w.Step+length-steps)%length]
}

func (l *Lantern) trailLength() int {
	if l.LongTrail {
		return MaxRewind + 1
	}
	return ShortRewind + 1
}
