package motion_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"glimwick/shared/motion"
)

func TestNoInputKnockOrWindGetsABodyIntoAHedge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 5
		grid := motion.Grid{Width: side, Height: side}
		grid.Cells = rapid.SliceOfN(rapid.ByteRange(0, 1), side*side, side*side).Draw(t, "cells")
		grid.Cells[side*side/2] = 0
		wind := rapid.IntRange(-motion.MaxWind, motion.MaxWind)
		direction := rapid.IntRange(0, motion.Directions-1)
		body := motion.Body{X: side * motion.Cell / 2, Y: side * motion.Cell / 2}
		body.Pace = motion.Pace{Speed: 200, WindX: wind.Draw(t, "x"), WindY: wind.Draw(t, "y")}

		for step := range 200 {
			if step%5 == 0 {
				body.Knock(direction.Draw(t, "knock"), 1000)
			}
			body.Move(&grid, step, motion.Input{
				Buttons: motion.Buttons(rapid.IntRange(0, 15).Draw(t, "buttons")),
				Heading: direction.Draw(t, "heading"),
			})
			if gap := gapToHedge(&grid, body.X, body.Y); gap < motion.Radius {
				t.Fatalf("step %d: (%d, %d) is %.1f from a hedge", step, body.X, body.Y, gap)
			}
		}
	})
}

func gapToHedge(g *motion.Grid, x, y int) float64 {
	gap := math.Inf(1)
	for row := -1; row <= g.Height; row++ {
		for col := -1; col <= g.Width; col++ {
			if g.Hedge(col, row) {
				dx := max(col*motion.Cell-x, 0, x-(col+1)*motion.Cell)
				dy := max(row*motion.Cell-y, 0, y-(row+1)*motion.Cell)
				gap = min(gap, math.Hypot(float64(dx), float64(dy)))
			}
		}
	}
	return gap
}

func TestABodyReachesWalkingSpeedAndComesToRest(t *testing.T) {
	grid := motion.Grid{Width: 20, Height: 1, Cells: make([]byte, 20)}
	body := motion.Body{X: motion.Cell, Y: motion.Cell / 2, Pace: motion.Pace{Speed: 100}}
	for step := range 30 {
		body.Move(&grid, step, motion.Input{Buttons: motion.ButtonMove})
	}
	if body.VX != motion.WalkSpeed {
		t.Errorf("speed after half a second is %d, want %d", body.VX, motion.WalkSpeed)
	}
	for step := range 30 {
		body.Move(&grid, 30+step, motion.Input{})
	}
	if body.VX != 0 {
		t.Errorf("still moving at %d", body.VX)
	}
}

func TestTowardUndoesAlong(t *testing.T) {
	for direction := range motion.Directions {
		if got := motion.Toward(motion.Along(direction, 5000)); got != direction {
			t.Errorf("direction %d came back as %d", direction, got)
		}
	}
}
