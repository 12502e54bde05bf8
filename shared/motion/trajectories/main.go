// Command trajectories prints, as JSON, long runs of Go's movement for the TypeScript twin to match.
package main

import (
	"encoding/json"
	"log"
	"math/rand/v2"
	"os"

	"glimwick/shared/motion"
)

const (
	runs        = 400
	stepsPerRun = 500
	side        = 9
)

// A run is one body in one small, crowded arena.
type run struct {
	Grid  motion.Grid
	Start motion.Body
	// Steps holds for each step the input, then the numbers of the body, its last throw and its shutters.
	Steps [][]int
}

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]run, runs)
	for i := range all {
		all[i] = play(random, i%2 == 1)
	}
	if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
		log.Fatal(err)
	}
}

func play(random *rand.Rand, terrain bool) run {
	grid := motion.Grid{Width: side, Height: side, Cells: make([]byte, side*side)}
	for i := range grid.Cells {
		if i/side != side/2 && random.IntN(4) == 0 {
			grid.Cells[i] = 1
		}
	}
	if terrain {
		cover(&grid, random)
	}
	body := motion.Body{
		X: side * motion.Cell / 2, Y: side * motion.Cell / 2, HeldUntil: max(random.IntN(40)-30, 0),
		Pace: randomPace(random), Next: randomPace(random), NextAt: random.IntN(stepsPerRun),
	}
	body.Knock(random.IntN(motion.Directions), random.IntN(2*motion.MaxSpeed))

	r := run{Grid: grid, Start: body}
	var in motion.Input
	var flight motion.Flight
	var shutters motion.Shutters
	for step := 1; step <= stepsPerRun; step++ {
		if random.IntN(15) == 0 {
			in.Buttons = motion.Buttons(random.IntN(32) | random.IntN(2))
			in.Heading, in.Aim = random.IntN(motion.Directions), random.IntN(motion.Directions)
		}
		if body.Move(&grid, step, in) {
			flight = body.Launch(in.Aim)
		}
		flight.Fly(&grid)
		// The left half of the arena stands for cover.
		shutters.Step(in.Has(motion.ButtonDim), body.X < side*motion.Cell/2)
		if body.DashWait == motion.DashCooldown {
			shutters.GiveAway()
		}
		closed := 0
		if shutters.Closed {
			closed = 1
		}
		r.Steps = append(r.Steps, []int{
			int(in.Buttons), in.Heading, in.Aim,
			body.X, body.Y, body.VX, body.VY, body.Facing, body.Dash, body.DashWait, body.ThrowWait,
			flight.X, flight.Y, flight.Left, closed, shutters.Dark, shutters.Open,
		})
	}
	return r
}

// cover puts terrain on a grid, except in its middle. Besides one pair of gates it has some
// with no twin or with several, which no map may.
func cover(grid *motion.Grid, random *rand.Rand) {
	common := []motion.Terrain{motion.TerrainWater, motion.TerrainIce, motion.TerrainToadstool, motion.TerrainWater, motion.Scenery}
	grid.Terrain = make([]byte, len(grid.Cells))
	for i, hedge := range grid.Cells {
		switch roll := random.IntN(2 * len(common)); {
		case hedge != 0 || i == side*side/2:
		case roll < len(common)-random.IntN(2):
			grid.Terrain[i] = byte(common[roll])
		case roll == len(common):
			grid.Terrain[i] = byte(random.IntN(int(motion.TerrainGateZ) + 1))
		}
	}
	// The middle row has no hedge.
	gate := byte(motion.TerrainGateX) + byte(random.IntN(3))
	grid.Terrain[side*side/2-2], grid.Terrain[side*side/2+2] = gate, gate
}

func randomPace(random *rand.Rand) motion.Pace {
	wind := func() int { return random.IntN(2*motion.MaxWind+1) - motion.MaxWind }
	return motion.Pace{Speed: 40 + random.IntN(161), WindX: wind(), WindY: wind(), Barred: motion.Buttons(random.IntN(8) * random.IntN(2))}
}
