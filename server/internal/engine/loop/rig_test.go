package loop_test

import (
	"bytes"
	"errors"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is a loop on a fake clock, which moves only when a test moves it.
type rig struct {
	*loop.Loop
	t        testing.TB
	now, due time.Time
	log      bytes.Buffer
}

func newRig(t testing.TB, config loop.Config) *rig {
	r := &rig{t: t, now: time.Unix(1e9, 0)}
	config.Now, config.Seed, config.Log = func() time.Time { return r.now }, 1, slog.New(slog.NewTextHandler(&r.log, nil))
	r.Loop = loop.New(config)
	r.due = r.Tick() // starts the schedule, and owes no step
	return r
}

func (r *rig) tickLate(by time.Duration) {
	r.now = r.due.Add(by)
	r.due = r.Tick()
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
		for r.Waiting() <= i {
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
		r.ask(func() { code, err = r.Create(r.t.Context(), settings, loop.Opener{}) })
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return code
}

func (r *rig) knock(hello protocol.Hello) (c *roomtest.Conn, err error) {
	c, hello.Name = &roomtest.Conn{}, "Fern"
	r.ask(func() { err = r.Join(r.t.Context(), room.Visitor{Conn: c, Hello: hello}) })
	return c, err
}

func (r *rig) join(code string) *roomtest.Conn {
	r.t.Helper()
	c, err := r.knock(protocol.Hello{Code: code})
	if err != nil {
		r.t.Fatal(err)
	}
	return c
}

func (r *rig) refuses(hello protocol.Hello, want protocol.Reason) {
	r.t.Helper()
	_, err := r.knock(hello)
	if got, ok := errors.AsType[*protocol.Goodbye](err); !ok || got.Reason != want {
		r.t.Fatalf("%+v got %v, want a refusal for %v", hello, err, want)
	}
}

func codeOf(c *roomtest.Conn) string { return roomtest.Last[*protocol.Welcome](c).Code }

func stepOf(c *roomtest.Conn) int { return roomtest.Last[*protocol.Frame](c).Step }
