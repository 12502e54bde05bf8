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
	"glimwick/server/internal/scoresheet"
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
	if sheets, deliveries := m.stored(host); len(sheets) > 0 || deliveries > 0 {
		t.Errorf("it has stored %+v and %d webhooks", sheets, deliveries)
	}
}

// stored returns the sheets of a guest's room, and how many webhooks wait.
func (m *machine) stored(g *guest) ([]scoresheet.Sheet, int) {
	sheets, err := m.store.Sheets.OfRoom(m.t.Context(), g.hello.Code)
	m.check(err)
	deliveries, err := m.store.Outbox.Backlog(m.t.Context(), "receiver")
	m.check(err)
	return sheets, deliveries
}

func TestARoundHasOneSheetAndOneWebhookWhereverTheKillFalls(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, beforeKill := range map[string]func(*machine){
		"before the write":     func(*machine) {},
		"after the write":      func(m *machine) { m.check(m.writer.Flush(t.Context())) },
		"after a failed write": func(m *machine) { _ = m.writer.Flush(cancelled) },
		"after a second write": func(m *machine) { _ = m.writer.Flush(cancelled); m.seconds(10) },
	} {
		m := newMachine(t)
		host := m.endRound()
		m.ticks(2)
		beforeKill(m)
		m.boot()
		back := m.enter(host.hello)
		if back.results() == nil {
			m.seconds(1)
			m.types(back, "/end")
		}
		m.seconds(10)
		results := back.results()
		sheets, deliveries := m.stored(back)
		if len(sheets) != 1 || deliveries != 1 || sheets[0].ID != results.ID || len(sheets[0].Standings) != len(results.Standings) {
			t.Fatalf("with a kill %s, %+v has %d webhooks and the sheets %+v", name, results, deliveries, sheets)
		}
		for i, want := range results.Standings {
			if got := sheets[0].Standings[i]; got.Name != want.Name || got.Place != want.Place || got.Score != want.Score || got.Bot != want.Bot {
				t.Errorf("with a kill %s, %+v is stored as %+v", name, want, got)
			}
		}
	}
}

func TestARoundThatIsCalledOffHasNoSheet(t *testing.T) {
	m := newMachine(t)
	host := m.enter(protocol.Hello{Name: "Fern", Code: m.create(nil)})
	m.types(host, "/start", "/end")
	m.seconds(2)
	if sheets, deliveries := m.stored(host); host.results().ID != "" || len(sheets) > 0 || deliveries > 0 {
		t.Errorf("%+v has %d webhooks and the sheets %+v", host.results(), deliveries, sheets)
	}
}
