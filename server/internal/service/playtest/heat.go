package playtest

// The two levels of the heat map that are no measure of visits.
const (
	// NoGround is a cell that nobody can stand on, or a gate.
	NoGround = -1
	// Unvisited is one that has under a twentieth of the average.
	Unvisited = 0
)

// heatLevels has the visits at which each level from 1 begins, in percent of the map's average.
var heatLevels = [...]int{5, 20, 40, 60, 85, 120, 170, 250, 400}

func (t *Test) heat() []int {
	ground := t.m.Arena()
	open, total := ground.OpenCells(), 0
	for _, cell := range open {
		total += t.visits[cell]
	}
	heat := make([]int, len(t.visits))
	for cell := range heat {
		heat[cell] = NoGround
	}
	for _, cell := range open {
		level := Unvisited
		for level < len(heatLevels) && t.visits[cell]*len(open)*100 >= heatLevels[level]*total {
			level++
		}
		heat[cell] = level
	}
	return heat
}
