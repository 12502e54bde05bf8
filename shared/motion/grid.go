package motion

// Grid is an arena's hedges, and the terrain between them.
type Grid struct {
	// Width is the number of columns.
	Width int `json:"Width" range:"0..MaxCells"`
	// Height is the number of rows.
	Height int `json:"Height" range:"0..MaxCells"`
	// Cells has a byte for each cell, row by row: 0 for open ground, 1 for hedge.
	Cells []byte `json:"Cells" max:"MaxCells*MaxCells"`
	// Terrain is empty in an arena of hedges alone. Otherwise it has a byte for each cell: 0 ground, 1 water, 2 tall grass,
	// 3 ice, 4 toadstool, 5 lamp, 6 to 8 the pairs of gates; plus 128 for scenery, where no lantern can get.
	Terrain []byte `json:"Terrain,omitempty" max:"MaxCells*MaxCells" page:"optional"`
}

// Hedge reports whether a cell is closed. Everything outside the grid is.
func (g *Grid) Hedge(col, row int) bool {
	return col < 0 || row < 0 || col >= g.Width || row >= g.Height || g.Cells[row*g.Width+col] != 0
}

// HedgeAt reports whether a point is in a closed cell.
func (g *Grid) HedgeAt(x, y int) bool {
	return x < 0 || y < 0 || g.Hedge(x/Cell, y/Cell)
}

// slide moves a lantern's centre by (dx, dy), along faces and round corners. It goes in two halves,
// each shorter than Radius, so that the centre never gets into a hedge and settle always pushes it back the way it came.
func (g *Grid) slide(x, y, dx, dy int, over leap) (int, int) {
	x, y = g.settle(x+dx/2, y+dy/2, over)
	return g.settle(x+dx-dx/2, y+dy-dy/2, over)
}

// Settle pushes a point on land out to Radius from every cell that is not.
func (g *Grid) Settle(x, y int) (int, int) { return g.settle(x, y, leap{}) }

// settle pushes a point out to Radius from every cell that blocks it. As Radius is under half a cell,
// only three cells can be too close: the nearer neighbour on each axis, and the corner between them.
func (g *Grid) settle(x, y int, over leap) (int, int) {
	col, row := x/Cell, y/Cell
	sideX, edgeX := nearerEdge(x)
	sideY, edgeY := nearerEdge(y)
	gapX, gapY := (edgeX-x)*sideX, (edgeY-y)*sideY
	if gapX < Radius && g.blocks(col+sideX, row, over) {
		gapX = Radius
	}
	if gapY < Radius && g.blocks(col, row+sideY, over) {
		gapY = Radius
	}
	if square := gapX*gapX + gapY*gapY; square < Radius*Radius && g.blocks(col+sideX, row+sideY, over) {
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
