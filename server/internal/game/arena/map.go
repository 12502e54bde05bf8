package arena

import (
	"math"
	"slices"
	"strings"

	"glimwick/shared/motion"
)

// A Map is a valid map, ready to play on. Only Parse makes one. It never changes, so any number of
// worlds and goroutines can share it.
type Map struct {
	draft  Draft
	arena  Arena
	ground int
	ways   ways
	// toGlade has a field for each of the arena's glades.
	toGlade []field
	// landmarks has each cell's distance to a few cells that are far apart.
	landmarks [][landmarkCount]uint16
	// lamps has an entry for each cell, unless there are none.
	lamps []lampsOfCell
}

// Name returns what its author called the map, which may be nothing.
func (m *Map) Name() string { return m.draft.Name }

// Author returns who the map says drew it, which may be nobody.
func (m *Map) Author() string { return m.draft.Author }

// Theme returns its look.
func (m *Map) Theme() Theme { return m.draft.Theme }

// Width returns the number of columns.
func (m *Map) Width() int { return m.arena.Grid.Width }

// Height returns the number of rows.
func (m *Map) Height() int { return m.arena.Grid.Height }

// Arena returns the ground of a round on the map. It shares the map's memory, and must not be written.
func (m *Map) Arena() Arena { return m.arena }

// Draft returns a copy of the map's parts, to change.
func (m *Map) Draft() Draft {
	d := m.draft
	d.Rows = slices.Clone(d.Rows)
	return d
}

// String returns the map's text, in the form that is stored.
func (m *Map) String() string { return m.draft.String() }

// MarshalText makes JSON store a map as its text.
func (m *Map) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (m *Map) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*m = *parsed
	}
	return err
}

// Suits returns the fewest and the most players that the map has the right amount of ground for. Any number can play.
func (m *Map) Suits() (fewest, most int) {
	// A player has from crowded to lonely cells.
	const crowded, lonely, least, seats = 24, 160, 2, 32
	return max(least, m.ground/lonely), max(least, min(m.ground/crowded, seats))
}

// complete notes a valid map's marks, places those that it leaves out, and measures its distances.
func (m *Map) complete() {
	a := &m.arena
	for cell, sign := range strings.Join(m.draft.Rows, "") {
		switch at := a.CellCentre(cell); {
		case sign == beaconSign:
			a.Glades = append(a.Glades, at)
		case sign == nestSign:
			a.Nests = append(a.Nests, at)
		case teamOf(sign) >= 0:
			a.Starts = append(a.Starts, Start{At: at, Team: teamOf(sign)})
		}
	}
	open := a.OpenCells()
	m.ground = len(open)
	m.placeBases(open)
	m.placeStarts(open)
	m.measure()
	m.findLamps()
}

func (m *Map) hasStart(team int) bool {
	return slices.ContainsFunc(m.arena.Starts, func(s Start) bool { return s.Team == team })
}

// placeBases gives each team that has no start one, in the corner that is furthest from the other teams.
func (m *Map) placeBases(open []int) {
	const ring = 100
	for team := 1; team <= Teams; team++ {
		if m.hasStart(team) {
			continue
		}
		best, bestRoom := Point{}, -1
		for _, direction := range baseDirections {
			at, room := m.freeOnRing(open, direction, ring, true), math.MaxInt
			for _, s := range m.arena.Starts {
				if s.Team > 0 {
					room = min(room, at.Distance2(s.At))
				}
			}
			if room > bestRoom {
				best, bestRoom = at, room
			}
		}
		m.arena.Starts = append(m.arena.Starts, Start{At: best, Team: team})
	}
}

// placeStarts gives a map with no S a ring of them.
func (m *Map) placeStarts(open []int) {
	const count, ring = 8, 75
	if m.hasStart(0) {
		return
	}
	for i := range count {
		m.arena.Starts = append(m.arena.Starts, Start{At: m.freeOnRing(open, (2*i+1)*motion.Directions/(2*count), ring, false)})
	}
}

// freeOnRing returns the open cell that is nearest to a point on a ring, as OnRing does. But the ring is
// fitted to the open cells, which may be in one corner of the map, and it avoids the cells of glades and of
// other starts of the same kind: teams', or nobody's.
func (m *Map) freeOnRing(open []int, direction, percent int, forTeam bool) Point {
	a := &m.arena
	low, high := Point{X: math.MaxInt, Y: math.MaxInt}, Point{}
	for _, cell := range open {
		p := a.CellCentre(cell)
		low, high = Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	x, _ := motion.Along(direction, (high.X-low.X)*percent/200)
	_, y := motion.Along(direction, (high.Y-low.Y)*percent/200)
	want := Point{X: (low.X+high.X)/2 + x, Y: (low.Y+high.Y)/2 + y}

	best, nearest := a.Glades[0], math.MaxInt
	for _, cell := range open {
		p := a.CellCentre(cell)
		taken := func(s Start) bool { return s.At == p && s.Team > 0 == forTeam }
		if d := p.Distance2(want); d < nearest && !slices.Contains(a.Glades, p) && !slices.ContainsFunc(a.Starts, taken) {
			best, nearest = p, d
		}
	}
	return best
}
