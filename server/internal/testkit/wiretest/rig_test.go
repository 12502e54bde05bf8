package wiretest

import (
	"context"
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	// timeout bounds every wait. Only a failing test uses it up.
	timeout      = 60 * time.Second
	second       = motion.StepsPerSecond
	stepsPerTick = second / loop.DefaultTickRate
)

// A rig is a whole server whose loop the test ticks.
type rig struct {
	*testing.T
	server *app.App
	site   client.Server
	now    atomic.Int64
	// players read each tick's message before the next tick.
	players []*client.Player
}

// newRig gives the sockets' own timers, which run on real time, more of it than a test takes.
func newRig(t *testing.T, sockets transport.Config) *rig {
	r := &rig{T: t}
	if sockets.SilenceTimeout == 0 {
		sockets.SilenceTimeout = time.Hour
	}
	sockets.CloseTimeout, sockets.HelloTimeout = timeout, timeout
	var err error
	r.server, err = app.New(app.Config{
		Socket: sockets,
		Store:  httpdtest.OpenStore(t, store.Config{}),
		Engine: engine.Config{Rooms: matchmaker.Config{Seed: 1, Options: room.DefaultOptions()}, Loop: loop.Config{Now: func() time.Time { return time.Unix(0, r.now.Load()) }}},
	})
	must.Succeed(r, err)
	web := httptest.NewServer(r.server.Web.Echo)
	r.site.URL = web.URL
	t.Cleanup(func() {
		// Run says the goodbyes, and fails any request that is still waiting.
		stopped, stop := context.WithCancel(context.Background())
		stop()
		r.server.Engine.Loop.Run(stopped)
		_ = r.server.Hub.Shutdown(stopped) // it cuts whoever is left
		web.Close()
	})
	r.server.Engine.Loop.Tick()
	return r
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(200 * time.Microsecond) {
		if time.Since(start) > timeout {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// tick runs one tick that owes the given steps, and has each player read its message.
func (r *rig) tick(steps int) {
	r.Helper()
	r.now.Add(int64(time.Duration(steps) * time.Second / second))
	r.server.Engine.Loop.Tick()
	for _, p := range r.players {
		must.Succeed(r, p.Read())
	}
}

// send returns once the server has read all the WebSocket messages that write sends, of which there are n.
func (r *rig) send(n int, write func()) {
	r.Helper()
	want := r.server.Hub.Stats().MessagesIn + int64(n)
	write()
	until(r.T, "the server has read what was sent", func() bool {
		r.server.Hub.Poll()
		return r.server.Hub.Stats().MessagesIn >= want
	})
}

// pass ticks on, with every player echoing its frames and sending no input.
func (r *rig) pass(ticks, steps int) {
	r.Helper()
	for range ticks {
		r.send(len(r.players), func() {
			for _, p := range r.players {
				must.Succeed(r, p.SendInputs(0))
			}
		})
		r.tick(steps)
	}
}

func (r *rig) passUntil(what string, holds func() bool) {
	r.Helper()
	for start := time.Now(); !holds(); r.pass(1, stepsPerTick) {
		if time.Since(start) > timeout {
			r.Fatalf("gave up ticking until %s", what)
		}
	}
}

// serve makes n requests side by side, and runs the one tick that serves them all.
func (r *rig) serve(n int, request func(i int) error) error {
	r.Helper()
	results := make(chan error, n)
	for i := range n {
		go func() { results <- request(i) }()
	}
	until(r.T, "the requests have reached the loop", func() bool { return r.server.Engine.Loop.Waiting()+len(results) == n })
	r.pass(1, stepsPerTick)
	errs := make([]error, n)
	for i := range errs {
		errs[i] = <-results
	}
	return errors.Join(errs...)
}

// create opens a lobby with nothing in it that moves a lantern but the lantern's own inputs.
func (r *rig) create(seats, bots int) (code string) {
	r.Helper()
	must.Succeed(r, r.serve(1, func(int) (err error) {
		code, err = r.site.CreateRoom(r.Context(), map[string]any{"seats": seats, "bots": bots, "moths": "off", "weather": "off"})
		return err
	}))
	return code
}

// tryJoin lets n players join in one tick.
func (r *rig) tryJoin(n int, hello protocol.Hello) ([]*client.Player, error) {
	r.Helper()
	hello.Name = "Fern"
	players := make([]*client.Player, n)
	err := r.serve(n, func(i int) (err error) {
		players[i], err = r.site.Join(r.Context(), hello)
		return err
	})
	players = slices.DeleteFunc(players, func(p *client.Player) bool { return p == nil })
	for _, p := range players {
		must.Succeed(r, p.Peer.SetDeadline(time.Now().Add(timeout)))
		r.Cleanup(func() { p.Peer.Close() })
	}
	r.players = append(r.players, players...)
	return players, err
}

func (r *rig) joinMany(n int, hello protocol.Hello) []*client.Player {
	r.Helper()
	players, err := r.tryJoin(n, hello)
	must.Succeed(r, err)
	return players
}

func (r *rig) join(hello protocol.Hello) *client.Player {
	r.Helper()
	return r.joinMany(1, hello)[0]
}

// ignore takes a player out of the rig's hands: it no longer reads or echoes unless the test makes it.
func (r *rig) ignore(p *client.Player) {
	r.players = slices.DeleteFunc(r.players, func(other *client.Player) bool { return other == p })
}

func (r *rig) start(host *client.Player) {
	r.Helper()
	r.send(1, func() { must.Succeed(r, host.Command("start", 0, "")) })
	r.passUntil("the round is in play", func() bool { return host.Frame.Phase == protocol.PhasePlay })
}

// expectGoodbye reads to the end, which must be a goodbye and its close code.
func expectGoodbye(t *testing.T, p *client.Player, reason protocol.Reason, text string) {
	t.Helper()
	err := p.Read()
	for err == nil {
		err = p.Read()
	}
	if goodbye, ok := errors.AsType[*client.GoodbyeError](err); !ok || goodbye.Reason != reason || !strings.Contains(goodbye.Text, text) {
		t.Fatalf("got %v, want a goodbye for %v with %q", err, reason, text)
	}
	err = p.Read()
	if closed, ok := errors.AsType[*transport.CloseError](err); !ok || closed.Code != protocol.CloseCodeBase+int(reason) {
		t.Fatalf("after the goodbye came %v", err)
	}
}

// seatOf returns what one player's roster says of another.
func seatOf(other, in *client.Player) protocol.Member {
	for _, m := range in.Roster.Members {
		if m.ID == other.Welcome.You {
			return m
		}
	}
	return protocol.Member{}
}
