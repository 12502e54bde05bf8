package cluster

import (
	"fmt"
	"math"
	"testing"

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
