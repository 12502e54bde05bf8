// Package mapgen draws maps that use the terrain. A map is fair because it is symmetric: whatever is drawn in one
// quarter is mirrored or turned into the other three. It is connected because obstacles keep their distance from
// each other. Like the game, the package uses integers only and has no randomness of its own.
package mapgen

import (
	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

const (
	// Areas are in cells.
	baseArea      = 260
	areaPerPlayer = 58
	// mostPlayers is the number beyond which a map grows no larger.
	mostPlayers = 32
	// From manyPlayers on, a map has twice the beacons, starts and nests.
	manyPlayers = 10
	// triesPerFeature bounds the search for free ground.
	triesPerFeature = 10
)

// Generate returns a map whose size suits the number of players. below returns a random number from 0 to n-1.
func Generate(players int, below func(n int) int) *arena.Map {
	players = min(max(players, 2), mostPlayers)
	theme := arena.Theme(below(len(styles)))
	style := styles[theme]

	c := newCanvas(baseArea+areaPerPlayer*players, below)
	corner := c.cutCorners()
	pick(c, style.centres)(c, c.centreRadius())
	c.placeMarks(corner, players >= manyPlayers)
	if c.below(100) < style.gateChance {
		c.placeGates()
	}
	c.scatter(style)

	m, err := arena.Parse(arena.Draft{Name: arena.WildName, Theme: theme, Rows: c.rows()}.String())
	if err != nil {
		panic(err) // the tests try every size with many seeds
	}
	return m
}

// cutCorners fills the corners with hedge, and returns how many cells each side loses to them.
func (c *canvas) cutCorners() int {
	cut := pick(c, []int{0, 2, c.halfHeight / 3, c.halfHeight / 2})
	for x := range cut {
		for y := range cut - x {
			c.set(cell{c.halfWidth - 1 - x, c.halfHeight - 1 - y}, hedge)
		}
	}
	return cut
}

// centreRadius is the size of the centrepiece. It ends short of the beacons and starts.
func (c *canvas) centreRadius() int { return max(3, c.halfHeight/3) }

// placeMarks puts a beacon in the centre, a base in each corner, and beacons, starts and nests between them.
func (c *canvas) placeMarks(corner int, many bool) {
	w, h := c.halfWidth, c.halfHeight
	c.mark(cell{}, "BBBB")
	inset := corner/2 + 2
	c.mark(cell{w - inset, h - inset}, "2134")

	diagonal := many || c.below(2) == 0
	if diagonal {
		c.mark(cell{w * 11 / 20, h * 11 / 20}, "BBBB")
	}
	if many || !diagonal {
		c.mark(cell{w * 3 / 4, 0}, "BBBB")
		c.mark(cell{0, h * 3 / 4}, "BBBB")
	}
	c.mark(cell{w * 3 / 4, h * 3 / 10}, "SSSS")
	c.mark(cell{w * 3 / 10, h * 3 / 4}, "SSSS")
	c.mark(cell{w / 5, h - 1}, "NNNN")
	if many {
		c.mark(cell{w * 17 / 20, h / 2}, "SSSS")
		c.mark(cell{w / 2, h * 17 / 20}, "SSSS")
		c.mark(cell{w - 1, h / 5}, "NNNN")
	}
}

// placeGates joins each quarter to the opposite one, if there is free ground by the outer hedge.
func (c *canvas) placeGates() {
	for range triesPerFeature {
		at := pick(c, []cell{{c.halfWidth - 1, c.between(2, c.halfHeight-2)}, {c.between(2, c.halfWidth-2), c.halfHeight - 1}})
		if c.sign(at) == ground && !c.isReserved(at) {
			c.mark(at, "XXYY")
			return
		}
	}
}

// scatter adds the style's features wherever they fit. Some of its kinds are left out, so that maps of a theme differ.
func (c *canvas) scatter(s style) {
	const areaPerFeature = 13
	kinds := []feature{s.features[0], pick(c, s.features), pick(c, s.features), pick(c, s.features), s.cover}
	for i := range c.halfWidth*c.halfHeight/areaPerFeature + 2 {
		for range triesPerFeature {
			if c.stamp(kinds[i%len(kinds)](c), cell{c.below(c.halfWidth), c.below(c.halfHeight)}) {
				break
			}
		}
	}
}

// newCanvas returns bare ground of about that area: a square to be turned, or a rectangle to be mirrored.
func newCanvas(area int, below func(int) int) *canvas {
	c := &canvas{below: below, turned: below(3) == 0}
	if c.turned {
		c.halfHeight = motion.Sqrt(area)/2 + 1
		c.halfWidth = c.halfHeight
	} else {
		c.halfHeight = motion.Sqrt(area*2/3)/2 + 1
		c.halfWidth = c.halfHeight * 3 / 2
	}
	c.clear()
	return c
}
