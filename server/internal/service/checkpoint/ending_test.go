package checkpoint_test

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func (g *guest) results() *protocol.Results { return roomtest.Last[*protocol.Results](g.Conn) }

func (g *guest) warned() bool {
	return slices.ContainsFunc(roomtest.All[*protocol.Chat](g.Conn), func(c *protocol.Chat) bool { return strings.Contains(c.Text, "cannot save just now") })
}

// endRound has the host of a lobby end a round after 5 s of play. Nothing is written after that.
func (m *machine) endRound() (host *guest) {
	host = m.enter(protocol.Hello{Name: "Fern", Code: m.create(nil)})
	m.types(host, "/start")
	m.seconds(8)
	m.types(host, "/end")
	return host
}

func (m *machine) ticks(n int) {
	for range n {
		m.tick()
	}
}

func TestResultsAreShownOnlyOnceAKillWouldBringThemBack(t *testing.T) {
	m := newMachine(t)
	host := m.endRound()
	m.ticks(30)
	if host.results() != nil || host.frame().Phase != protocol.PhasePlay {
		t.Fatalf("before the write, the host has the phase %v and %+v", host.frame().Phase, host.results())
	}
	m.check(m.writer.Flush(t.Context()))
	m.tick()

	m.boot()
	back := m.enter(host.hello)
	m.seconds(12)
	if host.results() == nil || host.warned() || !reflect.DeepEqual(host.results(), back.results()) || back.frame().Phase != protocol.PhaseResults {
		t.Errorf("%+v came back as %+v, in the phase %v", host.results(), back.results(), back.frame().Phase)
	}
}

func TestACommandWaitsUntilTheResultsHaveBeenShown(t *testing.T) {
	m := newMachine(t)
	host := m.endRound()
	m.types(host, "/start")
	m.seconds(1)
	m.ticks(2)
	if host.results() == nil || host.frame().Phase != protocol.PhaseCountdown {
		t.Errorf("the host has the phase %v and %+v", host.frame().Phase, host.results())
	}
}

func TestPlayGoesOnWithAWarningWhenTheEndCannotBeWritten(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, wait := range map[string]func(*machine){
		"a write that fails": func(m *machine) { _ = m.writer.Flush(cancelled); m.tick() },
		"a write that hangs": func(m *machine) { m.ticks(41) },
	} {
		m := newMachine(t)
		host := m.endRound()
		wait(m)
		if host.results() == nil || !host.warned() {
			t.Errorf("after %s, the host has %+v, and was warned: %v", name, host.results(), host.warned())
		}
	}
}

func TestAFinishedResultIsStoredOnlyAfterItsRoundsEnd(t *testing.T) {
	m := newMachine(t)
	host := m.endRound()
	m.ticks(41)
	m.store.Results.BeforeFinished = m.writer.FlushEndings
	m.store.Results.Record(store.Entry{Key: store.KeyOf("Fern"), Result: store.Result{Round: "round", Finished: true}})
	stopped, stop := context.WithCancel(t.Context())
	stop()
	var receipts []store.Receipt
	m.store.Run(stopped, func(more []store.Receipt) { receipts = append(receipts, more...) })

	m.boot()
	back := m.enter(host.hello)
	if len(receipts) != 1 || receipts[0].Outcome != store.Saved || back.results() == nil || !reflect.DeepEqual(host.results(), back.results()) {
		t.Errorf("with %+v, %+v came back as %+v", receipts, host.results(), back.results())
	}
}

func TestANodeThatHasLostARoomNeverShowsItsOwnEnding(t *testing.T) {
	m := newMachine(t)
	stale := lease.Lease{Code: "CDFHJK", Revision: 1}
	m.check(m.store.Rooms.NewRoom(t.Context(), lease.Lease{Code: stale.Code, Revision: 2}))
	m.check(m.ask(func() error {
		_, err := m.Rooms.CreateAs(t.Context(), stale, options.Default(), matchmaker.Opener{})
		return err
	}))
	host := m.enter(protocol.Hello{Name: "Fern", Code: stale.Code})
	m.types(host, "/start")
	m.seconds(5)
	m.types(host, "/end")
	m.seconds(5)
	if host.results() != nil || host.frame().Phase != protocol.PhasePlay || !slices.Contains(m.writer.Refused(), stale) {
		t.Errorf("the host has the phase %v and %+v", host.frame().Phase, host.results())
	}
}
