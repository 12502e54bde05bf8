package game_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/game"
)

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
