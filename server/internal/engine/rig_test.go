package engine_test

import (
	"bytes"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is a loop on a fake clock, which moves only when a test moves it.
type rig struct {
	*engine.Engine
	t        testing.TB
	now, due time.Time
	log      bytes.Buffer
}

func newRig(t testing.TB, config engine.Config) *rig {
	r := &rig{t: t, now: time.Unix(1e9, 0)}
	config.Loop.Now, config.Rooms.Seed, config.Loop.Log = func() time.Time { return r.now }, 1, slog.New(slog.NewTextHandler(&r.log, nil))
	config.Rooms.Log = config.Loop.Log
	r.Engine = engine.New(config)
	r.due = r.Loop.Tick() // starts the schedule, and owes no step
	return r
}

func (r *rig) tickLate(by time.Duration) {
	r.now = r.due.Add(by)
	r.due = r.Loop.Tick()
}

func (r *rig) tick() { r.tickLate(0) }

func (r *rig) run(d time.Duration) {
	for end := r.due.Add(d); r.due.Before(end); {
		r.tick()
	}
}

// skip lets a long time pass in few ticks, each as late as can be caught up.
func (r *rig) skip(d time.Duration) {
	for range d / time.Second {
		r.tickLate(950 * time.Millisecond)
	}
}

// ask makes requests together, and runs the one tick that serves them.
func (r *rig) ask(requests ...func()) {
	done := make(chan struct{})
	for i, request := range requests {
		go func() { request(); done <- struct{}{} }()
		for r.Loop.Waiting() <= i {
			runtime.Gosched()
		}
	}
	r.tick()
	for range requests {
		<-done
	}
}

func (r *rig) create(values map[string]string) (code string) {
	settings, err := options.Parse(values)
	if err == nil {
		r.ask(func() { code, err = r.Rooms.Create(r.t.Context(), settings, matchmaker.Opener{}) })
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return code
}

func (r *rig) tryJoin(hello protocol.Hello) (c *roomtest.Conn, err error) {
	c, hello.Name = &roomtest.Conn{}, "Fern"
	r.ask(func() { err = r.Rooms.Join(r.t.Context(), room.Visitor{Conn: c, Hello: hello}) })
	return c, err
}

func (r *rig) join(code string) *roomtest.Conn {
	r.t.Helper()
	c, err := r.tryJoin(protocol.Hello{Code: code})
	if err != nil {
		r.t.Fatal(err)
	}
	return c
}

func (r *rig) refuses(hello protocol.Hello, want protocol.Reason) {
	r.t.Helper()
	_, err := r.tryJoin(hello)
	if got := refusal.Of(err); got == nil || got.Reason != want {
		r.t.Fatalf("%+v got %v, want a refusal for %v", hello, err, want)
	}
}

func codeOf(c *roomtest.Conn) string { return roomtest.Last[*protocol.Welcome](c).Code }

func stepOf(c *roomtest.Conn) int { return roomtest.Last[*protocol.Frame](c).Step }
