package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/selfsigned"
	"glimwick/shared/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// waitTimeout bounds every wait. Only a failing test uses it up.
const waitTimeout = 30 * time.Second

var (
	hello       = protocol.Encode(&protocol.Hello{Version: protocol.Version, Name: "Fern"})
	certificate = selfsigned.New()
	kicked      = &protocol.Goodbye{Reason: protocol.ReasonKicked, Text: "Out."}
)

type accepted struct {
	conn  *Conn
	hello *protocol.Hello
	err   error
}

// A rig is a hub behind a real HTTP server.
type rig struct {
	*testing.T
	hub      *Hub
	url      string
	tls      *tls.Config // the client's; nil for a plain server
	accepted chan accepted
}

// wrapped is a middleware's response writer: it can be unwrapped, but not hijacked.
type wrapped struct{ http.ResponseWriter }

func (w wrapped) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// onBothPaths runs a test on the tuned path, where this system has one, and on the library's: each plain, and under TLS.
func onBothPaths(t *testing.T, config Config, test func(*rig)) {
	plainAndTLS(t, func(t *testing.T, secure bool) { onEachPath(t, config, secure, test) })
}

func plainAndTLS(t *testing.T, test func(t *testing.T, secure bool)) {
	t.Run("plain", func(t *testing.T) { test(t, false) })
	t.Run("TLS", func(t *testing.T) { test(t, true) })
}

func onEachPath(t *testing.T, config Config, secure bool, test func(*rig)) {
	for name, libraryOnly := range map[string]bool{"tuned": false, "library": true} {
		config.LibraryOnly = libraryOnly
		t.Run(name, func(t *testing.T) { test(newRig(t, config, secure)) })
	}
}

// newRig polls every millisecond, as a very quick loop would.
func newRig(t *testing.T, config Config, secure bool) *rig {
	r := newUnpolledRig(t, config, secure)
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Millisecond) {
			r.hub.Poll()
		}
	}()
	return r
}

func newUnpolledRig(t *testing.T, config Config, secure bool) *rig {
	if config.CloseTimeout == 0 {
		config.CloseTimeout = waitTimeout
	}
	r := &rig{T: t, hub: NewHub(config), accepted: make(chan accepted, 16)}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		conn, hello, err := r.hub.Accept(wrapped{w}, request)
		r.accepted <- accepted{conn, hello, err}
	}))
	r.url = "http://" + server.Listener.Addr().String()
	if secure {
		r.url, r.tls = "https://"+server.Listener.Addr().String(), certificate.Client()
		server.Listener = NewHandshakes(func() {}).Listen(server.Listener, certificate.Server())
	}
	server.Start()
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), waitTimeout)
		defer cancel()
		if err := r.hub.Shutdown(ctx); err != nil {
			t.Error(err)
		}
		server.Close()
	})
	return r
}

func (r *rig) dial() *Peer {
	r.Helper()
	peer, err := Dialer{TLS: r.tls}.Dial(r.Context(), r.url, nil)
	must.Succeed(r, err)
	r.Cleanup(func() { SocketOf(peer.Conn).Close() })
	must.Succeed(r, peer.SetDeadline(time.Now().Add(waitTimeout)))
	return peer
}

func (r *rig) join() (*Peer, *Conn) {
	r.Helper()
	peer := r.dial()
	must.Succeed(r, peer.Send(hello))
	got := <-r.accepted
	must.Succeed(r, got.err)
	return peer, got.conn
}

func (r *rig) until(what string, holds func() bool) {
	r.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > waitTimeout {
			r.Fatalf("gave up waiting until %s", what)
		}
	}
}

// receive takes n messages, as the loop would.
func (r *rig) receive(c *Conn, n int) (messages []protocol.Message) {
	r.Helper()
	r.until("the messages have come", func() bool {
		var open bool
		messages, open = c.Receive(messages)
		if !open && len(messages) < n {
			r.Fatalf("closed after %d of %d messages: %v", len(messages), n, c.goodbye)
		}
		return len(messages) >= n
	})
	return messages
}

// stall fills the socket of a peer that does not read, and returns how many bytes that took.
func (r *rig) stall(c *Conn) (sent int) {
	for ; c.Backlog() < 512<<10; sent += 16 << 10 {
		c.Send(make([]byte, 16<<10))
		time.Sleep(time.Millisecond) // lets the writer keep up for as long as it can
	}
	return sent
}

// expectGoodbye reads to the end, which must be a goodbye and its close code. It returns the messages before those.
func (r *rig) expectGoodbye(peer *Peer, reason protocol.Reason, text string) (before []string) {
	r.Helper()
	data, err := peer.Receive()
	for ; err == nil; data, err = peer.Receive() {
		before = append(before, string(data))
	}
	closed, ok := errors.AsType[*CloseError](err)
	if !ok || closed.Code != protocol.CloseCodeBase+int(reason) || len(before) == 0 {
		r.Fatalf("after %d messages: %v; want a goodbye for %v", len(before), err, reason)
	}
	last, err := new(protocol.Reader).ReadServer([]byte(before[len(before)-1]), nil)
	must.Succeed(r, err)
	if got := last[0].(*protocol.Goodbye); got.Reason != reason || !strings.Contains(got.Text, text) {
		r.Errorf("goodbye is %v %q, want %v with %q", got.Reason, got.Text, reason, text)
	}
	r.expectCounted(reason.String())
	return before[:len(before)-1]
}

func (r *rig) expectCounted(reason string) {
	r.Helper()
	r.until("a disconnect is counted as "+reason, func() bool { return r.hub.Stats().Disconnects[reason] == 1 })
}
