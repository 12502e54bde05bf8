package arena

import "glimwick/shared/motion"

// Layout is the style of an arena.
type Layout int

// The layouts. The numbers are stored, so they never change.
const (
	Garden   Layout = 0
	Maze     Layout = 1
	Clearing Layout = 2
)

// Areas are in cells.
const (
	baseArea      = 230
	areaPerPlayer = 55
	// A garden and a clearing have one bar of hedge for each of these areas.
	gardenAreaPerBar   = 42
	clearingAreaPerBar = 130
	// mazePitch is the distance between a maze's posts.
	mazePitch = 3
)

// A builder is an arena being generated. Its cells are counted from the centre, and a change to one
// is also made to its three mirror images.
type builder struct {
	*motion.Grid
	below func(n int) int
	// halfWidth and halfHeight are the distances from the centre to the outer hedge.
	halfWidth, halfHeight int
}

// Generate returns an arena whose size suits the number of players. It mirrors left to right and top to bottom.
// below returns a random number from 0 to n-1.
func Generate(layout Layout, players int, below func(n int) int) Arena {
	area := baseArea + areaPerPlayer*max(players, 2)
	halfHeight := motion.Sqrt(area*2/3)/2 + 1
	halfWidth := halfHeight * 3 / 2

	a := Arena{Grid: motion.Grid{Width: 2*halfWidth + 1, Height: 2*halfHeight + 1}}
	a.Grid.Cells = make([]byte, a.Grid.Width*a.Grid.Height)
	b := builder{Grid: &a.Grid, below: below, halfWidth: halfWidth, halfHeight: halfHeight}
	b.fill(halfWidth, 0, 1, halfHeight+1, 1)
	b.fill(0, halfHeight, halfWidth+1, 1, 1)

	glades := []Point{{}, {X: halfWidth / 2, Y: halfHeight / 2}, {X: halfWidth - 3}, {Y: halfHeight - 3}}
	switch layout {
	case Garden:
		b.scatter(glades, area/gardenAreaPerBar, 4)
	case Maze:
		b.plantMaze()
	case Clearing:
		b.scatter(glades, area/clearingAreaPerBar, 2)
	}
	for _, g := range glades {
		b.fill(g.X-1, g.Y-1, 3, 3, 0)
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

func (b *builder) fill(left, top, width, height int, value byte) {
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			for _, row := range [2]int{b.halfHeight + y, b.halfHeight - y} {
				b.Cells[row*b.Width+b.halfWidth+x] = value
				b.Cells[row*b.Width+b.halfWidth-x] = value
			}
		}
	}
}

// scatter plants about count bars in all. None touches another hedge, even at a corner, so
// they cannot close anything in.
func (b *builder) scatter(glades []Point, count, longest int) {
	for try := 0; try < 200 && count > 0; try++ {
		width, height := 2+b.below(longest-1), 1
		if b.below(2) == 0 {
			width, height = height, width
		}
		left, top := b.below(b.halfWidth), b.below(b.halfHeight)
		// Two cells between hedges let lanterns pass each other; that goes for a bar's own mirror image too.
		if left != 1 && top != 1 && b.isFree(glades, left, top, width, height) {
			b.fill(left, top, width, height, 1)
			count -= len(mirrors(left)) * len(mirrors(top))
		}
	}
}

func (b *builder) isFree(glades []Point, left, top, width, height int) bool {
	for _, g := range glades {
		if left <= g.X+1 && g.X-1 < left+width && top <= g.Y+1 && g.Y-1 < top+height {
			return false
		}
	}
	for y := top - 2; y < top+height+2; y++ {
		for x := left - 2; x < left+width+2; x++ {
			if b.Hedge(b.halfWidth+x, b.halfHeight+y) {
				return false
			}
		}
	}
	return true
}

// plantMaze sets posts in rows, and grows one wall from each: outwards, up or down. As none grows
// inwards, walls can form no ring, and each chain of them meets the outer hedge once at most.
func (b *builder) plantMaze() {
	for y := 2; y+mazePitch <= b.halfHeight; y += mazePitch {
		for x := 2; x+mazePitch <= b.halfWidth; x += mazePitch {
			switch b.below(4) {
			case 0:
				b.fill(x, y, 1, mazePitch, 1)
			case 1:
				b.fill(x, y-mazePitch+1, 1, mazePitch, 1)
			default:
				b.fill(x, y, mazePitch, 1, 1)
			}
		}
	}
}
