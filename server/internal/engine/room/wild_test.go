package room_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/game/arena"
)

func TestTheGeneratorGivesEachRoundTheMapThatItsLobbyShowedAndFollowsTheSeed(t *testing.T) {
	host := lobby(t).join("Fern")
	ground := func() []byte { return slices.Concat(host.arena().Grid.Cells, host.arena().Grid.Terrain) }
	round := func() []byte {
		host.rig.seconds(10)
		host.types("/start")
		played := ground()
		host.rig.seconds(4)
		host.types("/end")
		return played
	}
	host.types("/set map Wild")
	shown := ground()
	if a := host.arena(); a.Name != arena.WildName || host.roster().Settings.Map != arena.WildID {
		t.Fatalf("the lobby has %+v", a)
	}
	if first, second := round(), round(); !slices.Equal(first, shown) || slices.Equal(first, second) {
		t.Error("the first round is not on the lobby's map, or the second is on it too")
	}
	host.types("/set seed 7")
	if first, second := round(), round(); !slices.Equal(first, second) {
		t.Error("two rounds with one seed have different maps")
	}
}
