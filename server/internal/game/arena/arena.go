// Package arena generates the ground of a round, and answers questions about positions on it.
// Like the game, it uses integers only and has no randomness of its own.
package arena

import (
	"bytes"

	"glimwick/shared/motion"
)

// Arena is the ground of a round. It mirrors left to right and top to bottom about its centre
// cell, has a hedge all round, and every open cell can be reached from every other.
type Arena struct {
	Grid motion.Grid `json:"Grid"`
	// Glades are the open places where a beacon can stand. The first is the centre.
	Glades []Point `json:"Glades"`
}

func cellCentre(col, row int) Point {
	return Point{X: col*motion.Cell + motion.Cell/2, Y: row*motion.Cell + motion.Cell/2}
}

// OpenCells returns the number of every open cell.
func (a *Arena) OpenCells() []int {
	open := make([]int, 0, bytes.Count(a.Grid.Cells, []byte{0}))
	for cell, hedge := range a.Grid.Cells {
		if hedge == 0 {
			open = append(open, cell)
		}
	}
	return open
}

// CellCentre returns the centre of the cell with that number. Cells are numbered row by row.
func (a *Arena) CellCentre(cell int) Point { return cellCentre(cell%a.Grid.Width, cell/a.Grid.Width) }

// OnRing returns the open position in a direction from the centre, that percentage of the way to the edge.
func (a *Arena) OnRing(direction, percent int) Point {
	centre := a.Glades[0]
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
// and for one in a hedge the centre of the nearest open cell.
func (a *Arena) Ground(want Point) Point {
	want = a.Clamp(want)
	if !a.Grid.HedgeAt(want.X, want.Y) {
		want.X, want.Y = a.Grid.Settle(want.X, want.Y)
		return want
	}
	// No hedge is thicker than two cells, so an open one is always near.
	best := a.Glades[0]
	for row := want.Y/motion.Cell - 2; row <= want.Y/motion.Cell+2; row++ {
		for col := want.X/motion.Cell - 2; col <= want.X/motion.Cell+2; col++ {
			if p := cellCentre(col, row); !a.Grid.Hedge(col, row) && p.Distance2(want) < best.Distance2(want) {
				best = p
			}
		}
	}
	return best
}

// Reach returns how far something gets from a point in a straight line: the whole distance, or to
// just short of the first hedge. There is room for a lantern where it ends.
func (a *Arena) Reach(from Point, direction, distance int) Point {
	const stride = motion.Cell / 4
	end := from
	for gone := stride; gone <= distance; gone += stride {
		next := from.Along(direction, gone)
		if a.Grid.HedgeAt(next.X, next.Y) {
			break
		}
		end = next
	}
	end.X, end.Y = a.Grid.Settle(end.X, end.Y)
	return end
}
