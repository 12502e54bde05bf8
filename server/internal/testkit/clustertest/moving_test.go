//go:build infra

package clustertest

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestARollingUpgradeEndsNoRound(t *testing.T) {
	r := start(t, testbed.Options{})
	code := r.lobby(r.Nodes[0], false)
	ada, ben := r.join(r.Nodes[0], "Ada", code), r.join(r.Nodes[1], "Ben", code)
	begin(ada, ben)
	ada.note(func() { ada.still = true })
	ben.note(func() { ben.still = true })

	for range r.Nodes {
		owner := r.ownerOf(r.Nginx, code)
		ada.awaitPlay()
		ben.awaitPlay()
		before := [2]int{len(ada.now().gaps), len(ben.now().gaps)}
		r.check(owner.Stop())
		for i, g := range []*guest{ada, ben} {
			g.await("is back", func(s seen) bool { return len(s.gaps) > before[i] })
			gap := g.now().gaps[before[i]]
			t.Logf("%s was without frames for %v", g.name, gap.took.Round(time.Millisecond))
			// A relay that stops may cut the last frames off, so the round is at most further on.
			if gap.after.Elapsed < gap.before.Elapsed || gap.after.Elapsed > gap.before.Elapsed+motion.StepsPerSecond {
				t.Errorf("%s left at step %d of the round, and came back at %d", g.name, gap.before.Elapsed, gap.after.Elapsed)
			}
			if gap.after.Elapsed == gap.before.Elapsed && !slices.EqualFunc(gap.before.Lanterns, gap.after.Lanterns, sameLoad) {
				t.Errorf("the lanterns were %+v, and are %+v", gap.before.Lanterns, gap.after.Lanterns)
			}
			if score := r.details(r.Nginx, code).Players[i].Score; score < gap.score {
				t.Errorf("%s had %d, and has %d", g.name, gap.score, score)
			}
		}
		r.check(owner.Start(t.Context()))
		r.awaitNodes(3)
	}

	ada.awaitPlay()
	ada.commands <- "end"
	for _, g := range []*guest{ada, ben} {
		g.awaitSaved()
		r.expectOnce(g, r.Nodes[2])
	}
	if segments := r.expectReplay(r.Nodes[1], ada.now().replay); segments < 4 {
		t.Errorf("a round on four processes has %d segments", segments)
	}
}

func sameLoad(a, b protocol.Lantern) bool {
	return a.ID == b.ID && a.X == b.X && a.Y == b.Y && a.Carried == b.Carried
}

func TestADeadNodesRoomsReturnElsewhere(t *testing.T) {
	r := start(t, testbed.Options{})
	code := r.lobby(r.Nginx, true)
	ada := r.join(r.Nginx, "Ada", code)
	owner := r.ownerOf(r.Nginx, code)
	// Nobody asks for this one, so it returns only if the nodes look for orphans themselves.
	unattended := r.lobby(r.Nginx, false)
	for r.ownerOf(r.Nginx, unattended) != owner {
		unattended = r.lobby(r.Nginx, false)
	}
	begin(ada)

	owner.Kill()
	survivor := r.others(owner)[0]
	took := r.within(30*time.Second, "the rooms are back", func() bool {
		return r.details(survivor, code).Code == code && r.details(survivor, unattended).Code == unattended
	})
	t.Logf("the rooms were back after %v", took.Round(time.Millisecond))
	ada.await("is back", func(s seen) bool { return len(s.gaps) > 0 })
	if gap := ada.now().gaps[0]; gap.before.Elapsed-gap.after.Elapsed > 10*motion.StepsPerSecond {
		t.Errorf("the round went back from step %d to %d", gap.before.Elapsed, gap.after.Elapsed)
	}
	r.await("the room is listed once", func() bool { return len(decoded[[]room.Summary](r.send(survivor, "GET", "/api/rooms", nil))) == 1 })

	ada.awaitGain()
	ada.commands <- "end"
	ada.awaitSaved()
	r.expectOnce(ada, survivor)
	r.expectReplay(survivor, ada.now().replay)
}

func TestAFrozenNodeThatReturnsCommitsNothingAndSendsItsPlayersOn(t *testing.T) {
	r := start(t, testbed.Options{})
	code := r.lobby(r.Nginx, false)
	stale := r.ownerOf(r.Nginx, code)
	other := r.others(stale)[0]
	ada := r.join(stale, "Ada", code)
	begin(ada)

	stale.Freeze()
	ada.commands <- "end" // which it will find when it wakes, and take for its own to do
	r.within(30*time.Second, "the room is taken over", func() bool {
		return len(r.overview(other).Nodes) == 2 && r.ownerOf(other, code) != nil
	})
	stale.Thaw()

	ada.await("is sent on", func(s seen) bool { return len(s.gaps) > 0 })
	ada.awaitGain()
	r.awaitNodes(3)
	r.await("the stale node has given the room up", func() bool { return strings.Contains(stale.Log(), "another node has taken over a room") })
	if rooms := decoded[[]placed](r.asAdmin(stale, "GET", "rooms", nil)); len(rooms) != 1 || r.ownerOf(stale, code) == stale {
		t.Errorf("the rooms are %+v", rooms)
	}
	if p := r.profileOf(ada, other); p.Rounds != 0 {
		t.Errorf("the stale node finished the round: %+v", p)
	}
	t.Logf("the stale node ended the round first: %v; Ada was told %+v", ada.now().gaps[0].before.Phase == protocol.PhaseResults, ada.now().goodbye)

	ada.commands <- "end"
	ada.awaitSaved()
	r.expectOnce(ada, stale)
	r.expectReplay(stale, ada.now().replay)
}

func TestPlayGoesOnWhileNATSOrPostgreSQLIsDown(t *testing.T) {
	r := start(t, testbed.Options{})
	code := r.lobby(r.Nginx, true)
	owner := r.ownerOf(r.Nginx, code)
	other := r.others(owner)[0]
	ada, ben := r.join(owner, "Ada", code), r.join(other, "Ben", code)
	begin(ada, ben)
	opening := func(status int, text string) func() bool {
		return func() bool {
			got := r.send(r.Nginx, "POST", "/api/rooms", nil)
			return got.status == status && strings.Contains(string(got.body), text)
		}
	}

	r.NATS.Servers[0].Kill()
	r.await("two NATS servers are enough", opening(http.StatusCreated, "code"))
	r.awaitNodes(3) // after an election, one whose lease had yet to come back would stay quiet for the whole outage
	ada.awaitPlay()

	r.NATS.Servers[1].Kill()
	r.NATS.Servers[2].Kill()
	r.await("a new room is refused with the reason", opening(http.StatusServiceUnavailable, "directory"))
	r.await("the operator is told", func() bool { return r.overview(other).DirectoryError != "" })
	cleo := r.join(other, "Cleo", code) // from what the node last knew
	if list := decoded[[]room.Summary](r.send(other, "GET", "/api/rooms", nil)); len(list) != 1 {
		t.Errorf("the list is %+v", list)
	}

	r.Postgres.Kill()
	// For longer than a lease, so that a node which took the silence for the others' death would show it.
	frames := ada.now().frames
	ada.await("plays on", func(s seen) bool { return s.frames > frames+10*20 })
	ada.commands <- "end"
	ada.await("is told that the result must wait", func(s seen) bool { return s.saved.State == protocol.SaveDelayed })
	if got := r.send(r.Nginx, "GET", "/readyz", nil); got.status != http.StatusOK {
		t.Errorf("a node that can play is not ready: %s", got.body)
	}

	for _, server := range r.NATS.Servers {
		r.check(server.Start(t.Context()))
	}
	r.await("the reason is now the database", opening(http.StatusServiceUnavailable, "database"))
	r.check(r.Postgres.Start(t.Context()))
	r.await("rooms open again", opening(http.StatusCreated, "code"))
	r.awaitNodes(3)
	for _, g := range []*guest{ada, ben, cleo} {
		g.awaitSaved()
		if len(g.now().gaps) > 0 {
			t.Errorf("%s was dropped", g.name)
		}
	}
	r.expectOnce(ada, other)
	r.expectOnce(ben, other)
	if now := r.ownerOf(other, code); now != owner {
		t.Errorf("the room has left %s", owner.Name())
	}
}

func TestANodeThatReturnsIsHandedLobbiesAndNoRound(t *testing.T) {
	r := start(t, testbed.Options{Nodes: 2})
	stayed, returned := r.Nodes[0], r.Nodes[1]
	r.check(returned.Stop())
	r.awaitNodes(1)
	guests := make([]*guest, 6)
	for i := range guests {
		guests[i] = r.join(stayed, "Ada", r.lobby(stayed, false))
	}
	playing, waiting := guests[:3], guests[3:]
	for _, g := range playing {
		g.commands <- "start"
	}
	r.check(returned.Start(t.Context()))

	var moved []*guest
	r.await("two lobbies have moved, and their hosts are back", func() bool {
		moved = slices.DeleteFunc(slices.Clone(waiting), func(g *guest) bool { return len(g.now().gaps) == 0 })
		return len(moved) >= 2
	})
	for _, g := range moved {
		t.Logf("a lobby was without frames for %v", g.now().gaps[0].took.Round(time.Millisecond))
		g.commands <- "start"
		g.awaitPlay()
		if r.ownerOf(stayed, g.code) != returned || len(g.now().gaps) != 1 {
			t.Errorf("room %s is not on the node that returned, or moved more than once: %+v", g.code, g.now().gaps)
		}
	}
	for _, g := range playing {
		if len(g.now().gaps) > 0 {
			t.Errorf("the round in %s was interrupted", g.code)
		}
	}
	if handed := strings.Count(stayed.Log()+returned.Log(), "handed a room"); handed != 2 {
		t.Errorf("%d rooms were handed over, where 2 even the nodes out", handed)
	}
}
