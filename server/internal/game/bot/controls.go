package bot

import "glimwick/shared/motion"

// controls is the state from which a bot's next input is made.
type controls struct {
	heading int
	// swerve is a direction that overrides the route until the step swerveUntil.
	swerve, swerveUntil int
	// press is the buttons for the next input, and aim goes with a throw.
	press motion.Buttons
	aim   int
	// dim is true while it wants its shutters closed.
	dim bool
	// restUntil is the first step in which it will think of throwing again.
	restUntil int
}

// steer turns towards the route by at most turnRate, which rounds its corners.
func (b *Bot) steer(v view) motion.Input {
	c, r := &b.controls, &b.route
	in := motion.Input{Buttons: c.press, Aim: c.aim}
	c.press = 0
	if (shutters{b}).held(v) {
		in.Buttons |= motion.ButtonDim
	}
	b.keepToRoute(v)
	switch {
	case v.Step < c.swerveUntil:
		c.heading = c.swerve
	case r.going && r.leaping && b.leap(v):
		in.Buttons |= motion.ButtonDash
	case r.going:
		needed := turn(c.heading, b.wantedHeading(v))
		c.heading = wrap(c.heading + max(-b.turnRate, min(needed, b.turnRate)))
	default:
		return in
	}
	in.Buttons |= motion.ButtonMove
	in.Heading = c.heading
	return in
}

// considerDash dashes down a long straight, once the lantern is facing that way, unless that would give it away.
func (b *Bot) considerDash(v view) {
	const length = motion.DashSpeed * motion.DashSteps
	next := b.route.next
	if v.me.Body.DashWait == 0 && !b.controls.dim && distance(v.me.At, next) > length &&
		abs(turn(b.controls.heading, v.me.At.Toward(next))) < quarterTurn/8 && b.chance(b.dash) {
		b.controls.press |= motion.ButtonDash
	}
}
