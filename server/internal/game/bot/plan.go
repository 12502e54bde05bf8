package bot

import (
	"math"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// A plan is what a bot is trying to do.
type plan struct {
	errand
	// style is one of styles, or 0.
	style Habits
	// sneaking is true while it takes a load to a beacon in the dark, and stalking while it comes up to its prey so.
	sneaking, stalking bool
	// goal is where it is going, and spark the id of what it wants there, or 0.
	goal  game.Point
	spark int
	// stroll is where it goes when it sees nothing to do, until the step strollUntil.
	stroll      game.Point
	strollUntil int
	// bankLoad is the load at which it will go to bank. banking is true from then until it is empty, and
	// beacon is where it is going.
	bankLoad int
	banking  bool
	beacon   game.Point
	// stuckAt detects that it is stuck: it has been near there since the step stuckSince. It then walks away until leaveUntil.
	stuckAt                game.Point
	stuckSince, leaveUntil int
	// dawdleAt is the first step in which it may stop for a look round again.
	dawdleAt int
	// prey is the foe that it is after, until the step huntUntil. It then leaves others alone for as long.
	prey, huntUntil int
	// pulse is the one that it has last seen a ring for, and escapeAt when it starts to leave. Both are on the clock of Elapsed.
	pulse, escapeAt int
}

const (
	// stuckTimeout is how long a bot stays near one spot before it moves on.
	stuckTimeout = 5 * second / 4
	huntSteps    = 3 * second
	// huntDistance is near enough to hit, and to reach the spill before its owner does.
	huntDistance = 5 * cell / 2
	campRadius   = 4 * cell
	// detour is how far out of its way a bot with a destination goes for a spark.
	detour = cell
)

// decide picks the most pressing thing to do.
func (b *Bot) decide(v view) {
	if v.Phase != game.Play {
		b.stroll(v)
		return
	}
	if (agent{b}).pursue(v) || b.escape(v) || b.unstick(v) {
		return
	}
	beacon := b.chooseBeacon(v)
	if b.timeToBank(v, beacon) {
		b.bank(v, beacon)
		return
	}
	if prey := b.prey(v); prey != nil {
		b.hunt(v, prey)
		return
	}
	if b.does(Camps) {
		if !b.gather(v, func(p game.Point) bool { return p.Within(beacon, campRadius) }) {
			b.circle(v, beacon, ringWalk)
		}
		return
	}
	if !b.huntMoth(v) && !b.gather(v, func(game.Point) bool { return true }) {
		b.stroll(v)
	}
}

// arrived reports whether the bot has just reached the spark that it wanted. A person has the next
// one in mind by then, so it thinks at once, unless it is the kind that stops to look round.
func (b *Bot) arrived(v view) bool {
	if b.plan.spark == 0 || !v.me.At.Within(b.plan.goal, v.me.PickupReach()) {
		return false
	}
	b.plan.spark = 0
	if !b.plan.banking && v.Step >= b.plan.dawdleAt && b.chance(b.dawdle) {
		b.plan.dawdleAt = v.Step + 3*second
		b.route = route{}
		b.thinkAt = v.Step + b.about(b.reaction)
		return false
	}
	return true
}

// unstick walks away from a spot where the bot is stuck, as in a crowd or when it alternates between
// two plans, and reports whether it is doing so.
func (b *Bot) unstick(v view) bool {
	p := &b.plan
	if !v.me.At.Within(p.stuckAt, cell*3/2) {
		p.stuckAt, p.stuckSince = v.me.At, v.Step
	}
	if v.Step >= p.stuckSince+stuckTimeout && v.Step >= p.leaveUntil {
		// From where it stands, not from stuckAt: the way out of a dead end leads back through that.
		b.leave(v, v.me.At)
		p.leaveUntil = v.Step + 2*second/3
	}
	return v.Step < p.leaveUntil
}

// leave heads for the open ground that is furthest from a point, and of two such ways takes the smaller turn.
func (b *Bot) leave(v view, from game.Point) {
	best := math.MinInt
	for side := -halfTurn; side < halfTurn; side += quarterTurn / 2 {
		to := v.Arena.Reach(v.me.At, b.controls.heading+side, 3*cell)
		if gain := distance(to, from) - abs(side)*cell/halfTurn; gain > best {
			best = gain
			b.goTo(to)
		}
	}
}

func (b *Bot) goTo(p game.Point) { b.plan.goal, b.plan.spark = p, 0 }

// circle goes to a point and then round it, since a lantern that stands still is easy to hit.
func (b *Bot) circle(v view, centre game.Point, radius int) {
	if !v.me.At.Within(centre, radius+cell) || v.walk(centre) > radius+2*cell {
		b.goTo(centre)
		return
	}
	side, ahead := centre.Toward(v.me.At), quarterTurn*3/4
	if turn(side, b.controls.heading) < 0 {
		ahead = -ahead
	}
	if v.Rules.Map != nil {
		// The nearest ground may be beyond a wall, and a long way round.
		b.goTo(v.nextOnCircle(centre, radius, side, ahead))
		return
	}
	b.goTo(v.Arena.Ground(centre.Along(side+ahead, radius)))
}

// prey returns the foe to go after, if any.
func (b *Bot) prey(v view) *game.Lantern {
	p := &b.plan
	switch {
	case b.does(Harasses) && v.me.Carried > 0:
		return v.nearestFoe(motion.MaxCoord, 0)
	case !b.does(Robs) || !b.does(Gathers) || v.me.Carried == 0:
		return nil
	case v.Step >= p.huntUntil+huntSteps:
		if foe := v.nearestFoe(b.sightRange(v), max(b.preyLoad(), v.me.Carried)); foe != nil {
			p.prey, p.huntUntil = foe.ID, v.Step+b.about(huntSteps)
		}
	}
	// While the prey is immune there is a spill to gather.
	if foe := v.Lantern(p.prey); v.Step < p.huntUntil && foe != nil && (!v.Sees(v.me, foe) || foe.Carried >= b.preyLoad()/2 && foe.Immune == 0) {
		return foe
	}
	return nil
}

func (v view) nearestFoe(reach, carrying int) *game.Lantern {
	var nearest *game.Lantern
	for _, l := range v.Lanterns {
		if d := distance(v.me.At, l.At); d < reach && l.Carried >= carrying && v.seesFoe(l) {
			nearest, reach = l, d
		}
	}
	return nearest
}

// hunt closes in on a foe. If it has vanished, the bot searches where it was last seen.
func (b *Bot) hunt(v view, prey *game.Lantern) {
	at := prey.SeenAt()
	if v.Sees(v.me, prey) {
		at, b.plan.stalking = prey.At, shutters{b}.stalks(v, prey)
	}
	keep := huntDistance
	if b.plan.stalking {
		keep -= cell / 2
	}
	if !b.gatherOnTheWay(v, at) {
		b.circle(v, at, keep)
	}
}

func (b *Bot) stroll(v view) {
	p := &b.plan
	if v.Step >= p.strollUntil || v.me.At.Within(p.stroll, cell) {
		p.stroll = v.RandomSpot(&b.random)
		p.strollUntil = v.Step + b.about(3*second)
	}
	b.goTo(p.stroll)
}
