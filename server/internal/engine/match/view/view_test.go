package view_test

import (
	"testing"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// sent returns the frame of a world, as a client decodes it.
func sent(t *testing.T, v *view.View, w *game.World) *protocol.Frame {
	t.Helper()
	messages, err := (&protocol.Reader{Strict: true}).ReadServer(protocol.Encode(v.Frame(w)), nil)
	if err != nil {
		t.Fatal(err)
	}
	return messages[0].(*protocol.Frame)
}

func playing() *game.World {
	w := game.New(1, 0, game.DefaultRules())
	w.Advance(nil, []game.Command{game.Join{ID: 1}, game.Start{Rules: w.Rules}})
	return w
}

func TestEveryStatusReachesAClientAsItsFlag(t *testing.T) {
	for s, row := range game.StatusTable {
		w := playing()
		w.Advance(nil, []game.Command{game.SetStatus{ID: 1, Status: game.Status(s), Pulses: 1}})
		if got := sent(t, new(view.View), w).Lanterns[0].Flags &^ protocol.FlagLeader; int(got) != row.Flag {
			t.Errorf("%s is sent as the flags %d, and not %d", row.ID, got, row.Flag)
		}
	}
}

func TestEveryCharmReachesAClientAsItsNumber(t *testing.T) {
	for c := 1; c < len(game.CharmTable); c++ {
		w, v := playing(), new(view.View)
		for _, e := range w.Advance(nil, []game.Command{game.SpawnCharm{At: w.Arena.Glades[0], Charm: game.Charm(c)}}) {
			v.Show(w, &e)
		}
		if got := sent(t, v, w).Appeared; len(got) == 0 || int(got[0].Spark.Charm) != c {
			t.Errorf("%s appears as %+v", game.CharmTable[c].ID, got)
		}
	}
}
