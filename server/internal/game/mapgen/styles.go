package mapgen

// This file has what the maps of each theme are made of.

// A style is the parts that a theme's maps choose from.
type style struct {
	centres []centrepiece
	// features are obstacles, of which every map has the first. cover is what lies on the ground between them.
	features   []feature
	cover      feature
	gateChance int // percent
}

// styles are in the order of arena.ThemeNames.
var styles = []style{
	{
		centres:  []centrepiece{ring(water, ground), ring(hedge, grass), ring(water, grass), square(hedge, ground)},
		features: []feature{pond(grass), bar(hedge), elbow, bar(water), single(toadstool)},
		cover:    patch(grass), gateChance: 25,
	},
	{
		centres:  []centrepiece{ring(ice, ice), ring(hedge, ice), posts(toadstool, ice), square(hedge, ice)},
		features: []feature{bar(hedge), pond(ice), elbow, single(toadstool), single(lamp)},
		cover:    patch(ice), gateChance: 25,
	},
	{
		centres:  []centrepiece{posts(toadstool, grass), posts(toadstool, ground), ring(grass, ground), ring(hedge, grass)},
		features: []feature{elbow, single(toadstool), pond(grass), bar(hedge), single(lamp)},
		cover:    patch(grass), gateChance: 40,
	},
	{
		centres:  []centrepiece{square(water, ground), square(hedge, ground), square(water, ice), posts(hedge, ground)},
		features: []feature{bar(water), block, elbow, single(lamp), single(toadstool)},
		cover:    terrace, gateChance: 85,
	},
}

// A centrepiece draws the ground round the central beacon. It is open to all four sides.
type centrepiece func(c *canvas, radius int)

// inDisc reports whether a cell is within a radius of the origin. The extra term rounds off the ends of the axes.
func inDisc(p cell, radius int) bool { return p.x*p.x+p.y*p.y <= radius*radius+radius }

// ring is a round border with a floor inside.
func ring(border, floor byte) centrepiece {
	return enclosure(border, floor, inDisc)
}

// square is the same with corners.
func square(border, floor byte) centrepiece {
	return enclosure(border, floor, func(p cell, radius int) bool { return p.apart(cell{}) <= radius })
}

func enclosure(border, floor byte, within func(cell, int) bool) centrepiece {
	return func(c *canvas, radius int) {
		opening := radius / 4
		for x := range radius + 1 {
			for y := range radius + 1 {
				switch p := (cell{x, y}); {
				case !within(p, radius):
					continue
				case p.apart(cell{}) <= 1:
					// The beacon stands on plain ground.
				case within(p, radius-1) || blocks(border) && min(x, y) <= opening:
					c.set(p, floor)
				default:
					c.set(p, border)
				}
				c.reserve(cell{x, y})
			}
		}
	}
}

// posts is a round floor with eight obstacles on its rim.
func posts(post, floor byte) centrepiece {
	return func(c *canvas, radius int) {
		ring(floor, floor)(c, radius)
		far, near := radius, (radius+1)/3
		c.set(cell{far, near}, post)
		c.set(cell{near, far}, post)
	}
}

// A shape is signs at their places from an anchor. Its obstacles are of one piece, and enclose nothing.
type shape []dab

type dab struct {
	cell
	sign byte
}

// A feature makes a shape, which differs from call to call.
type feature func(c *canvas) shape

func box(left, top, width, height int, sign byte) (s shape) {
	for x := range width {
		for y := range height {
			s = append(s, dab{cell{left + x, top + y}, sign})
		}
	}
	return s
}

// oval fills the ellipse that reaches so many cells to each side of the anchor.
func oval(across, down int, sign byte) (s shape) {
	a, b := 2*across+1, 2*down+1
	for _, d := range box(-across, -down, a, b, sign) {
		if 5*(d.x*d.x*b*b+d.y*d.y*a*a) < a*a*b*b+a*b {
			s = append(s, d)
		}
	}
	return s
}

func single(sign byte) feature { return func(*canvas) shape { return shape{{sign: sign}} } }

func bar(sign byte) feature {
	return func(c *canvas) shape {
		length := c.between(3, 3+c.halfHeight/4)
		return pick(c, []shape{box(-length/2, 0, length, 1, sign), box(0, -length/2, 1, length, sign)})
	}
}

// elbow is two hedges that meet at the anchor.
func elbow(c *canvas) shape {
	across, down := c.between(1, 3), c.between(1, 2)
	return append(box(pick(c, []int{-across, 0}), 0, across+1, 1, hedge), box(0, pick(c, []int{-down, 1}), 1, down, hedge)...)
}

func block(c *canvas) shape { return box(0, 0, c.between(2, 3), 2, hedge) }

// pond is water with a shore.
func pond(shore byte) feature {
	return func(c *canvas) shape {
		across, down := c.between(1, 1+c.halfHeight/10), c.between(0, 1)
		return append(oval(across, down, water), oval(across+1, down+1, shore)...)
	}
}

func patch(sign byte) feature {
	return func(c *canvas) shape { return oval(c.between(1, 3), c.between(1, 2), sign) }
}

// terrace is a square bed of grass or a skylight.
func terrace(c *canvas) shape {
	return box(-1, -1, c.between(2, 4), c.between(2, 3), pick(c, []byte{grass, ice}))
}
