package mapgen

import "bytes"

// The signs that features are drawn with.
const (
	ground    = '.'
	hedge     = '#'
	water     = '~'
	grass     = '%'
	ice       = '='
	toadstool = 'O'
	lamp      = 'L'
)

// lane is the ground that is kept between obstacles, so that two lanterns can pass.
const lane = 2

func blocks(sign byte) bool { return sign == hedge || sign == water || sign == toadstool }

// A cell is counted from the centre of the map, or from the anchor of a shape.
type cell struct{ x, y int }

func (p cell) plus(q cell) cell { return cell{p.x + q.x, p.y + q.y} }

// apart returns the distance along rows, columns and diagonals.
func (p cell) apart(q cell) int { return max(p.x-q.x, q.x-p.x, p.y-q.y, q.y-p.y) }

// A canvas is a map being drawn. A change to one cell is also made to its three images.
type canvas struct {
	below func(n int) int
	// turned is true if the images are quarter turns, and false if they are reflections.
	turned bool
	// halfWidth and halfHeight are the distances from the centre to the outer hedge.
	halfWidth, halfHeight int
	signs                 []byte
	// reserved is true where no feature may go: round the marks, and in the centrepiece.
	reserved []bool
}

func (c *canvas) between(low, high int) int { return low + c.below(high-low+1) }

func pick[T any](c *canvas, from []T) T { return from[c.below(len(from))] }

func (c *canvas) clear() {
	size := (2*c.halfWidth + 1) * (2*c.halfHeight + 1)
	c.signs, c.reserved = bytes.Repeat([]byte{hedge}, size), make([]bool, size)
	for x := range c.halfWidth {
		for y := range c.halfHeight {
			c.set(cell{x, y}, ground)
		}
	}
}

// images returns a cell, its opposite, and the other pair of opposites.
func (c *canvas) images(p cell) [4]cell {
	if c.turned {
		return [4]cell{p, {-p.x, -p.y}, {p.y, -p.x}, {-p.y, p.x}}
	}
	return [4]cell{p, {-p.x, -p.y}, {p.x, -p.y}, {-p.x, p.y}}
}

func (c *canvas) inside(p cell) bool {
	return max(p.x, -p.x) < c.halfWidth && max(p.y, -p.y) < c.halfHeight
}

func (c *canvas) index(p cell) int { return (p.y+c.halfHeight)*(2*c.halfWidth+1) + p.x + c.halfWidth }

func (c *canvas) sign(p cell) byte {
	if !c.inside(p) {
		return hedge
	}
	return c.signs[c.index(p)]
}

func (c *canvas) isReserved(p cell) bool { return c.inside(p) && c.reserved[c.index(p)] }

func (c *canvas) set(p cell, sign byte) {
	for _, q := range c.images(p) {
		c.signs[c.index(q)] = sign
	}
}

func (c *canvas) reserve(p cell) {
	for _, q := range c.images(p) {
		if c.inside(q) {
			c.reserved[c.index(q)] = true
		}
	}
}

// mark gives each image of a cell its own sign, and keeps features away from them.
func (c *canvas) mark(p cell, signs string) {
	for i, q := range c.images(p) {
		c.signs[c.index(q)] = signs[i]
	}
	for x := -1; x <= 1; x++ {
		for y := -1; y <= 1; y++ {
			c.reserve(p.plus(cell{x, y}))
		}
	}
}

// stamp draws a shape if its obstacles fit, and reports whether it did. The rest of it covers only bare ground.
func (c *canvas) stamp(s shape, at cell) bool {
	var obstacles []cell
	for _, d := range s {
		if blocks(d.sign) {
			obstacles = append(obstacles, at.plus(d.cell))
		}
	}
	if c.sign(at) != ground || c.isReserved(at) || !c.fits(obstacles) {
		return false
	}
	for _, d := range s {
		if p := at.plus(d.cell); blocks(d.sign) || c.sign(p) == ground && !c.isReserved(p) {
			c.set(p, d.sign)
		}
	}
	return true
}

// fits reports whether an obstacle leaves a lane to every other, and to each of its images that is not itself.
func (c *canvas) fits(obstacle []cell) bool {
	for _, p := range obstacle {
		if c.isReserved(p) {
			return false
		}
		for x := -lane; x <= lane; x++ {
			for y := -lane; y <= lane; y++ {
				if blocks(c.sign(p.plus(cell{x, y}))) {
					return false
				}
			}
		}
	}
	for image := 1; image < 4; image++ {
		near, shared := false, 0
		for _, p := range obstacle {
			for _, q := range obstacle {
				distance := p.apart(c.images(q)[image])
				near = near || distance <= lane
				if distance == 0 {
					shared++
				}
			}
		}
		if near && shared < len(obstacle) {
			return false
		}
	}
	return true
}

func (c *canvas) rows() (rows []string) {
	width := 2*c.halfWidth + 1
	for at := 0; at < len(c.signs); at += width {
		rows = append(rows, string(c.signs[at:at+width]))
	}
	return rows
}
