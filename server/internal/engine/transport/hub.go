// Package transport carries protocol messages over WebSockets, and is the only package that knows of them.
//
// A Hub accepts connections, and the loop never waits for one. The WebSocket library does every handshake,
// and then one of two paths takes the socket. On the library's (library.go, outbox.go), one goroutine reads
// and one writes, and the loop touches only their two bounded queues. On the tuned path (tuned_linux.go,
// frames.go, poller_linux.go) the loop itself reads and writes, without blocking. Both carry TLS (tls.go).
package transport

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Config sets up a Hub. Every field may be left zero.
type Config struct {
	// Log gets a line for each connection that ends.
	Log *slog.Logger
	// Origins are the sites whose pages may connect, besides the host that the request names.
	// Each is a URL, or a host with its port if it has one.
	Origins []string
	// LibraryOnly turns the tuned path off, which otherwise has every connection on Linux.
	LibraryOnly bool

	// HelloTimeout is how long a new connection has to say hello: 10 s.
	HelloTimeout time.Duration
	// PingEvery is the most time from an answered ping to the next: 4 s.
	PingEvery time.Duration
	// SilenceTimeout is how long a peer may send nothing, or leave a ping unanswered: 14.5 s.
	SilenceTimeout time.Duration
	// CloseTimeout is how long a peer has to take what is queued and its goodbye: 3 s.
	CloseTimeout time.Duration

	// MessageRate is the messages a second that a client may keep up: 60, where a player sends 20.
	MessageRate int
	// MessageBurst is how many may come at once: 600, twice what the longest stall holds back.
	MessageBurst int
	// MaxBacklog is the bytes that may wait to be written to one client: protocol.MaxServerBytes.
	MaxBacklog int
}

func (c Config) withDefaults() Config {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	c.HelloTimeout = cmp.Or(c.HelloTimeout, 10*time.Second)
	c.PingEvery = cmp.Or(c.PingEvery, 4*time.Second)
	c.SilenceTimeout = cmp.Or(c.SilenceTimeout, 14500*time.Millisecond)
	c.CloseTimeout = cmp.Or(c.CloseTimeout, 3*time.Second)
	c.MessageRate = cmp.Or(c.MessageRate, 60)
	c.MessageBurst = cmp.Or(c.MessageBurst, 600)
	c.MaxBacklog = cmp.Or(c.MaxBacklog, protocol.MaxServerBytes)
	return c
}

// The ways for a connection to end with no goodbye. Stats counts them beside protocol.ReasonNames.
const (
	// EndClosed is a peer that sent a close frame, as a browser does when its tab is closed.
	EndClosed = "closed"
	// EndLost is a link that broke.
	EndLost = "lost"
)

// Stats counts what has passed through a Hub. Messages are WebSocket messages, and bytes are their payload.
type Stats struct {
	Open        int   `json:"open"`
	MessagesIn  int64 `json:"messagesIn"`
	MessagesOut int64 `json:"messagesOut"`
	BytesIn     int64 `json:"bytesIn"`
	BytesOut    int64 `json:"bytesOut"`
	// WriteSeconds is the time that Send has spent writing on the tuned path, which is part of the loop's broadcasts.
	WriteSeconds float64 `json:"writeSeconds"`
	// Disconnects has every reason from the start, so that the set of keys never changes.
	Disconnects map[string]int64 `json:"disconnects"`
}

// traffic counts one direction.
type traffic struct{ messages, bytes atomic.Int64 }

func (t *traffic) count(bytes int) {
	t.messages.Add(1)
	t.bytes.Add(int64(bytes))
}

// Hub accepts connections and keeps count of them. It is safe from any goroutine.
type Hub struct {
	config    Config
	started   time.Time
	poller    poller
	in, out   traffic
	writing   atomic.Int64              // a duration
	broadcast atomic.Pointer[broadcast] // the one that sends belong to, until the next Flush

	mu          sync.Mutex
	conns       map[*Conn]struct{}
	disconnects map[string]int64
	stopping    bool
}

// NewHub returns a hub with no connections.
func NewHub(config Config) *Hub {
	h := &Hub{
		config:      config.withDefaults(),
		started:     time.Now(),
		conns:       map[*Conn]struct{}{},
		disconnects: map[string]int64{EndClosed: 0, EndLost: 0},
	}
	for _, name := range protocol.ReasonNames {
		h.disconnects[name] = 0
	}
	h.broadcast.Store(newBroadcast())
	return h
}

// Poll reads each connection on the tuned path once, and leaves its messages for Receive. It is for
// a test that owns the clock, and must know that something has arrived before it ticks.
func (h *Hub) Poll() {
	h.mu.Lock()
	conns := slices.Collect(maps.Keys(h.conns))
	h.mu.Unlock()
	for _, c := range conns {
		c.socket.poll()
	}
}

// Open returns Stats().Open, without copying the rest.
func (h *Hub) Open() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.conns)
}

// Stats returns the counts so far. A connection is open until its socket has been released.
func (h *Hub) Stats() Stats {
	h.mu.Lock()
	defer h.mu.Unlock()
	return Stats{
		Open:         len(h.conns),
		MessagesIn:   h.in.messages.Load(),
		MessagesOut:  h.out.messages.Load(),
		BytesIn:      h.in.bytes.Load(),
		BytesOut:     h.out.bytes.Load(),
		WriteSeconds: time.Duration(h.writing.Load()).Seconds(),
		Disconnects:  maps.Clone(h.disconnects),
	}
}

var stopping = text.Msg("The server is stopping.").Goodbye(protocol.ReasonStopping)

// Shutdown says goodbye to whoever has had none, and waits until every connection is gone. When
// ctx ends first, it cuts the rest and says how many. An HTTP server's own Shutdown does not see them.
func (h *Hub) Shutdown(ctx context.Context) error {
	h.mu.Lock()
	h.stopping = true
	conns := slices.Collect(maps.Keys(h.conns))
	h.mu.Unlock()

	for _, c := range conns {
		c.Close(stopping)
	}
	cut := 0
	for _, c := range conns {
		select {
		case <-c.Done():
		case <-ctx.Done():
			wasOpen := c.socket.release()
			if wasOpen {
				cut++
			}
			<-c.Done()
		}
	}
	if cut > 0 {
		return fmt.Errorf("cut %d connections that had not taken their goodbye: %w", cut, ctx.Err())
	}
	return nil
}

// add reports whether the hub still takes connections.
func (h *Hub) add(c *Conn) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.conns[c] = struct{}{}
	return !h.stopping
}

func (h *Hub) remove(c *Conn, reason string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.conns, c)
	h.disconnects[reason]++
}
