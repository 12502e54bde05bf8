package bot

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

// A route is the way to a goal. Most goals are in plain view, and need no search. The zero route stands still.
type route struct {
	// next is the point to head for now, if going.
	next  game.Point
	going bool
	// cells holds the start of the shortest path to the cell goal, and cells[at:length] is still to walk.
	cells            [24]uint16
	at, length, goal int
	// On a map, here is the cell that next was chosen from, and leaping is true if there is water between them.
	here    int
	leaping bool
}

// lookAhead is how many cells of a path a bot tries to cut across.
const lookAhead = 4

func (r *route) update(a *arena.Arena, from, goal game.Point) {
	r.going = true
	if walkable(&a.Grid, from, goal) {
		r.next, r.length = goal, 0
		return
	}
	if r.goal == a.CellOf(goal) && r.follow(a, from) {
		return
	}
	r.search(&a.Grid, a.CellOf(from), a.CellOf(goal))
	if !r.follow(a, from) {
		r.next = goal
	}
}

// follow heads for the furthest of the next few cells that can be reached in a straight line.
func (r *route) follow(a *arena.Arena, from game.Point) bool {
	for i := min(r.at+lookAhead, r.length-1); i >= r.at; i-- {
		if p := a.CellCentre(int(r.cells[i])); walkable(&a.Grid, from, p) {
			r.at, r.next = i, p
			return !from.Within(p, cell/2)
		}
	}
	return false
}

// search is a breadth-first search from the goal to the start, whose path it then stores. Its tables are on
// the stack, so bots share nothing and keep little. The outer hedge keeps it inside the grid.
func (r *route) search(g *motion.Grid, start, goal int) {
	var queue, towardGoal [motion.MaxCells * motion.MaxCells]uint16
	queue[0], towardGoal[goal] = uint16(goal), uint16(goal)
	for head, tail := 0, 1; head < tail && towardGoal[start] == 0; head++ {
		here := int(queue[head])
		for _, there := range [...]int{here - 1, here + 1, here - g.Width, here + g.Width} {
			if g.Cells[there] == 0 && towardGoal[there] == 0 {
				towardGoal[there], queue[tail] = uint16(here), uint16(there)
				tail++
			}
		}
	}
	r.at, r.length, r.goal = 0, 0, goal
	for here := start; here != goal && towardGoal[here] != 0 && r.length < len(r.cells); r.length++ {
		here = int(towardGoal[here])
		r.cells[r.length] = uint16(here)
	}
}

// inSight reports whether no hedge stands on the line between two points.
func inSight(g *motion.Grid, from, to game.Point) bool {
	dx, dy := to.X-from.X, to.Y-from.Y
	strides := max(abs(dx), abs(dy))/(cell/3) + 1
	dx, dy = dx/strides, dy/strides
	for range strides {
		from.X, from.Y = from.X+dx, from.Y+dy
		if g.HedgeAt(from.X, from.Y) {
			return false
		}
	}
	return true
}

// walkable reports whether a lantern gets from one point to the other in a straight line. It may
// brush a corner, since it slides round those.
func walkable(g *motion.Grid, from, to game.Point) bool {
	length := distance(from, to) + 1
	x, y := (from.Y-to.Y)*(motion.Radius/2)/length, (to.X-from.X)*(motion.Radius/2)/length
	return inSight(g, game.Point{X: from.X + x, Y: from.Y + y}, game.Point{X: to.X + x, Y: to.Y + y}) &&
		inSight(g, game.Point{X: from.X - x, Y: from.Y - y}, game.Point{X: to.X - x, Y: to.Y - y})
}
