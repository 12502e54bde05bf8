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

func (w *watched) look(v view) {
	for i, l := range v.Lanterns {
		if !v.Sees(v.me, l) {
			w[i%len(w)] = int32(v.Step)
		}
	}
}

// seenFor returns the steps for which the bot has had the lantern at an index in sight.
func (w *watched) seenFor(v view, index int) int { return v.Step - int(w[index%len(w)]) }

// shutters is the part of a bot that decides when to dim.
type shutters struct{ *Bot }

// usable reports whether the bot would be dimmed by its next thought, if it held the button.
func (b shutters) usable(v view) bool {
	return b.does(Dims|Lurks) && v.Phase == game.Play && v.MayDim(v.me) && v.me.Cover.Shutters.Open < b.thinkEvery
}

// consider decides whether to hold the dim button until the next thought.
func (b shutters) consider(v view) {
	b.controls.dim = b.usable(v) && (b.does(Lurks) || b.plan.sneaking || b.plan.stalking || b.threatened(v) || b.shakesOffMoth(v))
}

// held opens the shutters in time for the spark or the beacon that the bot is going to.
func (b shutters) held(v view) bool {
	p := &b.plan
	atSpark := p.spark != 0 && v.me.At.Within(p.goal, v.me.PickupReach()+cell/4)
	atBeacon := p.banking && v.me.At.Within(p.beacon, game.BeaconRadius+cell/4)
	return b.controls.dim && !atSpark && !atBeacon
}

// threatened reports whether a foe is near enough to throw at a load that is worth hiding.
func (b shutters) threatened(v view) bool {
	return v.me.Carried >= worthHiding && v.nearestFoe(throwRange+cell, 1) != nil
}

// sneaks reports whether to take the load to a beacon in the dark, because a foe is about.
func (b shutters) sneaks(v view, beacon game.Point) bool {
	return b.usable(v) && v.me.Carried >= worthHiding && !v.me.At.Within(beacon, game.BeaconRadius+cell) &&
		v.nearestFoe(b.sightRange(v), 1) != nil
}

// stalks reports whether to come up to a foe in the dark.
func (b shutters) stalks(v view, prey *game.Lantern) bool {
	return b.usable(v) && v.me.At.Within(prey.At, stalkRange)
}

func (b shutters) shakesOffMoth(v view) bool {
	m := b.targetMoth(v)
	return m != nil && !v.rich(m) && !m.At.Within(v.me.At, shakeOffRange)
}

// holdFire reports whether the bot is stalking, and not hidden yet for its ambush.
func (b shutters) holdFire(v view) bool { return b.plan.stalking && !v.me.Hidden() }

// reactionTo returns how long the bot takes to answer a throw. One from hiding takes it by surprise.
func (b fighter) reactionTo(t *game.Throw) int {
	if t.Ambush {
		return 2 * b.reaction
	}
	return b.reaction
}
