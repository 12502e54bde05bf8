package bot

// This file plays the goals that a mode gives. target.go finds what they are about.

import (
	"math"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

const (
	// guardRadius is how far a guard goes from what it guards, unless it is told.
	guardRadius = 4 * cell
	// ammunition is the sparks that a bot which has run out gathers before it goes back to a fight.
	ammunition = 4
	// restockSteps is the longest that it spends on that.
	restockSteps = 4 * second
	// zoneForesight is how far ahead a bot looks at a zone that it must keep inside.
	zoneForesight = 2 * second
	fleeStride    = 4 * cell
	searchRadius  = 4 * cell
)

// An agent is a bot in the service of a mode.
type agent struct{ *Bot }

// errand is the part of a plan that serves a goal.
type errand struct {
	// restockUntil is the step until which it gathers ammunition.
	restockUntil int
	// wary is true while it sees a foe nearby.
	wary bool
}

// goal returns what the mode asks of the bot, or nil.
func (v view) goal() *game.Goal {
	if v.Rules.Mode == nil || v.Phase != game.Play || v.me.Role.Goal.Kind == game.NoGoal {
		return nil
	}
	return &v.me.Role.Goal
}

// pursue follows the mode's goal, and reports whether there is one.
func (b agent) pursue(v view) bool {
	g := v.goal()
	if g == nil {
		return false
	}
	b.plan.wary = v.nearestFoe(b.sightRange(v), 0) != nil
	bounds := v.bounds(g)
	if !v.me.At.Within(bounds.At, bounds.Radius) {
		b.travel(v, bounds.At)
		return true
	}
	if g.Kind != game.CarryGoal && b.escape(v) {
		return true
	}
	mayWait := g.Kind == game.GoToGoal || g.Kind == game.CarryGoal && v.ThingOf(v.me) != nil
	switch mark := v.locate(g.Target); {
	case !mayWait && b.unstick(v):
	case g.Kind == game.CarryGoal:
		b.carry(v, v.Thing(g.Thing), mark)
	case g.Kind == game.FleeGoal:
		b.flee(v, g.Target, bounds)
	case g.Kind == game.ChaseGoal:
		b.chase(v, g.Target, mark)
	case !mark.known:
		b.roam(v, bounds)
	case g.Kind == game.GuardGoal:
		b.guard(v, mark, g.Radius)
	default:
		b.stayAt(v, mark)
	}
	b.keepIn(v, bounds)
	return true
}

// keepIn brings the bot's destination inside a circle. If it is at the edge already it goes round, and does not stand there.
func (b agent) keepIn(v view, c game.Circle) {
	switch inside := nearestIn(c, b.plan.goal); {
	case inside == b.plan.goal:
	case v.me.At.Within(inside, 3*cell/2):
		b.plan.strollUntil = 0
		b.circle(v, c.At, c.Radius*3/4)
	default:
		b.goTo(inside)
	}
}

// bounds returns where the bot may go: a little inside where the goal's zone is about to be, or anywhere.
func (v view) bounds(g *game.Goal) game.Circle {
	zone := v.Zone(g.Within)
	if zone == nil || zone.Lantern != 0 && !v.Sees(v.me, v.Lantern(zone.Lantern)) {
		return game.Circle{At: v.me.At, Radius: 2 * motion.MaxCoord}
	}
	c := v.CircleOf(zone, zoneForesight)
	c.Radius = max(c.Radius-cell/2, c.Radius/2)
	return c
}

func nearestIn(c game.Circle, p game.Point) game.Point {
	if p.Within(c.At, c.Radius) {
		return p
	}
	return c.At.Along(c.At.Toward(p), c.Radius*7/8)
}

// travel goes straight for a place, and works its way out if it is stuck.
func (b agent) travel(v view, to game.Point) {
	if v.me.At.Within(to, 2*cell) || !b.unstick(v) {
		b.goTo(to)
	}
}

// stayAt goes to a mark. In a zone that has the room it keeps moving, and is harder to hit.
func (b agent) stayAt(v view, m mark) {
	switch {
	case m.Radius > cell && v.me.At.Within(m.At, m.Radius):
		b.circle(v, m.At, min(m.Radius/2, 2*cell))
	case !v.needsSparks() || !b.gatherOnTheWay(v, m.At):
		b.travel(v, m.At)
	}
}

// needsSparks reports whether the bot can gather, and has a use for more.
func (v view) needsSparks() bool {
	return v.me.Lit() && v.Can(v.me, game.Gathering) && v.Can(v.me, game.Throwing) && v.me.Carried < 3*ammunition && !v.me.Dimmed()
}

// restock gathers a few sparks once the bot has none to throw, and reports whether it is doing so.
func (b agent) restock(v view) bool {
	p := &b.plan
	switch {
	case !v.needsSparks() || v.me.Carried >= ammunition:
		p.restockUntil = 0
	case v.me.Carried == 0 && v.Step >= p.restockUntil+second:
		p.restockUntil = v.Step + restockSteps
	}
	bounds := v.bounds(v.goal())
	return v.Step < p.restockUntil && b.gather(v, func(p game.Point) bool { return p.Within(bounds.At, bounds.Radius) })
}

// roam gathers where it may, or else strolls.
func (b agent) roam(v view, bounds game.Circle) {
	gathers := v.me.Lit() && v.Can(v.me, game.Gathering) && !v.me.Dimmed()
	if v.goal().Kind == game.FleeGoal {
		gathers = v.needsSparks() // more would slow it down, and make it glimmer
	}
	if !b.unstick(v) && !(gathers && b.gather(v, func(p game.Point) bool { return p.Within(bounds.At, bounds.Radius) })) {
		b.stroll(v)
	}
}

// chase runs into a lantern, or keeps a moth in its light. With nobody in sight it searches.
func (b agent) chase(v view, target game.Target, m mark) {
	switch {
	case !m.seen && m.lantern == nil && target.Kind == game.MothsTarget:
		b.roam(v, v.bounds(v.goal()))
	case !m.seen:
		b.search(v, m)
	case !v.me.At.Within(m.At, 2*cell) && b.restock(v):
	case m.moth != nil:
		b.circle(v, m.At, v.Light(v.me)*3/4)
	case m.lantern != nil:
		// It heads for where the lantern is going, as far as its skill goes.
		ahead := min(distance(v.me.At, m.At)/motion.WalkSpeed, second/2) * b.lead / 100
		b.travel(v, v.Arena.Clamp(game.Point{X: m.At.X + m.lantern.Body.VX*ahead, Y: m.At.Y + m.lantern.Body.VY*ahead}))
	default:
		b.travel(v, m.At)
	}
}

// search combs the ground round where a lantern was last seen, and now and then tries somewhere else.
func (b agent) search(v view, m mark) {
	p := &b.plan
	if m.known && (v.Step >= p.strollUntil || v.me.At.Within(p.stroll, cell)) && b.chance(60) {
		p.stroll = v.Arena.Ground(m.At.Along(b.random.Below(motion.Directions), b.random.Below(searchRadius)))
		p.strollUntil = v.Step + v.walkSteps(p.stroll) + second
	}
	if !b.unstick(v) {
		b.stroll(v)
	}
}

// flee heads for the open ground that is furthest from all the threats in sight.
func (b agent) flee(v view, from game.Target, bounds game.Circle) {
	var buffer [8]game.Point
	threats := v.threats(from, b.sightRange(v), buffer[:0])
	if len(threats) == 0 {
		b.roam(v, bounds)
		return
	}
	best := math.MinInt
	for side := -halfTurn; side < halfTurn; side += quarterTurn / 4 {
		to := nearestIn(bounds, v.Arena.Reach(v.me.At, b.controls.heading+side, fleeStride))
		halfway := game.Point{X: (v.me.At.X + to.X) / 2, Y: (v.me.At.Y + to.Y) / 2}
		room := math.MaxInt
		for _, threat := range threats {
			room = min(room, distance(to, threat)+distance(halfway, threat))
		}
		// A long run and the middle of the arena keep it out of dead ends and corners.
		centre := game.Point{X: v.Arena.Grid.Width * cell / 2, Y: v.Arena.Grid.Height * cell / 2}
		if gain := room + distance(v.me.At, to) - distance(to, centre)/2 - abs(side)*cell/halfTurn; gain > best {
			best = gain
			b.goTo(to)
		}
	}
}

// guard stays near a mark, and meets the foes and moths that come there.
func (b agent) guard(v view, m mark, radius int) {
	if radius == 0 {
		radius = m.Radius
	}
	if radius == 0 {
		radius = guardRadius
	}
	post := game.Circle{At: m.At, Radius: radius}
	foe, moth := v.nearestFoe(b.sightRange(v), 0), v.locate(game.Target{Kind: game.MothsTarget})
	switch {
	case b.restock(v):
		return
	case !v.me.At.Within(m.At, radius):
		b.stayAt(v, mark{Circle: game.Circle{At: m.At}})
		return
	case foe != nil && foe.At.Within(m.At, radius+huntDistance):
		b.circle(v, foe.At, huntDistance)
	case moth.seen && moth.At.Within(m.At, radius+huntDistance):
		b.circle(v, moth.At, v.Light(v.me)*3/4)
	case !v.needsSparks() || !b.gather(v, func(p game.Point) bool { return p.Within(m.At, radius) }):
		b.circle(v, m.At, min(radius/2, guardRadius))
	}
	b.keepIn(v, post)
}

// carry fetches a thing and takes it to a mark. It hunts a foe who has the thing, and escorts a friend.
func (b agent) carry(v view, thing *game.Thing, to mark) {
	if thing == nil || !to.known {
		b.roam(v, v.bounds(v.goal()))
		return
	}
	target := game.Target{Kind: game.PropTarget, Name: thing.Name}
	switch m := v.locate(target); {
	case m.lantern == nil:
		b.stayAt(v, m)
	case m.lantern == v.me:
		b.travel(v, to.At)
	case v.me.Foe(m.lantern):
		b.chase(v, target, m)
	default:
		b.guard(v, m, guardRadius)
	}
}

// grudge is what a goal adds to the sparks that a hit on a foe would spill. Above 0 the foe is worth a throw.
func (v view) grudge(foe *game.Lantern) int {
	g := v.goal()
	switch {
	case g == nil:
		return 0
	case g.Kind == game.FleeGoal && (v.me.Dimmed() || !v.me.At.Within(foe.At, huntDistance)):
		return 0
	case v.ThingOf(foe) != nil || g.Kind == game.ChaseGoal && g.Target == game.Target{Kind: game.LanternTarget, Number: foe.ID}:
		return 4 * game.FullLoad
	}
	return 1 + (game.FullFlame-foe.Flame)/4
}

// dimAsAsked holds the shutters as the goal wants them.
func (b agent) dimAsAsked(v view, in motion.Input) motion.Input {
	switch g := v.goal(); {
	case g == nil || g.Dim == game.DimAtWill:
	case g.Dim == game.DimAlways || g.Dim == game.DimNearFoes && b.plan.wary:
		in.Buttons |= motion.ButtonDim
		if v.me.Hidden() && !v.Found(v.me) {
			in.Buttons &^= motion.ButtonDash
		}
	default:
		in.Buttons &^= motion.ButtonDim
	}
	return in
}

// fightsMoths reports whether the goal makes every moth worth a throw.
func (v view) fightsMoths() bool {
	g := v.goal()
	return g != nil && (g.Kind == game.GuardGoal || g.Kind == game.ChaseGoal && g.Target.Kind == game.MothsTarget)
}
