package motion

import "bytes"

// Terrain is what covers a cell that is not hedge. The game's table of map signs says what each is called and does.
type Terrain int

// The kinds of terrain. The numbers are stored and sent, so they never change.
const (
	TerrainGround Terrain = iota
	TerrainWater
	TerrainGrass
	TerrainIce
	TerrainToadstool
	TerrainLamp
	TerrainGateX
	TerrainGateY
	TerrainGateZ
)

// Scenery is added to a cell's byte of terrain if no lantern can get there. Such a cell is closed even to a dash.
const Scenery = 128

// IsGate reports whether the terrain is one of a pair of gates.
func (t Terrain) IsGate() bool { return t >= TerrainGateX && t <= TerrainGateZ }

// TerrainOf returns what covers a cell. Under a hedge and outside the grid that is ground.
func (g *Grid) TerrainOf(col, row int) Terrain {
	if len(g.Terrain) == 0 || g.Hedge(col, row) {
		return TerrainGround
	}
	return Terrain(g.Terrain[row*g.Width+col] &^ Scenery)
}

// TerrainAt returns what covers the cell that a point is in.
func (g *Grid) TerrainAt(x, y int) Terrain { return g.TerrainOf(x/Cell, y/Cell) }

// Land reports whether a lantern can stand in a cell: it is no hedge, water, toadstool or scenery.
func (g *Grid) Land(col, row int) bool {
	if g.Hedge(col, row) {
		return false
	}
	if len(g.Terrain) == 0 {
		return true
	}
	t := Terrain(g.Terrain[row*g.Width+col])
	return t < Scenery && t != TerrainWater && t != TerrainToadstool
}

// Twin returns the number of the other gate of a pair, given the number of one. A gate with no twin leads to itself.
func (g *Grid) Twin(cell int) int {
	if first := bytes.IndexByte(g.Terrain, g.Terrain[cell]); first != cell {
		return first
	}
	return cell + 1 + bytes.IndexByte(g.Terrain[cell+1:], g.Terrain[cell])
}

// A leap is the axes along which a body may cross water: none, unless it is dashing.
type leap struct{ x, y bool }

// leapAlong returns the axes that are within 60 degrees of a dash's direction.
func leapAlong(direction int) leap {
	x, y := Along(direction, Unit)
	return leap{x: max(x, -x) >= Unit/2, y: max(y, -y) >= Unit/2}
}

// ford returns those of a leap's axes along which a cell has land on both sides.
func (g *Grid) ford(col, row int, over leap) leap {
	return leap{
		x: over.x && g.Land(col-1, row) && g.Land(col+1, row),
		y: over.y && g.Land(col, row-1) && g.Land(col, row+1),
	}
}

// blocks reports whether a cell stops a body. A leap enters only water that it is sure to get out of.
func (g *Grid) blocks(col, row int, over leap) bool {
	return !g.Land(col, row) && (g.TerrainOf(col, row) != TerrainWater || g.ford(col, row, over) == leap{})
}

// cross is the part of Move that steers and moves a body in an arena that has terrain.
func (b *Body) cross(g *Grid, in Input) {
	under := g.TerrainAt(b.X, b.Y)
	col, row := b.X/Cell, b.Y/Cell
	var dashing bool
	switch under {
	case TerrainWater:
		b.glide(g)
		dashing = true
	case TerrainIce:
		dashing = b.steer(in, IceInertia)
	default:
		dashing = b.steer(in, Inertia)
	}
	var over leap
	if dashing {
		over = leapAlong(b.Facing)
	}
	// A dash that has ended may have left the body nearer to water than a walk may start from.
	x, y := g.settle(b.X, b.Y, over)
	dx, dy := b.VX+b.Pace.WindX, b.VY+b.Pace.WindY
	b.X, b.Y = g.slide(x, y, dx, dy, over)

	if under == TerrainWater && g.TerrainAt(b.X, b.Y) != TerrainWater {
		b.Dash = 0 // one dash clears one cell
	}
	if !b.bounce(g) && under == TerrainIce {
		// What stops a sliding body takes its speed, or it would cling there.
		b.VX, b.VY = limit(b.VX+b.X-x-dx), limit(b.VY+b.Y-y-dy)
	}
	if (b.X/Cell != col || b.Y/Cell != row) && g.TerrainAt(b.X, b.Y).IsGate() {
		twin := g.Twin(b.Y/Cell*g.Width + b.X/Cell)
		b.X, b.Y = twin%g.Width*Cell+Cell/2, twin/g.Width*Cell+Cell/2
	}
}

// glide carries a body that is over water. Once its dash is over, whether it ran out or a knock or a
// pause ended it, the body goes straight to the far bank. So nobody is ever left in water.
func (b *Body) glide(g *Grid) {
	if b.Dash > 0 {
		b.dash()
		return
	}
	x, y := Along(b.Facing, Unit)
	if g.ford(b.X/Cell, b.Y/Cell, leapAlong(b.Facing)).x {
		b.VX, b.VY = sign(x)*DashSpeed, 0
	} else {
		b.VX, b.VY = 0, sign(y)*DashSpeed
	}
}

// bounce throws a body back from a toadstool that it has run into, and reports whether there was one.
func (b *Body) bounce(g *Grid) (bounced bool) {
	// slack allows for the rounding with which settle clears a corner.
	const slack = 8
	col, row := b.X/Cell, b.Y/Cell
	sideX, edgeX := nearerEdge(b.X)
	sideY, edgeY := nearerEdge(b.Y)
	gapX, gapY := (edgeX-b.X)*sideX, (edgeY-b.Y)*sideY
	if gapX <= Radius && b.VX*sideX > 0 && g.TerrainOf(col+sideX, row) == TerrainToadstool {
		b.VX, bounced = -sideX*max(b.VX*sideX, BounceSpeed), true
	}
	if gapY <= Radius && b.VY*sideY > 0 && g.TerrainOf(col, row+sideY) == TerrainToadstool {
		b.VY, bounced = -sideY*max(b.VY*sideY, BounceSpeed), true
	}
	// into is the speed towards the corner.
	into := (b.VX*sideX*gapX + b.VY*sideY*gapY) / Radius
	if into > 0 && gapX*gapX+gapY*gapY <= (Radius+slack)*(Radius+slack) &&
		g.TerrainOf(col+sideX, row+sideY) == TerrainToadstool && g.Land(col+sideX, row) && g.Land(col, row+sideY) {
		change := into + max(into, BounceSpeed)
		b.VX, b.VY, bounced = limit(b.VX-sideX*gapX*change/Radius), limit(b.VY-sideY*gapY*change/Radius), true
	}
	if bounced {
		b.Dash = 0
	}
	return bounced
}

// rebound turns a throw whose next position is in a toadstool: off the face that it meets, or straight back off a corner.
func (f *Flight) rebound(g *Grid) {
	acrossX := g.TerrainAt(f.X+f.VX, f.Y) == TerrainToadstool
	acrossY := g.TerrainAt(f.X, f.Y+f.VY) == TerrainToadstool
	if acrossX || !acrossY {
		f.VX = -f.VX
	}
	if acrossY || !acrossX {
		f.VY = -f.VY
	}
}

func limit(speed int) int { return max(-MaxSpeed, min(speed, MaxSpeed)) }

func sign(n int) int { return max(-1, min(n, 1)) }
