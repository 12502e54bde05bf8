package arena

import (
	"slices"
	"strings"

	"glimwick/shared/motion"
)

// validate checks that the draft, which is a rectangle of signs with a hedge all round, can be played
// on. It returns a map with its grid, its scenery and its ways.
func (p *parser) validate() *Map {
	signs := strings.Join(p.draft.Rows, "")
	m := &Map{draft: p.draft}
	g := &m.arena.Grid
	*g = motion.Grid{Width: len(p.draft.Rows[0]), Height: len(p.draft.Rows), Cells: make([]byte, len(signs)), Terrain: make([]byte, len(signs))}
	fail := func(cell int, cause Cause, number int) { p.failCell(cell%g.Width, cell/g.Width, cause, number) }

	// marks are the cells that must be reachable.
	var marks []int
	var count [128]int
	for cell, char := range signs {
		sign := signOf(char)
		g.Terrain[cell] = byte(sign.Terrain)
		count[char]++
		switch {
		case char == hedgeSign:
			g.Cells[cell] = 1
		case sign.Most > 0 && count[char] > sign.Most:
			fail(cell, TooMany, sign.Most)
			g.Terrain[cell] = byte(motion.TerrainGround)
		case char == beaconSign || teamOf(char) >= 0:
			marks = append(marks, cell)
		}
	}
	for cell, terrain := range g.Terrain {
		switch col, row, a := cell%g.Width, cell/g.Width, &m.arena; {
		case !motion.Terrain(terrain).IsGate():
		case g.Twin(cell) == cell:
			fail(cell, LoneGate, 0)
		// A lantern goes back through a gate by stepping out and in again. With that, every way can be walked in both directions.
		case !a.open(col-1, row) && !a.open(col+1, row) && !a.open(col, row-1) && !a.open(col, row+1):
			fail(cell, ShutGate, 0)
		}
	}
	if count[beaconSign] == 0 {
		p.failLine(p.lines[0], NoBeacon, "", 0)
	}
	if len(marks) == 0 {
		return m
	}

	m.ways = waysOf(g)
	field := m.mainland(marks)
	for _, cell := range marks {
		if field[cell] == 0 {
			fail(cell, Unreachable, 0)
		}
	}
	for cell := range g.Terrain {
		if field[cell] == 0 && g.Land(cell%g.Width, cell/g.Width) {
			g.Terrain[cell] += motion.Scenery
		}
	}
	if len(m.arena.OpenCells()) < minGround {
		fail(marks[slices.IndexFunc(marks, func(cell int) bool { return field[cell] != 0 })], Cramped, minGround)
	}
	if slices.Max(g.Terrain) == 0 {
		g.Terrain = nil
	}
	return m
}

// teamOf returns whose start a sign is: a team's number, 0 for anybody's, or -1 if it is no start.
func teamOf(sign rune) int {
	switch {
	case sign == startSign:
		return 0
	case sign >= firstTeamSign && sign < firstTeamSign+Teams:
		return int(sign-firstTeamSign) + 1
	}
	return -1
}

// mainland returns a field that covers the part of the map with the most marks, and of two such parts
// the larger. It is where the game is played, and the other parts are scenery.
func (m *Map) mainland(marks []int) (best field) {
	bestScore := 0
	for len(marks) > 0 {
		f := make(field, len(m.ways))
		size := m.ways.flood(f, marks[0], 0)
		rest := slices.DeleteFunc(slices.Clone(marks), func(cell int) bool { return f[cell] != 0 })
		if score := (len(marks)-len(rest))*2*maxCells + size; score > bestScore {
			best, bestScore = f, score
		}
		marks = rest
	}
	return best
}
