//go:build infra

package replay_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

func startPostgres(t *testing.T) *testbed.Postgres {
	server := must.Get(testbed.StartPostgres(t.Context()))
	t.Cleanup(func() { server.Close() })
	return server
}

func openNode(t *testing.T, config store.Config) *store.Store {
	config.Shared = true
	node := must.Get(store.Open(t.Context(), config))
	t.Cleanup(func() { node.Close() })
	return node
}

// moveTo has the room taken by a node, whose replay store gets what is recorded from the next beginning on.
func (s *recordedRoom) moveTo(t *testing.T, node *store.Store, revision int64) {
	s.replays = replay.NewStore(replay.Config{Store: node, Log: slog.New(slog.NewTextHandler(&s.log, nil))})
	s.revision = revision
	must.Get(0, node.Rooms.NewRoom(t.Context(), lease.Lease{Code: s.site.Code, Revision: revision}))
}

// restore goes on from a checkpoint, and returns the room that it replaces.
func (s *recordedRoom) restore(saved *room.Saved) (old *room.Room) {
	old, s.Room = s.Room, room.Restore(s.site, saved)
	s.host = s.join(protocol.Hello{Token: roomtest.Last[*protocol.Welcome](s.host).Token})
	return old
}

func TestAReplayFollowsItsRoomFromAFolderThroughTwoNodesAndTheStaleOneAddsNothing(t *testing.T) {
	url, data, dir := startPostgres(t).URL, t.TempDir(), t.TempDir()
	s := newRecordedRoom(dir, 1)
	s.seconds(10)
	saved := s.Save()
	s.seconds(3)
	whole := s.file()
	must.Get(0, os.WriteFile(s.path(), whole[:len(whole)-100], 0o600)) // killed in the middle of a write
	must.Get(0, must.Get(store.Open(t.Context(), store.Config{Dir: data})).Close())
	must.Get(store.Copy(t.Context(), data, url, replay.FilesIn(dir)))

	s.moveTo(t, openNode(t, store.Config{URL: url}), 1)
	s.restore(saved)
	s.seconds(10)
	saved, stale := s.Save(), &recordedRoom{replays: s.replays, id: s.id}
	s.seconds(1) // for the replay to reach the checkpoint
	s.moveTo(t, openNode(t, store.Config{URL: url}), 2)
	stale.Room = s.restore(saved)
	before := s.file()
	for range 4 {
		stale.seconds(1)
	}
	if after := s.file(); !bytes.Equal(after, before) {
		t.Errorf("the stale node took the replay from %d bytes to %d", len(before), len(after))
	}
	file := s.finish()
	if proof := verify(t, file); proof.Segments != 3 || proof.Steps < 30*60 || !bytes.Equal(stale.file(), file) || strings.Contains(s.log.String(), "replays") {
		t.Errorf("%+v, with the log:\n%s", proof, &s.log)
	}
}

func TestARoundThatEndsWhileTheDatabaseIsDownIsWrittenWholeAfterwards(t *testing.T) {
	server, s := startPostgres(t), newRecordedRoom(t.TempDir(), 1)
	node := openNode(t, store.Config{URL: server.URL})
	s.moveTo(t, node, 1)
	s.restore(s.Save())
	s.seconds(10)
	must.Get(0, server.Stop())
	s.playToEnd()
	if _, err := s.replays.Open(t.Context(), s.id); !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("opening gave %v", err)
	}
	must.Get(0, server.Start(t.Context()))
	proof := verify(t, s.finish())
	if log := s.log.String(); !strings.Contains(log, "written again") || strings.Count(log, "cannot be written") != 1 || proof.Segments != 1 || proof.Steps != 30*60 {
		t.Errorf("%+v, with the log:\n%s", proof, log)
	}
	if stats := s.replays.Stats(); stats != (replay.Stats{}) {
		t.Errorf("got %+v", stats)
	}
}

func TestPiecesThatAreSentAgainAreStoredOnceWhetherOrNotTheFirstTryWas(t *testing.T) {
	node := openNode(t, store.Config{URL: startPostgres(t).URL})
	first := []store.ReplayPiece{{Replay: "A", Head: []byte("head "), Data: []byte("one ")}, {Replay: "A", Data: []byte("two ")}}
	second := []store.ReplayPiece{{Replay: "A", Data: []byte("three")}}
	for i, try := range []struct {
		pieces []store.ReplayPiece
		again  bool
		size   int64
	}{{first, false, 13}, {first, true, 13}, {second, true, 18}, {second, true, 18}} {
		if sizes := must.Get(node.Replays.AppendReplays(t.Context(), try.pieces, try.again)); sizes[0] != try.size {
			t.Errorf("try %d: sizes %v", i, sizes)
		}
	}
	if got := string(must.Get(io.ReadAll(must.Get(node.Replays.OpenReplay(t.Context(), "A"))))); got != "head one two three" {
		t.Errorf("got %q", got)
	}
}

func TestTheOldestReplaysInADatabaseGoPastTheAgeOrTheSize(t *testing.T) {
	now := time.Unix(1e9, 0)
	written := now
	node := openNode(t, store.Config{URL: startPostgres(t).URL, Now: func() time.Time { return written }})
	for letter, hours := range map[string]int{"A": 1, "B": 2, "C": 3, "D": 30} {
		written = now.Add(time.Duration(-hours) * time.Hour)
		must.Get(node.Replays.AppendReplays(t.Context(), []store.ReplayPiece{{Replay: strings.Repeat(letter, 26), Head: []byte{1}, Data: make([]byte, 99)}}, false))
	}
	for _, c := range []struct {
		maxBytes int64
		want     string
	}{{1 << 40, "ABC"}, {0, "ABC"}, {250, "AB"}} {
		replays := replay.NewStore(replay.Config{Store: node, MaxAge: 24 * time.Hour, MaxBytes: c.maxBytes, Now: func() time.Time { return now }})
		replays.Sweep(t.Context())
		left := ""
		for letter := range strings.SplitSeq("ABCD", "") {
			if _, err := replays.Open(t.Context(), strings.Repeat(letter, 26)); !errors.Is(err, fs.ErrNotExist) {
				left += letter
			}
		}
		if left != c.want {
			t.Errorf("within %d bytes, %s are left", c.maxBytes, left)
		}
	}
}

func TestAnAddressPastItsShareLosesItsOwnReplaysFirstInADatabase(t *testing.T) {
	written := time.Unix(1e9, 0)
	node := openNode(t, store.Config{URL: startPostgres(t).URL, Now: func() time.Time { return written }})
	expectFairSweeps(t, replay.Config{Store: node}, func(id string, at time.Time) {
		written = at
		must.Get(node.Replays.AppendReplays(t.Context(), []store.ReplayPiece{{Replay: id, Head: []byte{1}, Data: make([]byte, 99)}}, false))
	})
}
