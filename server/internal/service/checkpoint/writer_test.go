package checkpoint_test

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestARoundGoesOnAfterARestartFromTheSameStepWithTheSameScores(t *testing.T) {
	m := newMachine(t)
	host, friend := m.party()
	m.restartAfter(20 * time.Second)
	if host.Goodbye == nil || host.Goodbye.Reason != protocol.ReasonStopping {
		t.Errorf("the players were told %+v", host.Goodbye)
	}
	m.seconds(5)

	first := m.enter(friend.hello)
	m.seconds(2)
	if first.frame().Phase != protocol.PhasePaused {
		t.Fatalf("the round did not wait for the host: %v", first.frame().Phase)
	}
	back := m.enter(host.hello)
	m.tick()
	before, after := host.frame(), back.frame()
	if after.Phase != protocol.PhaseCountdown || after.Elapsed != before.Elapsed || len(before.Moths) == 0 || !reflect.DeepEqual(after.Moths, before.Moths) {
		t.Fatalf("before: %+v\nafter: %+v", before, after)
	}
	same := func(a, b protocol.Lantern) bool { a.Flags, b.Flags = 0, 0; return a == b }
	if !slices.EqualFunc(before.Lanterns, after.Lanterns, same) || !maps.Equal(host.Sparks, back.Sparks) {
		t.Errorf("lanterns or sparks changed: %+v, then %+v", before.Lanterns, after.Lanterns)
	}
	if !reflect.DeepEqual(host.roster(), back.roster()) || *host.welcome() != *back.welcome() {
		t.Errorf("the room changed: %+v, then %+v", host.roster(), back.roster())
	}
	m.seconds(1)
	if was, is := roomtest.Last[*protocol.Sync](host.Conn), roomtest.Last[*protocol.Sync](back.Conn); is.Teams[0] < was.Teams[0]-20 || was.Teams[0] <= 20 {
		t.Errorf("the teams had %v, and have %v", was.Teams, is.Teams)
	}
	m.seconds(25)
	if results := roomtest.Last[*protocol.Results](back.Conn); results == nil || results.Round != 2 {
		t.Errorf("the round ended with %+v", results)
	}
}

func TestARestoredRoundWaitsOnlyAWhileForThoseWhoDoNotReturn(t *testing.T) {
	m := newMachine(t)
	_, friend := m.party()
	m.restartAfter(0)
	m.restartAfter(0)
	back := m.enter(friend.hello)
	m.seconds(12)
	if back.frame().Phase != protocol.PhasePlay {
		t.Errorf("the phase is %v", back.frame().Phase)
	}
}

func TestARoundThatItsHostPausedStaysPaused(t *testing.T) {
	m := newMachine(t)
	host, friend := m.party()
	m.types(host, "/pause")
	m.restartAfter(0)
	m.enter(friend.hello)
	back := m.enter(host.hello)
	m.seconds(12)
	if back.frame().Phase != protocol.PhasePaused {
		t.Errorf("the phase is %v", back.frame().Phase)
	}
}

func TestAfterAKillARoomReturnsAtMostTenSecondsOld(t *testing.T) {
	m := newMachine(t)
	g := m.enter(protocol.Hello{Name: "Fern"})
	for wait := 2; wait < 30; wait += 3 {
		m.seconds(wait)
		played := g.frame().Elapsed
		m.boot()
		g = m.enter(g.hello)
		if lost := played - g.frame().Elapsed; lost < 0 || lost > 9*60 || len(g.roster().Members) != 6 || g.roster().Hosted {
			t.Fatalf("after %d s, %d steps were lost: %+v", wait, lost, g.roster())
		}
	}
}

func TestAResultIsCheckpointedAtOnceAndTalliedOnce(t *testing.T) {
	m := newMachine(t)
	host, _ := m.party()
	m.types(host, "/end")
	m.seconds(1)
	m.tick()
	m.boot()
	back := m.enter(host.hello)
	m.seconds(2)
	was, is := roomtest.Last[*protocol.Results](host.Conn), roomtest.Last[*protocol.Results](back.Conn)
	if !reflect.DeepEqual(was, is) || back.roster().Members[0].Total != host.roster().Members[0].Total {
		t.Errorf("%+v came back as %+v", was, is)
	}
}

func TestADormantLobbySurvivesARestartAndStillExpires(t *testing.T) {
	m := newMachine(t)
	host, friend := m.party()
	m.types(friend, "/leave")
	m.types(host, "/leave")
	gone := m.enter(protocol.Hello{Name: "Passer-by"})
	m.types(gone, "/leave")
	m.seconds(3)
	m.restartAfter(23 * time.Hour)

	reason := func(hello protocol.Hello) protocol.Reason {
		_, err := m.knock(hello)
		return refusal.Of(err).Reason
	}
	pest := protocol.Hello{Name: "Pest", Code: host.hello.Code, Device: "device-of-Pest"}
	if s := m.Stats(); s.Rooms != 0 || s.DormantRooms != 1 || reason(pest) != protocol.ReasonBanned {
		t.Fatalf("restored %+v", s.Census)
	}
	for range 3601 {
		m.now = m.now.Add(time.Second)
		m.Loop.Tick()
	}
	m.seconds(1)
	if stored, _ := m.store.Rooms.SavedRooms(t.Context()); reason(pest) != protocol.ReasonNoSuchRoom || len(stored) != 0 {
		t.Errorf("%d rooms are still stored after 24 hours", len(stored))
	}
}

func TestWhatCannotBeRestoredIsSetAsideAndTheRestLoad(t *testing.T) {
	m := newMachine(t)
	good := fixture(t)
	flipped := slices.Clone(good)
	flipped[len(flipped)/2] ^= 1
	m.put(map[string][]byte{"TOOOLD": good})
	m.now = m.now.Add(25 * time.Hour)
	m.put(map[string][]byte{
		"WHOLE": good, "CUT": good[:len(good)-3], "FLIP": flipped, "EMPTY": {}, "NEWER": append([]byte{checkpoint.Version + 1}, good[1:]...),
	})
	m.boot()

	for _, line := range []string{`TOOOLD reason="it was saved 25h`, `CUT reason="it is damaged`, `FLIP reason="it is damaged`, `EMPTY reason="it is damaged`, `NEWER reason="a newer Glimwick saved it: its format is version 3`} {
		if !strings.Contains(m.log.String(), `"a saved room was set aside" room=`+line) {
			t.Errorf("no line with %s in:\n%s", line, &m.log)
		}
	}
	if stored, _ := m.store.Rooms.SavedRooms(t.Context()); m.Stats().Rooms != 1 || len(stored) != 1 {
		t.Errorf("%d rooms are open, and %d stored", m.Stats().Rooms, len(stored))
	}
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	m := newMachine(t)
	code := m.create(nil)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if m.writer.Flush(cancelled) == nil {
		t.Fatal("the write should have failed")
	}
	m.check(m.writer.Flush(t.Context()))
	m.boot()
	m.enter(protocol.Hello{Name: "Fern", Code: code})
}
