package game_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

func TestEveryArenaIsSymmetricAndAllOfItCanBeReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, rules := rapid.Uint64().Draw(t, "seed"), game.DefaultRules()
		for rules.Layout = game.Garden; rules.Layout <= game.Clearing; rules.Layout++ {
			for players := 1 + int(seed%8); players <= 32; players += 8 {
				checkArena(t, start(seed, players, rules))
			}
		}
	})
}

func checkArena(t *rapid.T, w *game.World) {
	g := &w.Arena.Grid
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
	for i, glade := range w.Arena.Glades {
		if slices.Index(w.Arena.Glades, glade) != i || g.HedgeAt(glade.X, glade.Y) {
			t.Fatalf("glade %d at %v is taken", i, glade)
		}
	}
}

func TestArenaSparksAndBeaconsGrowWithThePlayers(t *testing.T) {
	cells := 0
	for _, c := range []struct{ players, sparks, beacons int }{{2, 60, 1}, {8, 80, 1}, {9, 90, 2}, {20, 200, 3}, {32, 320, 4}} {
		w := start(1, c.players, game.DefaultRules())
		if len(w.Field.Sparks) != c.sparks || len(w.Beacons) != c.beacons || len(w.Arena.Grid.Cells) < cells {
			t.Errorf("%+v: got %d sparks, %d beacons, %d cells", c, len(w.Field.Sparks), len(w.Beacons), len(w.Arena.Grid.Cells))
		}
		cells = len(w.Arena.Grid.Cells)
	}
	if small := len(start(1, 2, game.DefaultRules()).Arena.Grid.Cells); cells < 4*small {
		t.Errorf("32 players get %d cells, and 2 get %d", cells, small)
	}
}

func TestTheLobbyShowsTheArenaThatTheRoundGets(t *testing.T) {
	rules := game.DefaultRules()
	w := game.New(7, 0, rules)
	w.Advance(nil, []game.Command{game.Join{ID: 1}, game.Prepare{Rules: rules}})
	preview := w.Arena.Grid.Cells
	w.Advance(nil, []game.Command{game.Start{Rules: rules}})
	if !slices.Equal(preview, w.Arena.Grid.Cells) {
		t.Error("the round's arena is not the one that was shown")
	}
	w.Advance(nil, []game.Command{game.End{}, game.Start{Rules: rules}})
	if slices.Equal(preview, w.Arena.Grid.Cells) {
		t.Error("the rematch has the same arena")
	}
}
