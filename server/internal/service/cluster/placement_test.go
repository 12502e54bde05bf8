package cluster

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
)

func TestPlayGoesToTheBestRoomOnANodeWithSpace(t *testing.T) {
	for want, nodes := range map[string][]directory.Node{
		"fuller room": {{ID: "roomy", Headroom: 1, Appeal: 2}, {ID: "fuller room", Headroom: 0.1, Appeal: 5}, {ID: "full", Appeal: 9}},
		"roomiest":    {{ID: "busy", Headroom: 0.4}, {ID: "roomiest", Headroom: 0.8, Rooms: 30}},
		"fewer rooms": {{ID: "by noise", Headroom: 0.99, Rooms: 2}, {ID: "fewer rooms", Headroom: 0.97, Rooms: 1}},
		"can open":    {{ID: "no database", Headroom: 1, NoDatabase: true}, {ID: "can open", Headroom: 0.1}},
		"has a room":  {{ID: "has a room", Headroom: 1, NoDatabase: true, Appeal: 2}},
		"":            {{ID: "full", Appeal: 3}},
	} {
		if got, found := forPlay(nodes); got.ID != want || found != (want != "") {
			t.Errorf("got %q, want %q", got.ID, want)
		}
	}
}

func TestARushOfPlayIsNotLeftWithTheNodeThatHadTheFirstRoom(t *testing.T) {
	nodes := []directory.Node{{ID: "idle", Headroom: 1}, {ID: "busy", Headroom: 0.5}}
	for _, c := range []struct {
		self   directory.Node
		sendOn bool
	}{
		{directory.Node{ID: "its room has filled", Headroom: 0.7, Appeal: 5}, true},
		{directory.Node{ID: "nearly as roomy", Headroom: 0.94, Appeal: 5}, false},
		{directory.Node{ID: "chosen to open one", Headroom: 0.7}, false},
	} {
		if next, sendOn := relief(c.self, nodes); sendOn != c.sendOn || next.ID != "idle" {
			t.Errorf("%s: sent on to %s is %v", c.self.ID, next.ID, sendOn)
		}
	}
}

func TestOrphansAreDealtOutByHeadroom(t *testing.T) {
	nodes := []directory.Node{{ID: "a", Headroom: 0.6}, {ID: "b", Headroom: 0.3}, {ID: "c", Headroom: 0.1}, {ID: "full"}}
	const rooms = 5000
	shares := map[string]float64{}
	for i := range rooms {
		successor, _ := successorOf(fmt.Sprint(i), nodes)
		shares[successor.ID] += 1.0 / rooms
	}
	for _, node := range nodes {
		if math.Abs(shares[node.ID]-node.Headroom) > 0.02 {
			t.Errorf("the shares are %v", shares)
		}
	}
	if _, found := successorOf("ROOM", nodes[3:]); !found {
		t.Error("a room was left to die because the last node is full")
	}
}

func TestARoomIsHandedOnlyToANodeThatClearlyHasLess(t *testing.T) {
	member := func(id string, held int, headroom float64) directory.Member {
		return directory.Member{Node: directory.Node{ID: id, Headroom: headroom}, Held: held}
	}
	self := member("self", 30, 0.5)
	newer, draining, cutOff := member("newer", 0, 1), member("draining", 0, 1), member("cut off", 0, 1)
	newer.Version, draining.Draining, cutOff.NoDatabase = "2", true, true
	for want, others := range map[string][]directory.Member{
		"emptiest":      {member("emptier", 10, 1), member("emptiest", 0, 1)},
		"fewer rooms":   {member("fewer rooms", 24, 0.5)},
		"more headroom": {member("more headroom", 60, 0.8)},
		"":              {member("about equal", 25, 0.65), member("few but busy", 2, 0.4), member("full", 0, 0), newer, draining, cutOff},
	} {
		to, found := recipient(self, append(others, self))
		if to.ID != want || found != (want != "") {
			t.Errorf("got %q, want %q", to.ID, want)
		}
		if _, back := recipient(to, []directory.Member{self}); found && back {
			t.Errorf("%s would hand one back", to.ID)
		}
	}
}

func TestOnlyARoomThatTheLoopStaysInIsBlamedForAHang(t *testing.T) {
	var detector hangDetector
	for i, beat := range []struct {
		ticks         int64
		running, want string
	}{
		{1, "A", ""}, {2, "A", ""}, {3, "A", ""}, {4, "A", ""}, // busy, and ticking
		{4, "A", ""}, {4, "B", ""}, {4, "C", ""}, {4, "C", ""}, // one slow tick
		{5, "A B", ""}, {5, "A B", ""}, {5, "B", ""}, {5, "B C", "B"}, {5, "B", "B"},
		{6, "B", ""},
	} {
		got := detector.observe(beat.ticks, func() []string { return strings.Fields(beat.running) })
		if strings.Join(got, " ") != beat.want {
			t.Errorf("beat %d blames %v", i, got)
		}
	}
}

func TestPlayGoesByTheRoomsOfAClientsKindAndSendsNoNewClientToAReleasedNode(t *testing.T) {
	old := directory.Node{ID: "old", Headroom: 1, Appeal: 9}
	empty := directory.Node{ID: "empty", Headroom: 0.9, Varies: true, Appeal: 5}
	varied := directory.Node{ID: "varied", Headroom: 0.5, Varies: true, VariedAppeal: 2}
	for _, c := range []struct {
		kind  room.PlayKind
		nodes []directory.Node
		want  string
	}{
		{room.ReleasedPlay, []directory.Node{old, empty, varied}, "old"},
		{room.ReleasedPlay, []directory.Node{empty, varied}, "empty"},
		{room.VariedPlay, []directory.Node{old, empty, varied}, "varied"},
		{room.VariedPlay, []directory.Node{old, empty}, "empty"},
		{room.VariedPlay, []directory.Node{old}, ""},
	} {
		if got, _ := forPlay(offering(c.kind, c.nodes)); got.ID != c.want {
			t.Errorf("kind %d went to %q, want %q", c.kind, got.ID, c.want)
		}
	}
}
