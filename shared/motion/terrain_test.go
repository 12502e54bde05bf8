package motion_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glimwick/shared/motion"
)

// lane returns a grid of one row, and a body in its first cell that faces east. signs are in the order of the terrains.
func lane(row string, speed int) (*motion.Grid, *motion.Body) {
	const signs = ".~%=OLX"
	g := &motion.Grid{Width: len(row), Height: 1, Cells: make([]byte, len(row))}
	for _, sign := range row {
		g.Terrain = append(g.Terrain, byte(strings.IndexRune(signs, sign)))
	}
	return g, &motion.Body{X: motion.Cell / 2, Y: motion.Cell / 2, Pace: motion.Pace{Speed: speed}}
}

var walkEast, walkWest = motion.Input{Buttons: motion.ButtonMove}, motion.Input{Buttons: motion.ButtonMove, Heading: motion.Directions / 2}

func hold(g *motion.Grid, b *motion.Body, in motion.Input, steps int) (col int) {
	for range steps {
		b.Move(g, 1, in)
	}
	return b.X / motion.Cell
}

func TestADashClearsOneCellOfWaterAtAnySpeedAndAWalkNone(t *testing.T) {
	for _, speed := range []int{28, 100, 200} {
		for row, want := range map[string]int{".~.": 2, ".~~.": 0, ".~.~.": 2, ".~O.": 0} {
			g, b := lane(row, speed)
			if col := hold(g, b, walkEast, 60); col != 0 {
				t.Errorf("%s at %d%%: a walk got to column %d", row, speed, col)
			}
			hold(g, b, motion.Input{Buttons: motion.ButtonDash}, 1)
			if col := hold(g, b, motion.Input{}, 60); col != want {
				t.Errorf("%s at %d%%: a dash got to column %d, not %d", row, speed, col, want)
			}
		}
	}
}

func TestAKnockOrAPauseOverWaterStillEndsOnTheFarBank(t *testing.T) {
	for name, interrupt := range map[string]func(*motion.Grid, *motion.Body){
		"knock": func(_ *motion.Grid, b *motion.Body) { b.Knock(motion.Directions/2, motion.MaxSpeed) },
		"pause": func(g *motion.Grid, b *motion.Body) { b.HeldUntil = 1; b.Move(g, 0, walkWest) },
	} {
		g, b := lane(".~.", 100)
		if hold(g, b, motion.Input{Buttons: motion.ButtonDash}, 3) != 1 {
			t.Fatal("it is not over the water")
		}
		interrupt(g, b)
		if col := hold(g, b, walkWest, 30); col != 2 {
			t.Errorf("after a %s it is in column %d", name, col)
		}
	}
}

func TestAKnockCarriesFarOnIceAndBackFromAToadstool(t *testing.T) {
	for row, want := range map[string]int{"........": 1, "========": 5, "===O": 0} {
		g, b := lane(row, 100)
		b.Knock(0, 250)
		if col := hold(g, b, motion.Input{}, 200); col != want {
			t.Errorf("%s: it came to rest in column %d, not %d", row, col, want)
		}
	}
}

func TestAGateLeadsToItsTwinAndBackOnlyAfterSteppingOut(t *testing.T) {
	g, b := lane(".X.....X..", 100)
	for b.X < motion.Cell {
		b.Move(g, 1, walkEast)
	}
	if b.X != 7*motion.Cell+motion.Cell/2 || b.VX == 0 || hold(g, b, walkEast, 12) != 8 {
		t.Fatalf("it came out as %+v", b)
	}
	if col := hold(g, b, walkWest, 30); col > 1 {
		t.Errorf("going back, it is in column %d", col)
	}
}

func TestOnAnyTerrainABodyIsOnLandOrSoonWillBe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side, longestLeap = 6, 2 * motion.DashSteps
		g := motion.Grid{Width: side, Height: side}
		for _, kind := range rapid.SliceOfN(rapid.IntRange(0, 9), side*side, side*side).Draw(t, "cells") {
			terrain := [...]motion.Terrain{1, 1, 1, 0, 0, motion.TerrainIce, motion.TerrainIce, motion.TerrainToadstool, motion.Scenery, 0}[kind]
			g.Cells, g.Terrain = append(g.Cells, byte(kind/9)), append(g.Terrain, byte(terrain))
		}
		g.Cells[2*side+2], g.Terrain[2*side+2] = 0, 0
		wind, direction := rapid.IntRange(-motion.MaxWind, motion.MaxWind), rapid.IntRange(0, motion.Directions/8-1)
		b := motion.Body{X: 5 * motion.Cell / 2, Y: 5 * motion.Cell / 2}
		b.Pace = motion.Pace{Speed: rapid.IntRange(0, 200).Draw(t, "speed"), WindX: wind.Draw(t, "x"), WindY: wind.Draw(t, "y")}
		var in motion.Input
		for step, overWater := 0, 0; step < 400; step++ {
			if step%7 == 0 {
				b.DashWait, in = 0, motion.Input{Buttons: motion.Buttons(rapid.IntRange(0, 7).Draw(t, "buttons")), Heading: 8 * direction.Draw(t, "heading")}
			}
			if step%31 == 0 {
				b.Knock(8*direction.Draw(t, "knock"), 1000)
			}
			b.Move(&g, step, in)
			if overWater++; g.Land(b.X/motion.Cell, b.Y/motion.Cell) {
				overWater = 0
			} else if g.TerrainAt(b.X, b.Y) != motion.TerrainWater || overWater > longestLeap {
				t.Fatalf("step %d: %+v has been off land for %d steps", step, b, overWater)
			}
		}
	})
}
