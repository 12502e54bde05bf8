package arena

// This file finds the way across a map: round hedges, over water and through gates.

import (
	"slices"

	"glimwick/shared/motion"
)

const (
	maxCells = motion.MaxCells * motion.MaxCells
	// leapCost is what crossing water counts as, in cells. It is more than the two that are crossed, as a dash may have to be waited for.
	leapCost      = 6
	landmarkCount = 4
)

// ways has an entry for each cell. Cell 0 is always hedge, so 0 stands for none.
type ways []struct {
	// next has the cell that a lantern enters by going west, east, north or south: the neighbour, or the bank beyond one cell of water.
	next [4]uint16
	// exit is where a lantern is once it has entered this cell: here, or at the twin of a gate.
	exit uint16
	// leaps has a bit for each of next that is beyond water.
	leaps uint8
}

func waysOf(g *motion.Grid) ways {
	w := make(ways, len(g.Cells))
	for cell := range w {
		col, row := cell%g.Width, cell/g.Width
		if !g.Land(col, row) {
			continue
		}
		w[cell].exit = uint16(cell)
		if g.TerrainOf(col, row).IsGate() {
			w[cell].exit = uint16(g.Twin(cell))
		}
		for i, d := range [...]Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
			if step := d.Y*g.Width + d.X; g.Land(col+d.X, row+d.Y) {
				w[cell].next[i] = uint16(cell + step)
			} else if g.TerrainOf(col+d.X, row+d.Y) == motion.TerrainWater && g.Land(col+2*d.X, row+2*d.Y) {
				w[cell].next[i] = uint16(cell + 2*step)
				w[cell].leaps |= 1 << i
			}
		}
	}
	return w
}

// A field has one more than each cell's distance to a goal, in cells, or 0 where that is not known.
type field []uint16

// flood fills an empty field outwards from a goal until it has the cell stop, and returns how many cells it went through.
// It is Dijkstra's search. As there are two costs only, a plain queue for each takes the place of a heap.
func (w ways) flood(f field, goal, stop int) (visited int) {
	var walks, leaps [maxCells]uint16
	walks[0], f[goal] = uint16(goal), 1
	walkHead, walkTail, leapHead, leapTail := 0, 1, 0, 0
	for walkHead < walkTail || leapHead < leapTail {
		var here uint16
		if leapHead == leapTail || walkHead < walkTail && f[walks[walkHead]] <= f[leaps[leapHead]] {
			here = walks[walkHead]
			walkHead++
		} else {
			here = leaps[leapHead]
			leapHead++
		}
		if int(here) == stop {
			break
		}
		// The search runs backwards, and a lantern gets to a gate by entering its twin.
		entered, distance := &w[w[here].exit], f[here]
		for i, from := range entered.next {
			switch known := f[from]; {
			case from == 0:
			case entered.leaps>>i&1 == 0:
				if known == 0 || distance+1 < known {
					f[from], walks[walkTail] = distance+1, from
					walkTail++
				}
			case known == 0:
				f[from], leaps[leapTail] = distance+leapCost, from
				leapTail++
			}
		}
	}
	return walkHead + leapHead
}

// descend appends the cells to enter on the way down a field, until path is full or it has a gate.
func (w ways) descend(f field, here int, path []uint16) []uint16 {
	for f[here] > 1 && len(path) < cap(path) {
		best, least := uint16(0), 0
		for i, to := range w[here].next {
			rest := int(f[w[to].exit])
			if cost := rest + int(w[here].leaps>>i&1)*(leapCost-1); rest != 0 && (best == 0 || cost < least) {
				best, least = to, cost
			}
		}
		path, here = append(path, best), int(best)
		if w[best].exit != best {
			break
		}
	}
	return path
}

// measure makes the fields that play would otherwise have to search for.
func (m *Map) measure() {
	fieldTo := func(cell int) field {
		f := make(field, len(m.ways))
		m.ways.flood(f, cell, 0)
		return f
	}
	for _, glade := range m.arena.Glades {
		m.toGlade = append(m.toGlade, fieldTo(m.arena.CellOf(glade)))
	}
	// Each landmark is the cell that is furthest from those before it.
	m.landmarks = make([][landmarkCount]uint16, len(m.ways))
	nearest := slices.Clone(m.toGlade[0])
	for i := range landmarkCount {
		for cell, distance := range fieldTo(slices.Index(nearest, slices.Max(nearest))) {
			m.landmarks[cell][i], nearest[cell] = distance, min(nearest[cell], distance)
		}
	}
}

// Path appends the start of the shortest way between two points on land, as the numbers of the cells
// to enter, up to the capacity of path. Two cells that do not touch have water between them, and a
// gate ends the list. effort is how many cells had to be searched: none on the way to a glade.
func (m *Map) Path(from, to Point, path []uint16) (_ []uint16, effort int) {
	start := m.arena.CellOf(from)
	if f := m.fieldTo(to); f != nil {
		return m.ways.descend(f, start, path), 0
	}
	var f [maxCells]uint16
	effort = m.ways.flood(f[:], m.arena.CellOf(to), start)
	return m.ways.descend(f[:], start, path), effort
}

func (m *Map) fieldTo(p Point) field {
	if i := slices.Index(m.arena.Glades, p); i >= 0 {
		return m.toGlade[i]
	}
	return nil
}

// Walk returns a distance that the way between two points is at least, along rows and columns, with no
// search. To a glade it is exact. It is 0 if a point is not on land.
func (m *Map) Walk(from, to Point) int {
	if f := m.fieldTo(to); f != nil {
		return max(int(f[m.arena.CellOf(from)])-1, 0) * motion.Cell
	}
	a, b := &m.landmarks[m.arena.CellOf(from)], &m.landmarks[m.arena.CellOf(to)]
	if a[0] == 0 || b[0] == 0 {
		return 0
	}
	cells := 0
	for i := range a {
		cells = max(cells, int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return cells * motion.Cell
}
