//go:build infra

package cluster_test

// These tests run nodes inside the process, on real NATS and one database, so that they can make a room hang.

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

type rig struct {
	t     *testing.T
	nats  directory.NATS
	store *store.Store
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{t: t}
	servers, err := testbed.StartNATS(t.Context())
	r.check(err)
	t.Cleanup(func() { r.check(servers.Close()) })
	r.nats.URLs = strings.Split(servers.URL, ",")
	r.store, err = store.Open(t.Context(), store.Config{Dir: t.TempDir()})
	r.check(err)
	t.Cleanup(func() { r.check(r.store.Close()) })
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			r.t.Fatal("never: " + what)
		}
	}
}

// start returns a node that is in touch, and the way to stop it as SIGTERM would.
func (r *rig) start(id string, changes ...func(*cluster.Config)) (n *cluster.Node, stop func()) {
	log := slog.New(slog.NewTextHandler(r.t.Output(), nil)).With("self", id)
	d, err := directory.Open(directory.Config{NATS: r.nats, Bucket: "test", Self: id})
	r.check(err)
	checkpoints := checkpoint.NewWriter(r.store, log)
	e := engine.New(engine.Config{Rooms: matchmaker.Config{Checkpoints: checkpoints, ForgetDormant: true}})
	config := cluster.Config{
		Directory: d, Store: r.store, Checkpoints: checkpoints, Engine: e, Log: log, Self: directory.Node{ID: id},
		Replays:  replay.NewStore(replay.Config{Store: r.store, Log: log, Now: time.Now}),
		Headroom: e.Admission.Headroom, Health: func() json.RawMessage { return nil }, Now: time.Now,
	}
	for _, change := range changes {
		change(&config)
	}
	n = cluster.New(config)
	ctx, cancel := context.WithCancel(r.t.Context())
	var running sync.WaitGroup
	running.Go(func() { e.Loop.Run(ctx) })
	running.Go(func() { checkpoints.Run(ctx) })
	running.Go(func() { n.Run(ctx) })
	stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		r.check(checkpoints.Flush(context.Background()))
		n.Leave()
		d.Close()
	})
	r.t.Cleanup(stop)
	r.check(n.Await(ctx))
	return n, stop
}

// lobbies opens some, and waits until they are saved.
func (r *rig) lobbies(n *cluster.Node, count int) (codes []string) {
	for range count {
		code, err := n.Create(r.t.Context(), options.Default(), matchmaker.Opener{})
		r.check(err)
		codes = append(codes, code)
	}
	r.await("the lobbies are saved", func() bool {
		saved, err := r.store.Rooms.SavedRooms(r.t.Context())
		return err == nil && len(saved) == count
	})
	return codes
}

func (r *rig) has(n *cluster.Node, code string) bool {
	_, err := n.Engine.Rooms.Details(r.t.Context(), code)
	return err == nil
}

func TestARoomThatHangsTwoNodesIsSetAsideAndItsNeighboursAreNot(t *testing.T) {
	r := newRig(t)
	owner, _ := r.start("first")
	codes := r.lobbies(owner, 3)
	guilty, innocent := codes[1], []string{codes[0], codes[2]}

	// Each successor is the only node there is, so the neighbours go through every takeover too.
	for _, id := range []string{"second", "third"} {
		r.await("the room is open", func() bool { return r.has(owner, guilty) })
		stuck := owner
		go func() {
			_ = stuck.Engine.Rooms.InRoom(t.Context(), guilty, func(*room.Room) error { <-t.Context().Done(); return nil })
		}()
		owner, _ = r.start(id)
		r.await("the neighbours are taken over", func() bool { return r.has(owner, innocent[0]) && r.has(owner, innocent[1]) })
	}
	r.await("the room is set aside", func() bool {
		saved, err := r.store.Rooms.HasRoom(t.Context(), guilty)
		return err == nil && !saved
	})
	if _, err := owner.Engine.Rooms.Details(t.Context(), guilty); !errors.Is(err, matchmaker.ErrNoSuchRoom) {
		t.Errorf("the third node has the room: %v", err)
	}
}

func TestAColdStartSharesTheRoomsWithANodeThatComesAMomentLater(t *testing.T) {
	r := newRig(t)
	before, stop := r.start("before")
	codes := r.lobbies(before, 24)
	stop()

	first, _ := r.start("first")
	later, _ := r.start("later")
	r.await("every room is back", func() bool { return first.Stats().Adopted+later.Stats().Adopted == int64(len(codes)) })
	onFirst := len(slices.DeleteFunc(slices.Clone(codes), func(code string) bool { return !r.has(first, code) }))
	if onFirst == 0 || onFirst == len(codes) {
		t.Errorf("the first node has %d of %d rooms", onFirst, len(codes))
	}
}

func TestAtAColdStartAFullNodeLeavesTheRoomsForOneThatIsLate(t *testing.T) {
	r := newRig(t)
	before, stop := r.start("before")
	codes := r.lobbies(before, 4)
	stop()

	full, _ := r.start("full", func(c *cluster.Config) { c.Headroom = func() float64 { return 0 } })
	r.await("it has been up for a lease", full.Directory.Steady)
	if adopted := full.Stats().Adopted; adopted > 0 {
		t.Fatalf("the full node took %d rooms", adopted)
	}
	late, _ := r.start("late")
	r.await("every room is back", func() bool { return full.Stats().Adopted+late.Stats().Adopted == int64(len(codes)) })
	if late.Stats().Adopted == 0 {
		t.Error("the late node got no room")
	}
}

func TestARoomThatWasReservedOnOneNodeWakesOnAnotherAndWaitsForItsHost(t *testing.T) {
	r, settings := newRig(t), options.Default()
	var key string
	settings.Reservation, key = room.NewReservation(time.Now().Add(time.Hour))
	first, stop := r.start("first")
	code, err := first.Create(t.Context(), settings, matchmaker.Opener{})
	r.check(err)
	stop()

	second, _ := r.start("second")
	for _, hello := range []protocol.Hello{{Name: "Ben", Code: code}, {Name: "Ada", Code: code, HostKey: key}} {
		conn := new(roomtest.Conn)
		r.await("it lets "+hello.Name+" in", func() bool { return second.Join(t.Context(), room.Visitor{Conn: conn, Hello: hello}, true) == nil })
		var roster *protocol.Roster
		r.await("the roster comes", func() bool {
			r.check(second.Engine.Rooms.InRoom(t.Context(), code, func(*room.Room) error {
				roster = roomtest.Last[*protocol.Roster](conn)
				return nil
			}))
			return roster != nil
		})
		if (roster.Host != 0) != (hello.HostKey != "") {
			t.Errorf("once %s has come, the host is member %d", hello.Name, roster.Host)
		}
	}
}
