package checkpoint_test

import (
	"bytes"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// A machine is a database and a clock, which outlast the loops that run on it.
type machine struct {
	*engine.Engine
	t      testing.TB
	store  *store.Store
	writer *checkpoint.Writer
	now    time.Time
	log    bytes.Buffer
}

func newMachine(t testing.TB) *machine {
	m := &machine{t: t, now: time.Unix(1e9, 0)}
	var err error
	m.store, err = store.Open(t.Context(), store.Config{Dir: t.TempDir(), Now: func() time.Time { return m.now }})
	m.check(err)
	t.Cleanup(func() { m.check(m.store.Close()) })
	m.store.Outbox.Subscribe(map[string][]store.Topic{"receiver": {"round"}})
	m.boot()
	return m
}

func (m *machine) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// boot starts afresh from what is stored. With no stop before it, that is a start after kill -9.
func (m *machine) boot() {
	log := slog.New(slog.NewTextHandler(&m.log, nil))
	m.writer = checkpoint.NewWriter(m.store, log)
	rooms := room.DefaultOptions()
	rooms.SaveEnding = m.writer.SaveEnding
	m.Engine = engine.New(engine.Config{
		Rooms: matchmaker.Config{Checkpoints: m.writer, Options: rooms, Seed: uint64(m.now.UnixMilli()), Now: func() time.Time { return m.now }},
		Loop:  loop.Config{Log: log, Now: func() time.Time { return m.now }},
	})
	m.check(m.writer.Restore(m.t.Context(), m.Rooms))
	m.Loop.Tick()
}

func (m *machine) restartAfter(down time.Duration) {
	m.Loop.Stop()
	m.check(m.writer.Flush(m.t.Context()))
	m.now = m.now.Add(down)
	m.boot()
}

func (m *machine) tick() {
	m.now = m.now.Add(50 * time.Millisecond)
	m.Loop.Tick()
}

func (m *machine) seconds(n int) {
	for range n {
		for range 20 {
			m.tick()
		}
		m.check(m.writer.Flush(m.t.Context()))
	}
}

// ask runs a request, and the tick that serves it.
func (m *machine) ask(request func() error) error {
	done := make(chan error)
	go func() { done <- request() }()
	for m.Loop.Waiting() == 0 {
		runtime.Gosched()
	}
	m.tick()
	return <-done
}

func (m *machine) create(values map[string]string) (code string) {
	settings, err := options.Parse(values)
	m.check(err)
	m.check(m.ask(func() (err error) {
		code, err = m.Rooms.Create(m.t.Context(), settings, matchmaker.Opener{})
		return err
	}))
	return code
}

type guest struct {
	*roomtest.Conn
	hello protocol.Hello
}

func (m *machine) knock(hello protocol.Hello) (*guest, error) {
	g := &guest{&roomtest.Conn{}, hello}
	err := m.ask(func() error { return m.Rooms.Join(m.t.Context(), room.Visitor{Conn: g.Conn, Hello: hello}) })
	if err == nil {
		g.hello.Code, g.hello.Token = g.welcome().Code, g.welcome().Token
	}
	return g, err
}

func (m *machine) enter(hello protocol.Hello) *guest {
	m.t.Helper()
	g, err := m.knock(hello)
	m.check(err)
	return g
}

func (m *machine) types(g *guest, lines ...string) {
	for _, line := range lines {
		g.Post(&protocol.Say{Text: line})
		m.tick()
	}
}

func (g *guest) welcome() *protocol.Welcome { return roomtest.Last[*protocol.Welcome](g.Conn) }
func (g *guest) frame() *protocol.Frame     { return roomtest.Last[*protocol.Frame](g.Conn) }
func (g *guest) roster() *protocol.Roster   { return roomtest.Last[*protocol.Roster](g.Conn) }

// party is a locked team round with everything on, 40 s into the evening's second round.
func (m *machine) party() (host, friend *guest) {
	code := m.create(map[string]string{"password": "moonlight", "mode": "teams", "roundSeconds": "60", "moths": "wild", "weather": "wild"})
	hello := func(name string) protocol.Hello {
		return protocol.Hello{Name: name, Code: code, Password: "moonlight", Device: "device-of-" + name}
	}
	host, friend = m.enter(hello("Fern")), m.enter(hello("Moss"))
	m.enter(hello("Pest"))
	m.types(host, "/ban Pest", "/mute Moss", "/lock", "/start")
	m.seconds(15)
	m.types(host, "/end", "/start")
	m.seconds(43)
	return host, friend
}

// put stores checkpoints by code, as they are.
func (m *machine) put(rooms map[string][]byte) {
	for code, data := range rooms {
		_, err := m.store.Rooms.SaveRooms(m.t.Context(), map[lease.Lease][]byte{{Code: code}: data})
		m.check(err)
	}
}
