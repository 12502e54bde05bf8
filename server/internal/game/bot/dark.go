package bot

// This file is how a bot uses the dark: when it dims, and how it stalks. It sees what game.Sees allows.

import "glimwick/server/internal/game"

const (
	// A bot dims within stalkRange of its prey, and throws within ambushRange, from where it gets to the spill first.
	stalkRange  = 7 * cell
	ambushRange = 7 * cell / 2
	// worthHiding is the least load that a bot hides on the way to a beacon.
	worthHiding = 10
	// shakeOffRange is how near a moth may be for dimming to lose it. One that is nearer finds the bot again.
	shakeOffRange = 3 * cell
)

// watched has, for each place in the world's list of lanterns, the step of the last thought in which the bot did not see it.
type watched [32]int32

func (b *Bot) look(v view) {
	for i, l := range v.Lanterns {
		if !v.Sees(v.me, l) {
			b.unseenAt[i%len(b.unseenAt)] = int32(v.Step)
		}
	}
}

// tracks reports whether the bot has seen a lantern for long enough to know its course, and so to throw at it.
func (b *Bot) tracks(v view, index int) bool {
	return v.Step-int(b.unseenAt[index%len(b.unseenAt)]) >= b.thinkEvery+courseAge
}

func (b *Bot) mayDim(v view) bool {
	return b.does(Dims|Lurks) && v.Phase == game.Play && v.MayDim(v.me)
}

// considerDim decides whether to hold the dim button until the next thought.
func (b *Bot) considerDim(v view) {
	b.controls.dim = b.mayDim(v) && (b.does(Lurks) || b.plan.sneaking || b.plan.stalking || b.shakesOffMoth(v))
}

// holdsDim opens the shutters in time for the spark or the beacon that the bot is going to.
func (b *Bot) holdsDim(v view) bool {
	p := &b.plan
	atSpark := p.spark != 0 && v.me.At.Within(p.goal, v.me.PickupReach()+cell/4)
	atBeacon := p.banking && v.me.At.Within(p.beacon, game.BeaconRadius+cell/4)
	return b.controls.dim && !atSpark && !atBeacon
}

// sneak goes straight to a beacon in the dark while a foe is about, and reports whether the bot is doing so.
func (b *Bot) sneak(v view, beacon game.Point) bool {
	b.plan.sneaking = b.mayDim(v) && v.me.Carried >= worthHiding && !v.me.At.Within(beacon, game.BeaconRadius+cell) &&
		v.me.Cover.Shutters.Open < b.thinkEvery && v.nearestFoe(b.sightRange(v), 1) != nil
	if b.plan.sneaking {
		b.goTo(beacon)
	}
	return b.plan.sneaking
}

// stalk comes up to a foe in the dark, and reports whether the bot is doing so.
func (b *Bot) stalk(v view, prey *game.Lantern) bool {
	b.plan.stalking = b.mayDim(v) && v.me.Cover.Shutters.Open < b.thinkEvery && v.me.At.Within(prey.At, stalkRange)
	if b.plan.stalking {
		b.circle(v, prey.At, huntDistance-cell/2)
	}
	return b.plan.stalking
}

func (b *Bot) shakesOffMoth(v view) bool {
	m := b.targetMoth(v)
	return m != nil && !v.rich(m) && !m.At.Within(v.me.At, shakeOffRange)
}

// holdsFire reports whether the bot is stalking, and not hidden yet for its ambush.
func (b *Bot) holdsFire(v view) bool { return b.plan.stalking && !v.me.Hidden() }

// reactionTo returns how long the bot takes to answer a throw. One from hiding takes it by surprise.
func (b *Bot) reactionTo(t *game.Throw) int {
	if t.Ambush {
		return 2 * b.reaction
	}
	return b.reaction
}
