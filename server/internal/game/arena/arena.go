// Package arena generates the ground of a round or reads it from a map, and answers questions about positions on it.
// Like the game, it uses integers only and has no randomness of its own.
package arena

import (
	"bytes"

	"glimwick/shared/motion"
)

// Arena is the ground of a round. It has a hedge all round, and all its land can be reached from
// anywhere on it. It is never written once it is made.
type Arena struct {
	Grid motion.Grid `json:"Grid"`
	// Glades are the open places where a beacon can stand. A layout has nine, and its first is the centre.
	Glades []Point `json:"Glades"`
	// Starts are where lanterns enter a map. A layout has none: they enter on a ring.
	Starts []Start `json:"Starts,omitempty"`
	// Nests are where a map has nests. With none, they stand on a ring.
	Nests []Point `json:"Nests,omitempty"`
}

// Start is a place where lanterns enter.
type Start struct {
	At Point `json:"At"`
	// Team is whose it is, or 0 for one of free for all. A team's first start is its base.
	Team int `json:"Team"`
}

// Drawn reports whether the arena comes from a map, and not from a layout.
func (a *Arena) Drawn() bool { return len(a.Starts) > 0 }

// Centre returns the middle of the arena. On a map it may be in a hedge.
func (a *Arena) Centre() Point {
	return Point{X: a.Grid.Width * motion.Cell / 2, Y: a.Grid.Height * motion.Cell / 2}
}

// baseDirections has the corner of each team's base, so that two teams face each other across the centre.
var baseDirections = [Teams]int{motion.Directions * 5 / 8, motion.Directions / 8, motion.Directions * 7 / 8, motion.Directions * 3 / 8}

// Base returns the base of a team, from 1 to Teams. Every arena has all of them, on open ground.
func (a *Arena) Base(team int) Point {
	const ring = 90
	for _, s := range a.Starts {
		if s.Team == team {
			return s.At
		}
	}
	return a.OnRing(baseDirections[team-1], ring)
}

// open reports whether something can be put in a cell: it is land, and no gate.
func (a *Arena) open(col, row int) bool {
	return a.Grid.Land(col, row) && !a.Grid.TerrainOf(col, row).IsGate()
}

// Open reports whether a lantern or a spark can be put at a point: it is on land, and in no gate.
func (a *Arena) Open(p Point) bool {
	return p.X >= 0 && p.Y >= 0 && a.open(p.X/motion.Cell, p.Y/motion.Cell)
}

// CellOf returns the number of the cell that a point is in.
func (a *Arena) CellOf(p Point) int { return p.Y/motion.Cell*a.Grid.Width + p.X/motion.Cell }

func cellCentre(col, row int) Point {
	return Point{X: col*motion.Cell + motion.Cell/2, Y: row*motion.Cell + motion.Cell/2}
}

// OpenCells returns the number of every open cell.
func (a *Arena) OpenCells() []int {
	open := make([]int, 0, bytes.Count(a.Grid.Cells, []byte{0}))
	for cell, hedge := range a.Grid.Cells {
		if hedge == 0 && (len(a.Grid.Terrain) == 0 || a.open(cell%a.Grid.Width, cell/a.Grid.Width)) {
			open = append(open, cell)
		}
	}
	return open
}

// CellCentre returns the centre of the cell with that number. Cells are numbered row by row.
func (a *Arena) CellCentre(cell int) Point { return cellCentre(cell%a.Grid.Width, cell/a.Grid.Width) }

// OnRing returns the open position in a direction from the centre, that percentage of the way to the edge.
func (a *Arena) OnRing(direction, percent int) Point {
	centre := a.Centre()
	x, _ := motion.Along(direction, centre.X*percent/100)
	_, y := motion.Along(direction, centre.Y*percent/100)
	return a.Ground(Point{X: centre.X + x, Y: centre.Y + y})
}

// Clamp returns the nearest point that is within the outer hedge.
func (a *Arena) Clamp(p Point) Point {
	return Point{
		X: max(motion.Cell, min(p.X, (a.Grid.Width-1)*motion.Cell)),
		Y: max(motion.Cell, min(p.Y, (a.Grid.Height-1)*motion.Cell)),
	}
}

// Ground returns a place near a point where a lantern can stand: the point itself if there is room,
// and for one that is not on open ground the centre of an open cell close by.
func (a *Arena) Ground(want Point) Point {
	want = a.Clamp(want)
	if a.Open(want) {
		want.X, want.Y = a.Grid.Settle(want.X, want.Y)
		return want
	}
	// The square that is searched doubles until it has an open cell. On a layout the first one has.
	best, wantCol, wantRow := a.Glades[0], want.X/motion.Cell, want.Y/motion.Cell
	for reach, found := 2, false; !found && reach <= motion.MaxCells; reach *= 2 {
		for row := max(wantRow-reach, 0); row <= min(wantRow+reach, a.Grid.Height-1); row++ {
			for col := max(wantCol-reach, 0); col <= min(wantCol+reach, a.Grid.Width-1); col++ {
				if !a.open(col, row) {
					continue
				}
				found = true
				if p := cellCentre(col, row); p.Distance2(want) < best.Distance2(want) {
					best = p
				}
			}
		}
	}
	return best
}

// Reach returns how far something gets from a point in a straight line: the whole distance, or to
// just short of the first hedge or toadstool. It flies over water, and ends on the last open ground that
// it passed, where there is room for a lantern.
func (a *Arena) Reach(from Point, direction, distance int) Point {
	const stride = motion.Cell / 4
	end := from
	for gone := stride; gone <= distance; gone += stride {
		next := from.Along(direction, gone)
		if a.Grid.HedgeAt(next.X, next.Y) || a.Grid.TerrainAt(next.X, next.Y) == motion.TerrainToadstool {
			break
		}
		if a.Open(next) {
			end = next
		}
	}
	return a.Ground(end)
}
