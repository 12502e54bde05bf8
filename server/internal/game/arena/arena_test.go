package arena_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

func TestEveryArenaIsSymmetricAndAllOfItCanBeReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		for layout := arena.Garden; layout <= arena.Clearing; layout++ {
			for players := 1 + int(seed%8); players <= 32; players += 8 {
				checkArena(t, arena.Generate(layout, players, rand.New(rand.NewPCG(seed, 0)).IntN))
			}
		}
	})
}

func TestGroundAndReachAlwaysEndOnOpenGround(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom([]arena.Layout{arena.Garden, arena.Maze, arena.Clearing}).Draw(t, "layout")
		a := arena.Generate(layout, 8, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).IntN)
		anywhere := rapid.IntRange(-motion.MaxCoord, motion.MaxCoord)
		from := a.Ground(arena.Point{X: anywhere.Draw(t, "x"), Y: anywhere.Draw(t, "y")})
		to := a.Reach(from, rapid.IntRange(0, motion.Directions-1).Draw(t, "direction"), 5*motion.Cell)
		if a.Grid.HedgeAt(from.X, from.Y) || a.Grid.HedgeAt(to.X, to.Y) {
			t.Fatalf("%v or %v is in a hedge", from, to)
		}
	})
}

func checkArena(t *rapid.T, a arena.Arena) {
	g := &a.Grid
	if g.Width > motion.MaxCells || g.Height > motion.MaxCells {
		t.Fatalf("%d by %d cells is more than the wire can carry", g.Width, g.Height)
	}

	reached := map[[2]int]bool{}
	var flood func(col, row int)
	flood = func(col, row int) {
		if !g.Hedge(col, row) && !reached[[2]int{col, row}] {
			reached[[2]int{col, row}] = true
			flood(col+1, row)
			flood(col-1, row)
			flood(col, row+1)
			flood(col, row-1)
		}
	}
	flood(g.Width/2, g.Height/2)
	for row := range g.Height {
		for col := range g.Width {
			hedge := g.Hedge(col, row)
			if hedge != g.Hedge(g.Width-1-col, row) || hedge != g.Hedge(col, g.Height-1-row) {
				t.Fatalf("cell %d,%d differs from its mirror image", col, row)
			}
			if !hedge && !reached[[2]int{col, row}] {
				t.Fatalf("cell %d,%d cannot be reached", col, row)
			}
		}
	}
	for i, glade := range a.Glades {
		if slices.Index(a.Glades, glade) != i || g.HedgeAt(glade.X, glade.Y) {
			t.Fatalf("glade %d at %v is taken", i, glade)
		}
	}
}
