package motion

// Grid is an arena's hedges.
type Grid struct {
	// Width is the number of columns.
	Width int `json:"Width" range:"0..MaxCells"`
	// Height is the number of rows.
	Height int `json:"Height" range:"0..MaxCells"`
	// Cells has a byte for each cell, row by row: 0 for open ground, 1 for hedge.
	Cells []byte `json:"Cells" max:"MaxCells*MaxCells"`
}

// Hedge reports whether a cell is closed. Everything outside the grid is.
func (g *Grid) Hedge(col, row int) bool {
	return col < 0 || row < 0 || col >= g.Width || row >= g.Height || g.Cells[row*g.Width+col] != 0
}

// HedgeAt reports whether a point is in a closed cell.
func (g *Grid) HedgeAt(x, y int) bool {
	return x < 0 || y < 0 || g.Hedge(x/Cell, y/Cell)
}

// Slide moves a lantern's centre by (dx, dy), along faces and round corners. It goes in two halves,
// each shorter than Radius, so that the centre never gets into a hedge and Settle always pushes it back the way it came.
func (g *Grid) Slide(x, y, dx, dy int) (int, int) {
	x, y = g.Settle(x+dx/2, y+dy/2)
	return g.Settle(x+dx-dx/2, y+dy-dy/2)
}

// Settle pushes a point on open ground out to Radius from every hedge. As Radius is under half a cell,
// only three cells can be too close: the nearer neighbour on each axis, and the corner between them.
func (g *Grid) Settle(x, y int) (int, int) {
	col, row := x/Cell, y/Cell
	sideX, edgeX := nearerEdge(x)
	sideY, edgeY := nearerEdge(y)
	gapX, gapY := (edgeX-x)*sideX, (edgeY-y)*sideY
	if gapX < Radius && g.Hedge(col+sideX, row) {
		gapX = Radius
	}
	if gapY < Radius && g.Hedge(col, row+sideY) {
		gapY = Radius
	}
	if square := gapX*gapX + gapY*gapY; square < Radius*Radius && g.Hedge(col+sideX, row+sideY) {
		if square == 0 {
			gapX, gapY, square = 1, 1, 2
		}
		// Adding one undoes the rounding down, which would leave the lantern touching.
		gap := Sqrt(square)
		gapX, gapY = min(gapX*Radius/gap+1, Radius), min(gapY*Radius/gap+1, Radius)
	}
	return edgeX - gapX*sideX, edgeY - gapY*sideY
}

// nearerEdge returns the side (-1 or 1) and the coordinate of the cell edge that is nearer to v.
func nearerEdge(v int) (side, edge int) {
	if v%Cell < Cell/2 {
		return -1, v - v%Cell
	}
	return 1, v - v%Cell + Cell
}
