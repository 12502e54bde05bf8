package replay_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/race"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestPlaybackShowsWhatThePlayersSawAndNoChat(t *testing.T) {
	s := newRecordedRoom(t.TempDir(), 1)
	s.join(protocol.Hello{Name: "Onlooker", Watch: true})
	s.seconds(5)
	s.types("a private word")
	r := read(t, s.finish())
	playback := watch(t, r)

	live := map[int]*protocol.Frame{}
	for _, f := range roomtest.All[*protocol.Frame](s.host) {
		live[f.Elapsed] = f
	}
	// The full playback has hidden lanterns as they were, which the shared frames did not.
	spectator := &roomtest.Conn{}
	spectator.Send(r.SpectatorsPlayback())
	frames := roomtest.All[*protocol.Frame](spectator)
	for _, f := range frames[1 : len(frames)-1] {
		want := live[f.Elapsed]
		same := func(a, b protocol.Lantern) bool { b.Flags &^= protocol.FlagStandIn; return a == b }
		if !slices.EqualFunc(f.Lanterns, want.Lanterns, same) || !slices.Equal(f.Moths, want.Moths) || !slices.Equal(f.Events, want.Events) {
			t.Fatalf("at step %d the playback has %+v, and the round had %+v", f.Elapsed, f, want)
		}
	}
	results := roomtest.Last[*protocol.Results](s.host)
	if len(frames) != 601 || !maps.Equal(playback.Sparks, s.host.Sparks) || results.Replay != s.id || !reflect.DeepEqual(results, roomtest.Last[*protocol.Results](playback)) {
		t.Errorf("%d frames, ending in %+v", len(frames), roomtest.Last[*protocol.Results](playback))
	}
	if header := r.Header(); header.Seed != 1 || header.Settings.RoundSeconds != 30 || !roomtest.Last[*protocol.Film](playback).Simulated {
		t.Errorf("the header is %+v", header)
	}
	for _, private := range []string{"private word", "Onlooker", "CDFHJK"} {
		if bytes.Contains(r.Playback(), []byte(private)) {
			t.Errorf("the playback has %q in it", private)
		}
	}
}

var houseRules = []string{"gold-rush", "hot-potato", "moth-siege"}

func TestARoundWithHouseRulesReplaysWithoutThem(t *testing.T) {
	s := newRecordedRoom(t.TempDir(), 1, houseRules...)
	r := read(t, s.finish())
	if _, err := r.Verify(); err != nil {
		t.Fatal(err)
	}
	playback := watch(t, r)
	besieged := slices.ContainsFunc(roomtest.All[*protocol.Frame](playback), func(f *protocol.Frame) bool {
		return len(f.Moths) > 0 && f.Elapsed < 8*motion.StepsPerSecond // before any nest is awake
	})
	if panels := roomtest.Last[*protocol.Board](s.host).Panels; !besieged || len(panels) != len(houseRules) {
		t.Errorf("the playback has the siege: %v; and %d rules lasted", besieged, len(panels))
	}
	shown, live := roomtest.All[*protocol.Board](playback), roomtest.All[*protocol.Board](s.host)
	same := func(a, b protocol.Panel) bool {
		return a.Status == b.Status && reflect.DeepEqual(a.Signs, b.Signs) && slices.Equal(a.StatusParts, b.StatusParts) && a.Own == ""
	}
	// A board may change after the playback's last frame, or after the last broadcast of play.
	wasLive := func(b *protocol.Board) bool {
		return slices.ContainsFunc(live[len(live)-2:], func(l *protocol.Board) bool { return slices.EqualFunc(b.Panels, l.Panels, same) })
	}
	if len(shown) < 10 || !slices.ContainsFunc(shown[len(shown)-2:], wasLive) {
		t.Errorf("of the playback's %d boards, the last are not the round's %+v", len(shown), live[len(live)-1])
	}
}

func TestEachBuiltInModeReplaysToTheSameResults(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	for _, id := range []string{"capture-the-flame", "king-of-the-beacon", "last-light", "moth-siege", "snuffers"} {
		s := newRecordedRoom(t.TempDir(), 1, id)
		s.seconds(12)
		guest := s.join(protocol.Hello{Name: "Moss"})
		s.types("/pause")
		s.types("/resume")
		s.seconds(5)
		guest.Post(&protocol.Command{Verb: "leave"})
		file := s.finish()
		verify(t, file)
		playback, results := watch(t, read(t, file)), roomtest.Last[*protocol.Results](s.host)
		if got := roomtest.Last[*protocol.Results](playback); results.Game.ID != id || !reflect.DeepEqual(got, results) {
			t.Errorf("%s ended in %+v, and its replay in %+v", id, results, got)
		}
		if panels := roomtest.Last[*protocol.Board](playback).Panels; len(panels) != 1 || len(panels[0].Meters) == 0 {
			t.Errorf("the replay of %s shows %+v", id, panels)
		}
	}
}

func TestRandomRoundsReplayToTheSameHashes(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		s := newRecordedRoom(dir, rapid.Uint64().Draw(t, "seed"), rapid.SliceOfN(rapid.SampledFrom(houseRules), 0, len(houseRules)).Draw(t, "rules")...)
		s.seconds(4)
		guests := []*roomtest.Conn{s.join(protocol.Hello{Name: "Moss"})}
		anybody := func() *roomtest.Conn { return rapid.SampledFrom(guests).Draw(t, "guest") }
		enter := func(hello protocol.Hello) {
			if c := s.join(hello); c != nil && len(c.Got) > 0 {
				guests = append(guests, c)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"join":  func(*rapid.T) { enter(protocol.Hello{Name: "Moss"}) },
			"drop":  func(*rapid.T) { anybody().Dropped = true },
			"leave": func(*rapid.T) { anybody().Post(&protocol.Command{Verb: "leave"}) },
			"resume": func(*rapid.T) {
				enter(protocol.Hello{Name: "Moss", Token: roomtest.Last[*protocol.Welcome](anybody()).Token})
			},
			"host": func(t *rapid.T) {
				s.types(rapid.SampledFrom([]string{"/pause", "/resume", "/resume", "/weather storm", "/weather wind", "/set bots 7"}).Draw(t, "line"))
			},
			"input": func(t *rapid.T) {
				direction := rapid.IntRange(0, motion.Directions-1)
				in := motion.Input{
					Buttons: motion.Buttons(rapid.IntRange(0, 15).Draw(t, "buttons")), Lag: rapid.IntRange(0, 127).Draw(t, "lag"),
					Heading: direction.Draw(t, "heading"), Aim: direction.Draw(t, "aim"),
				}
				first := s.Details().Step + rapid.IntRange(-40, 10).Draw(t, "earliness")
				anybody().Post(&protocol.Inputs{First: first, Inputs: slices.Repeat([]motion.Input{in}, 45)})
			},
			"": func(t *rapid.T) { s.ticks(rapid.IntRange(1, 12).Draw(t, "ticks")) },
		})
		s.types("/end")
		if file := s.finish(); verify(t, file).Hashes == 0 {
			t.Fatal("no hash was checked")
		}
	})
}

func TestARestoredRoomGoesOnInANewSegmentCutAtItsCheckpoint(t *testing.T) {
	s := newRecordedRoom(t.TempDir(), 1)
	token := roomtest.Last[*protocol.Welcome](s.host).Token
	s.seconds(13)
	checkpoint := s.Save()
	s.seconds(6)
	// The kill comes in the middle of a write.
	whole := must.Get(os.ReadFile(s.path()))
	if err := os.WriteFile(s.path(), whole[:len(whole)-100], 0o600); err != nil {
		t.Fatal(err)
	}

	id := s.id
	s.Room = room.Restore(s.site, checkpoint)
	s.host = s.join(protocol.Hello{Token: token})
	file := s.finish()
	playback := watch(t, read(t, file))
	frames := len(roomtest.All[*protocol.Frame](playback))
	if proof := verify(t, file); s.id != id || proof.Segments != 2 || proof.Steps <= 30*60 || frames < 600 || frames > 602 {
		t.Errorf("%+v, and %d frames", proof, frames)
	}
	if !maps.Equal(playback.Sparks, s.host.Sparks) {
		t.Error("the playback ends with other sparks than the round did")
	}
}

func TestARestoredRoundThatIsEndedBeforeItGoesOnHasAWholeReplay(t *testing.T) {
	s := newRecordedRoom(t.TempDir(), 1)
	token := roomtest.Last[*protocol.Welcome](s.host).Token
	s.seconds(6)
	checkpoint := s.Save()
	s.seconds(2)
	s.Room = room.Restore(s.site, checkpoint)
	s.host = s.join(protocol.Hello{Token: token})
	s.types("/end")
	file := s.finish()
	verify(t, file)
	if roomtest.Last[*protocol.Results](watch(t, read(t, file))) == nil {
		t.Error("its playback has no results")
	}
}

func TestTheOldestReplaysGoPastTheAgeOrTheSize(t *testing.T) {
	dir, now := t.TempDir(), time.Unix(1e9, 0)
	for name, hours := range map[string]int{"a.replay": 1, "b.replay": 2, "c.replay": 3, "d.replay": 30, "notes.txt": 99} {
		at := now.Add(time.Duration(-hours) * time.Hour)
		must.Get(0, os.WriteFile(filepath.Join(dir, name), make([]byte, 100), 0o600))
		must.Get(0, os.Chtimes(filepath.Join(dir, name), at, at))
	}
	for _, c := range []struct {
		maxBytes int64
		want     string
	}{{1000, "a.replay b.replay c.replay notes.txt"}, {0, "a.replay b.replay c.replay notes.txt"}, {250, "a.replay b.replay notes.txt"}} {
		replay.NewStore(replay.Config{Dir: dir, MaxAge: 24 * time.Hour, MaxBytes: c.maxBytes, Now: func() time.Time { return now }}).Sweep(t.Context())
		var left []string
		for _, entry := range must.Get(os.ReadDir(dir)) {
			left = append(left, entry.Name())
		}
		if got := strings.Join(left, " "); got != c.want {
			t.Errorf("within %d bytes, %s are left", c.maxBytes, got)
		}
	}
}
