package game

import (
	"bytes"

	"glimwick/shared/motion"
)

// Layout is the style of an arena.
type Layout int

// The layouts.
const (
	Garden   Layout = 0
	Maze     Layout = 1
	Clearing Layout = 2
)

// Arena is the ground of a round. It mirrors left to right and top to bottom about its centre
// cell, has a hedge all round, and every open cell can be reached from every other.
type Arena struct {
	Grid motion.Grid `json:"Grid"`
	// Glades are the open places where a beacon can stand. The first is the centre.
	Glades []Point `json:"Glades"`
}

// A plot is an arena being planted. Its cells are counted from the centre, and whatever is done to
// one is done to its three mirror images.
type plot struct {
	*motion.Grid
	random Random
	// halfWidth and halfHeight are the distances from the centre to the outer hedge.
	halfWidth, halfHeight int
}

func newArena(seed Random, layout Layout, players int) Arena {
	area := baseArea + areaPerPlayer*max(players, 2)
	halfHeight := motion.Sqrt(area*2/3)/2 + 1
	halfWidth := halfHeight * 3 / 2

	a := Arena{Grid: motion.Grid{Width: 2*halfWidth + 1, Height: 2*halfHeight + 1}}
	a.Grid.Cells = make([]byte, a.Grid.Width*a.Grid.Height)
	p := plot{&a.Grid, Random(seed.Next()), halfWidth, halfHeight}
	p.fill(halfWidth, 0, 1, halfHeight+1, 1)
	p.fill(0, halfHeight, halfWidth+1, 1, 1)

	glades := []Point{{0, 0}, {halfWidth / 2, halfHeight / 2}, {halfWidth - 3, 0}, {0, halfHeight - 3}}
	switch layout {
	case Garden:
		p.scatter(glades, area/gardenAreaPerBar, 4)
	case Maze:
		p.plantMaze()
	case Clearing:
		p.scatter(glades, area/clearingArea, 2)
	}
	for _, g := range glades {
		p.fill(g.X-1, g.Y-1, 3, 3, 0)
		for _, x := range mirrors(g.X) {
			for _, y := range mirrors(g.Y) {
				a.Glades = append(a.Glades, cellCentre(halfWidth+x, halfHeight+y))
			}
		}
	}
	return a
}

func mirrors(v int) []int {
	if v == 0 {
		return []int{0}
	}
	return []int{v, -v}
}

func (p *plot) fill(left, top, width, height int, value byte) {
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			for _, row := range [2]int{p.halfHeight + y, p.halfHeight - y} {
				p.Cells[row*p.Width+p.halfWidth+x] = value
				p.Cells[row*p.Width+p.halfWidth-x] = value
			}
		}
	}
}

// scatter plants about count bars in all. None touches another hedge, even at a corner, so
// they cannot close anything in.
func (p *plot) scatter(glades []Point, count, longest int) {
	for try := 0; try < 200 && count > 0; try++ {
		width, height := p.random.Between(2, longest), 1
		if p.random.Below(2) == 0 {
			width, height = height, width
		}
		left, top := p.random.Below(p.halfWidth), p.random.Below(p.halfHeight)
		// Two cells between hedges let lanterns pass each other; that goes for a bar's own mirror image too.
		if left != 1 && top != 1 && p.isFree(glades, left, top, width, height) {
			p.fill(left, top, width, height, 1)
			count -= len(mirrors(left)) * len(mirrors(top))
		}
	}
}

func (p *plot) isFree(glades []Point, left, top, width, height int) bool {
	for _, g := range glades {
		if left <= g.X+1 && g.X-1 < left+width && top <= g.Y+1 && g.Y-1 < top+height {
			return false
		}
	}
	for y := top - 2; y < top+height+2; y++ {
		for x := left - 2; x < left+width+2; x++ {
			if p.Hedge(p.halfWidth+x, p.halfHeight+y) {
				return false
			}
		}
	}
	return true
}

// plantMaze sets posts in rows, and grows one wall from each: outwards, up or down. As none grows
// inwards, walls can form no ring, and each chain of them meets the outer hedge once at most.
func (p *plot) plantMaze() {
	for y := 2; y+mazePitch <= p.halfHeight; y += mazePitch {
		for x := 2; x+mazePitch <= p.halfWidth; x += mazePitch {
			switch p.random.Below(4) {
			case 0:
				p.fill(x, y, 1, mazePitch, 1)
			case 1:
				p.fill(x, y-mazePitch+1, 1, mazePitch, 1)
			default:
				p.fill(x, y, mazePitch, 1, 1)
			}
		}
	}
}

func cellCentre(col, row int) Point {
	return Point{col*motion.Cell + motion.Cell/2, row*motion.Cell + motion.Cell/2}
}

// openCells returns the number of every open cell.
func (a *Arena) openCells() []int {
	open := make([]int, 0, bytes.Count(a.Grid.Cells, []byte{0}))
	for cell, hedge := range a.Grid.Cells {
		if hedge == 0 {
			open = append(open, cell)
		}
	}
	return open
}

func (a *Arena) centreOf(cell int) Point { return cellCentre(cell%a.Grid.Width, cell/a.Grid.Width) }

// onRing returns the open place that lies in a direction on an oval round the centre, which goes that
// percentage of the way to the edge.
func (a *Arena) onRing(direction, percent int) Point {
	centre := a.Glades[0]
	x, _ := motion.Along(direction, centre.X*percent/100)
	_, y := motion.Along(direction, centre.Y*percent/100)
	return a.Ground(Point{centre.X + x, centre.Y + y})
}

// inside returns the nearest point that is within the outer hedge.
func (a *Arena) inside(p Point) Point {
	return Point{
		max(motion.Cell, min(p.X, (a.Grid.Width-1)*motion.Cell)),
		max(motion.Cell, min(p.Y, (a.Grid.Height-1)*motion.Cell)),
	}
}

// Ground returns a place near a point where a lantern can stand: the point itself if there is room,
// and for one in a hedge the centre of the nearest open cell.
func (a *Arena) Ground(want Point) Point {
	if want = a.inside(want); !a.Grid.HedgeAt(want.X, want.Y) {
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
