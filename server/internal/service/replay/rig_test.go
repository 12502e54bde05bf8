package replay_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// fataler is what both testing.T and rapid.T can do.
type fataler interface {
	Helper()
	Fatal(...any)
}

// A recordedRoom is a room that is being recorded, and its host.
type recordedRoom struct {
	*room.Room
	site    room.Site
	replays *replay.Store
	dir     string
	host    *roomtest.Conn
	// id is the newest replay's, and revision the room's.
	id       string
	revision int64
	log      bytes.Buffer
}

// newRecordedRoom starts a 30 s round of four, with everything on, and any house rules.
func newRecordedRoom(dir string, seed uint64, rules ...string) *recordedRoom {
	return newRecordedRoomWith(replay.Config{Dir: dir}, seed, rules...)
}

func newRecordedRoomWith(config replay.Config, seed uint64, rules ...string) *recordedRoom {
	s := &recordedRoom{dir: config.Dir}
	log := slog.New(slog.NewTextHandler(&s.log, nil))
	config.Log, config.Now = log, func() time.Time { return time.Unix(1e9, 0) }
	s.replays = replay.NewStore(config)
	s.site = room.Site{Lease: lease.Lease{Code: "CDFHJK"}, Seed: seed, FirstStep: 1, Log: log, Counts: &match.Counts{}}
	if len(rules) > 0 {
		s.site.Options.Rulebook = must.Get(script.Open(script.Config{Inline: true, Now: func() time.Time { return time.Time{} }}))
	}
	s.site.Options.Record = func(id string, _ lease.Lease, _ string) match.Recorder {
		s.id = id
		return s.replays.Record(id, s.site.Code, s.revision)
	}
	s.Room = room.NewLobby(s.site, must.Get(options.Parse(map[string]string{
		"roundSeconds": "30", "bots": "4", "moths": "wild", "weather": "wild", "rules": strings.Join(rules, ","),
	})))
	s.host = s.join(protocol.Hello{Name: "Fern"})
	s.types("/start")
	return s
}

func (s *recordedRoom) join(hello protocol.Hello) *roomtest.Conn {
	c := &roomtest.Conn{}
	if s.Join(room.Visitor{Conn: c, Hello: hello}) != nil {
		return nil
	}
	s.ticks(1)
	return c
}

func (s *recordedRoom) types(line string) {
	s.host.Post(&protocol.Say{Text: line})
	s.ticks(1)
}

func (s *recordedRoom) ticks(n int) {
	for range n {
		s.Read()
		for range 3 {
			s.Step(false)
		}
		s.ConsultScripts()
		s.Broadcast(false)
	}
}

func (s *recordedRoom) seconds(n int) {
	s.ticks(20 * n)
	s.flush()
}

// flush leaves failures to the log, where the tests look for them.
func (s *recordedRoom) flush() { _ = s.replays.Flush(context.Background()) }

func (s *recordedRoom) playToEnd() {
	for phase := ""; phase != "results" && phase != "lobby"; phase = s.Summary().Phase {
		s.seconds(1)
	}
}

func (s *recordedRoom) finish() []byte {
	s.playToEnd()
	s.flush()
	return s.file()
}

func (s *recordedRoom) file() []byte {
	file := must.Get(s.replays.Open(context.Background(), s.id))
	defer file.Close()
	return must.Get(io.ReadAll(file))
}

func (s *recordedRoom) path() string { return filepath.Join(s.dir, s.id+".replay") }

func read(t fataler, file []byte) *replay.Replay {
	t.Helper()
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func verify(t fataler, file []byte) replay.Proof {
	t.Helper()
	r := read(t, file)
	proof, err := r.Verify()
	if err != nil || r.Damage != nil || !r.Finished() || r.Missing() != (replay.Missing{}) {
		t.Fatal("verified", proof, "with", err, "and damage", r.Damage, "finished", r.Finished(), "missing", r.Missing())
	}
	return proof
}

// watch plays a replay back to a client, and checks that its clock only goes forwards.
func watch(t fataler, r *replay.Replay) *roomtest.Conn {
	t.Helper()
	c := &roomtest.Conn{}
	c.Send(r.Playback())
	before := 0
	for _, f := range roomtest.All[*protocol.Frame](c) {
		if f.Step < before {
			t.Fatal("the playback goes back from step", before, "to", f.Step)
		}
		before = f.Step
	}
	return c
}

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".replay")
	if err != nil {
		t.Fatal(err)
	}
	return data
}
