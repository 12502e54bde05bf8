package arena

import (
	"slices"

	"glimwick/shared/motion"
)

// ClearLine reports whether no hedge stands between two points. It is the same in both directions.
func (a *Arena) ClearLine(p, q Point) bool {
	const stride = motion.Cell / 4
	strides := max(p.X-q.X, q.X-p.X, p.Y-q.Y, q.Y-p.Y)/stride + 1
	for i := 1; i < strides; i++ {
		if a.Grid.HedgeAt((p.X*(strides-i)+q.X*i)/strides, (p.Y*(strides-i)+q.Y*i)/strides) {
			return false
		}
	}
	return true
}

// lampsOfCell are the cells of the nearest lamps that light some of a cell, and then zeros. Keeping
// only a few makes a map that is full of lamps cost no more than another.
type lampsOfCell [4]uint16

// Lamplit reports whether a lamp's light falls on a point in the arena.
func (m *Map) Lamplit(p Point) bool {
	if m.lamps == nil {
		return false
	}
	for _, lamp := range m.lamps[m.arena.CellOf(p)] {
		if lamp != 0 && m.lampLights(int(lamp), p) {
			return true
		}
	}
	return false
}

func (m *Map) lampLights(lamp int, p Point) bool {
	at := m.arena.CellCentre(lamp)
	return at.Within(p, motion.LampRadius) && m.arena.ClearLine(at, p)
}

// lampOffsets lead from a cell to each in which a lamp could light some of it, the nearest first.
var lampOffsets = func() (offsets []Point) {
	const reach = motion.LampRadius / motion.Cell
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			offsets = append(offsets, Point{X: x, Y: y})
		}
	}
	slices.SortStableFunc(offsets, func(p, q Point) int { return p.Distance2(Point{}) - q.Distance2(Point{}) })
	return offsets
}()

func (m *Map) findLamps() {
	const half = motion.Cell/2 - 1
	g := &m.arena.Grid
	for cell := range g.Terrain {
		var lamps lampsOfCell
		col, row, found := cell%g.Width, cell/g.Width, 0
		for _, d := range lampOffsets {
			if g.Hedge(col, row) || found == len(lamps) {
				break
			}
			lamp, centre := cell+d.Y*g.Width+d.X, cellCentre(col, row)
			// The first nine offsets are its middle, its edges and its corners.
			lit := func(d Point) bool { return m.lampLights(lamp, Point{X: centre.X + d.X*half, Y: centre.Y + d.Y*half}) }
			if g.TerrainOf(col+d.X, row+d.Y) == motion.TerrainLamp && slices.ContainsFunc(lampOffsets[:9], lit) {
				lamps[found] = uint16(lamp)
				found++
			}
		}
		if found > 0 {
			if m.lamps == nil {
				m.lamps = make([]lampsOfCell, len(g.Cells))
			}
			m.lamps[cell] = lamps
		}
	}
}
