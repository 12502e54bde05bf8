package bot

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

const (
	// throwRange is well short of a throw's. From further off it would miss, or spill for somebody else.
	throwRange = 9 * cell / 2
	// worthDodging is the least load for which a hit matters.
	worthDodging = 5
	swerveSteps  = 14
	// courseAge is how many steps ago the movement began by which a bot leads its target.
	courseAge = game.ShortRewind
)

// fighter is the part of a bot that throws, and dodges throws.
type fighter struct{ *Bot }

// considerThrow throws at the foe that offers most for its distance, or else at a moth.
func (b fighter) considerThrow(v view) {
	if !b.does(Robs|Harasses) || v.Step < b.controls.restUntil || v.me.Body.ThrowWait > 1 || shutters(b).holdFire(v) {
		return
	}
	var target *game.Lantern
	best, reach := 0, throwRange
	if b.plan.stalking {
		reach = ambushRange
	}
	for i, l := range v.Lanterns {
		d := distance(v.me.At, l.At)
		// It needs a moment's sight of a lantern to know its course.
		if d > min(b.sightRange(v), reach) || !v.seesFoe(l) || b.unseenAt.seenFor(v, i) < b.thinkEvery+courseAge ||
			l.Protected() || l.Immune > d/motion.ThrowSpeed || !b.worthAThrow(v, l) {
			continue
		}
		if appeal := (l.Carried + 1 + v.grudge(l)) * 100 * cell / (d + cell); appeal > best && inSight(&v.Arena.Grid, v.me.At, l.At) {
			target, best = l, appeal
		}
	}
	if target != nil {
		// It goes by the way that the target was moving a moment ago, so a change of course beats it.
		const sampleSteps = 4
		then, before := v.Past(target, courseAge-sampleSteps), v.Past(target, courseAge)
		b.throwAt(v, target.At, (then.X-before.X)/sampleSteps, (then.Y-before.Y)/sampleSteps)
	} else if m := b.targetMoth(v); m != nil && v.me.Carried > 0 && !b.controls.dim && inSight(&v.Arena.Grid, v.me.At, m.At) {
		b.throwAt(v, m.At, m.VX, m.VY)
	}
}

func (b fighter) worthAThrow(v view, foe *game.Lantern) bool {
	if v.goal() != nil {
		return v.grudge(foe) > 0
	}
	return b.does(Harasses) || v.Phase == game.Results || foe.Carried >= b.minThrowLoad && (v.me.Carried > 0 || foe.Banking())
}

// throwAt leads a moving target and allows for the wind, as far as the bot's skill goes.
func (b fighter) throwAt(v view, at game.Point, vx, vy int) {
	flight, wind := distance(v.me.At, at)/motion.ThrowSpeed, v.me.Body.Pace
	at.X += (vx - wind.WindX) * flight * b.lead / 100
	at.Y += (vy - wind.WindY) * flight * b.lead / 100
	c := &b.controls
	// The difference of two draws makes small errors likelier than large ones.
	c.aim = wrap(v.me.At.Toward(at) + b.random.Below(b.aimError+1) - b.random.Below(b.aimError+1))
	c.press |= motion.ButtonThrow
	c.restUntil = v.Step + b.newThrowPause()
}

// watchThrows steps out of the way of a throw. Each is noticed once, a reaction time after it was
// made, so one from close by cannot be dodged. With little to lose, or in the middle of banking, a bot does not bother.
func (b fighter) watchThrows(v view) {
	if v.me.Protected() || v.me.Banking() || v.me.Carried < worthDodging && v.me.Flame > game.FullFlame/4 && v.goal() == nil {
		return
	}
	for i := range v.Throws {
		t := &v.Throws[i]
		if motion.ThrowSteps-t.Left != b.reactionTo(t) || t.Kind == game.Puff || !v.me.Foe(v.Lantern(t.Owner)) {
			continue
		}
		// Where the lantern is, along and across the throw's path as it would see it go by.
		dx, dy := v.me.At.X-t.X, v.me.At.Y-t.Y
		vx, vy := t.VX-v.me.Body.VX, t.VY-v.me.Body.VY
		along, across := (dx*vx+dy*vy)/motion.ThrowSpeed, (dy*vx-dx*vy)/motion.ThrowSpeed
		if along < 0 || along > t.Left*motion.ThrowSpeed+cell || abs(across) > motion.ThrowReach*3/2 || !b.chance(b.dodge) {
			continue
		}
		side := quarterTurn
		if across < 0 {
			side = -side
		}
		b.controls.swerve, b.controls.swerveUntil = wrap(motion.Toward(t.VX, t.VY)+side), v.Step+swerveSteps
		b.controls.press |= motion.ButtonDash
	}
}
