package bot

// This file finds the way on a map, which may have terrain and ways of any length. route.go does it
// in a generated layout.

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

const (
	// A bot may search searchRate cells for each step, and run up a debt of searchDebt steps. That
	// bounds what the longest maze can cost a tick. A bot that is in debt keeps to the path that it has.
	searchRate = 16
	searchDebt = 4 * second
	// directRange is the furthest goal to which it looks for a straight line.
	directRange = 10 * cell
)

// findWay sets the point to head for on the way to the goal.
func (b *Bot) findWay(v view) {
	r, me, goal := &b.route, v.me.At, b.plan.goal
	if v.Rules.Map == nil {
		r.update(&v.Arena, me, goal)
		return
	}
	r.going, r.leaping, r.here = true, false, v.Arena.CellOf(me)
	switch goalCell := v.Arena.CellOf(goal); {
	case !v.Arena.Grid.Land(me.X/cell, me.Y/cell):
		// It is over water, where nobody steers.
	case goalCell == r.here || distance(me, goal) < directRange && v.passable(goal):
		r.next, r.at, r.length = goal, 0, 0
	case r.goal == goalCell && r.followOnMap(v):
	case b.searchPaidAt > v.Step+searchDebt:
		if !r.followOnMap(v) {
			r.next = goal
		}
	default:
		path, effort := v.Rules.Map.Path(me, goal, r.cells[:0])
		r.at, r.length, r.goal = 0, len(path), goalCell
		b.searchPaidAt = max(b.searchPaidAt, v.Step) + effort/searchRate
		if !r.followOnMap(v) {
			r.next = goal
		}
	}
}

// followOnMap heads along the stored path, and reports false if the lantern has left it or used it up.
func (r *route) followOnMap(v view) bool {
	a, me := &v.Arena, v.me.At
	// A lantern that stands in a gate has come out of it, and has yet to enter it.
	if i := slices.Index(r.cells[r.at:r.length], uint16(r.here)); i >= 0 && a.Open(me) {
		r.at += i + 1
	}
	if r.at == r.length {
		return false
	}
	for i := min(r.at+lookAhead, r.length-1); i >= r.at; i-- {
		if to := int(r.cells[i]); to != r.here && distance(me, a.CellCentre(to)) < directRange && v.passable(a.CellCentre(to)) {
			r.at, r.next = i, a.CellCentre(to)
			return true
		}
	}
	from := a.CellCentre(r.here)
	r.next = a.CellCentre(int(r.cells[r.at]))
	r.leaping = from.Distance2(r.next) == 4*cell*cell && a.Grid.TerrainAt((from.X+r.next.X)/2, (from.Y+r.next.Y)/2) == motion.TerrainWater
	if from.Distance2(r.next) == cell*cell {
		// A corner is in the way, so it makes for the middle of the edge between the two cells.
		r.next = game.Point{X: (from.X + r.next.X) / 2, Y: (from.Y + r.next.Y) / 2}
		return true
	}
	return r.leaping
}

// passable reports whether the lantern can walk straight to a point, brushing nothing, and through no gate on the way.
func (v view) passable(to game.Point) bool {
	const halfWidth = motion.Radius * 7 / 8
	a, at := &v.Arena, v.me.At
	first, last, length := a.CellOf(at), a.CellOf(to), distance(at, to)+1
	sideX, sideY := (at.Y-to.Y)*halfWidth/length, (to.X-at.X)*halfWidth/length
	strides := length/(cell/2) + 1
	dx, dy := (to.X-at.X)/strides, (to.Y-at.Y)/strides
	for range strides {
		at.X, at.Y = at.X+dx, at.Y+dy
		for _, p := range [...]game.Point{{X: at.X + sideX, Y: at.Y + sideY}, {X: at.X - sideX, Y: at.Y - sideY}} {
			if c := a.CellOf(p); c != first && c != last && !a.Open(p) {
				return false
			}
		}
	}
	return a.Grid.Land(to.X/cell, to.Y/cell)
}

// walk returns about how far it is to a point on foot. On a map that may be much further than it looks.
func (v view) walk(to game.Point) int {
	straight := distance(v.me.At, to)
	if v.Rules.Map == nil {
		return straight
	}
	// The map counts along rows and columns, and a lantern cuts corners.
	return max(straight, v.Rules.Map.Walk(v.me.At, v.Arena.Clamp(to))*2/3)
}

// keepToRoute runs in each step, and looks further along the route when the lantern has got somewhere.
func (b *Bot) keepToRoute(v view) {
	r := &b.route
	switch {
	case !r.going:
	case v.Rules.Map != nil && v.Arena.CellOf(v.me.At) != r.here && (r.length > 0 || !v.Arena.Open(v.me.At)):
		b.findWay(v)
	case r.length > 0 && v.Rules.Map != nil:
	case v.me.At.Within(r.next, cell/3):
		b.findWay(v)
		r.going = !v.me.At.Within(r.next, cell/3)
	}
}

// wantedHeading returns the heading that takes the lantern to the route's next point. On ice it leans against the slide.
func (b *Bot) wantedHeading(v view) int {
	direction, body := v.me.At.Toward(b.route.next), &v.me.Body
	if v.Arena.Grid.TerrainAt(body.X, body.Y) != motion.TerrainIce {
		return direction
	}
	x, y := motion.Along(direction, motion.WalkSpeed*body.Pace.Speed/100)
	return motion.Toward(4*x-3*body.VX, 4*y-3*body.VY)
}

// leap dashes over the water ahead as soon as the lantern can, and reports whether it does so now.
func (b *Bot) leap(v view) bool {
	// Waiting for the dash is not being stuck.
	b.plan.stuckSince = v.Step
	if v.me.Body.DashWait > 1 {
		return false
	}
	b.controls.heading = v.me.At.Toward(b.route.next)
	return true
}

// nextOnCircle returns the next point of a walk round a centre, from the direction side in strides of ahead. It skips
// the part of the circle that something cuts off, or a bot whose centre is in a corner would stand in that corner.
func (v view) nextOnCircle(centre game.Point, radius, side, ahead int) (best game.Point) {
	furthest := -1
	for turned := ahead; abs(turned) < motion.Directions && furthest < radius*2/3; turned += ahead {
		to := v.Arena.Reach(centre, side+turned, radius)
		if d := distance(centre, to); d > furthest {
			best, furthest = to, d
		}
	}
	return best
}
