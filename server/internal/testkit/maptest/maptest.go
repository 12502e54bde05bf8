// Package maptest makes maps for tests and benchmarks.
package maptest

import (
	"bytes"
	"strings"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
)

// Must returns the map with these rows. Hedge is added to the east and the south, up to the least size.
func Must(rows ...string) *arena.Map {
	var d arena.Draft
	for _, row := range append(rows, make([]string, max(arena.MinSide-len(rows), 0))...) {
		d.Rows = append(d.Rows, row+strings.Repeat("#", max(arena.MinSide, len(rows[0]))-len(row)))
	}
	m, err := arena.Parse(d.String())
	if err != nil {
		panic(err)
	}
	return m
}

// A canvas is rows of signs. Drawing leaves its outer hedge alone.
type canvas [][]byte

func newCanvas(width, height int, inside byte) (c canvas) {
	for range height {
		c = append(c, bytes.Repeat([]byte{'#'}, width))
	}
	c.box(0, 0, width, height, inside)
	return c
}

func (c canvas) box(left, top, width, height int, sign byte) {
	for row := max(top, 1); row < min(top+height, len(c)-1); row++ {
		for col := max(left, 1); col < min(left+width, len(c[0])-1); col++ {
			c[row][col] = sign
		}
	}
}

func (c canvas) rows() []string { return strings.Split(string(bytes.Join(c, []byte("\n"))), "\n") }

// Random returns a valid map that nobody would draw: of any size, with blocks, lines and specks of
// everything, and with marks anywhere or left out.
func Random(seed uint64) *arena.Map {
	for r := game.Random(seed); ; {
		d := arena.Draft{Theme: arena.Theme(r.Below(len(arena.ThemeNames))), Rows: scribble(&r).rows()}
		if m, err := arena.Parse(d.String()); err == nil {
			return m
		}
	}
}

func scribble(r *game.Random) canvas {
	const covers = "###~~~OO==%%..L"
	side := func() int { return r.Between(arena.MinSide, r.Between(arena.MinSide, arena.MaxSide)) }
	width, height := side(), side()
	c := newCanvas(width, height, "....=%#"[r.Below(7)])
	for range r.Between(1, width*height/6) {
		size := [][2]int{{1, 1}, {1, 1}, {1, r.Below(height)}, {r.Below(width), 1}, {r.Below(8), r.Below(8)}}[r.Below(5)]
		c.box(r.Below(width), r.Below(height), size[0], size[1], covers[r.Below(len(covers))])
	}
	for _, marks := range []string{"XX", "YY", "ZZ", "NN", "S", "SS", "12", "4", "B", "BB"} {
		for _, sign := range []byte(strings.Repeat(marks, r.Below(2))) {
			c.box(r.Between(1, width-2), r.Between(1, height-2), 1, 1, sign)
		}
	}
	c.box(r.Between(1, width-2), r.Between(1, height-2), 1, 1, 'B')
	return c
}

// Hard returns maps of the largest size that are each made to cost as much as possible, by name.
func Hard() map[string]*arena.Map {
	const side = arena.MaxSide
	snake := func(floor, wall byte, pitch int) canvas {
		c := newCanvas(side, side, floor)
		for i, row := 0, pitch; row < side-2; i, row = i+1, row+pitch {
			c.box(1+i%2, row, side-3, 1, wall)
		}
		return c
	}
	// Everything in sight is a long way round.
	corridor := snake('.', '#', 2)
	// The same, but a search has twice as much ground to go through.
	halls := snake('=', 'O', 5)
	// Everybody is hidden, near many lamps that a hedge keeps from them.
	thicket := newCanvas(side, side, '%')
	for row := 2; row < side-4; row += 5 {
		thicket.box(2, row, side-4, 3, '#')
		thicket.box(3, row+1, side-6, 1, 'L')
	}
	// Every step is a leap, a bounce or a slide.
	stones := newCanvas(side, side, '=')
	for i := 3; i < side; i += 3 {
		stones.box(i, 0, 1, side, '~')
		stones.box(0, i, side, 1, '~')
		for j := 3; j < side; j += 3 {
			stones.box(i, j, 1, 1, 'O')
		}
	}
	// Everybody is within reach of everybody, and almost any point is far from open ground.
	pit := newCanvas(side, side, '~')
	pit.box(1, 1, 6, 6, '%')

	all := map[string]*arena.Map{}
	for name, c := range map[string]canvas{"corridor": corridor, "halls": halls, "thicket": thicket, "stones": stones, "pit": pit} {
		c.box(1, 1, 1, 1, 'B')
		for i := range 12 {
			c.box(side-2, 1+i*5, 1, 1, 'N')
		}
		for i := 1; i < 16 && name != "pit"; i++ {
			c.box(1+i*3, 1+i%3*30, 1, 1, 'B')
		}
		all[name] = Must(c.rows()...)
	}
	return all
}
