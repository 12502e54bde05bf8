package transport

import (
	"context"
	"log/slog"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/engine/prefetch"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A socket is one of the two paths under a Conn: a tunedSocket or a librarySocket. It passes what it
// reads to the Conn's handleMessage, and calls released once, at the very end.
type socket interface {
	// prefetch asks for the memory that poll and send will touch.
	prefetch()
	// poll reads what has arrived, if no goroutine does. It never waits.
	poll()
	// send writes or queues the message in buffer[maxHeader:], and may put a header before it. It needs the Conn's mu, and never waits.
	send(buffer []byte)
	// ping runs on the Conn's ping timer.
	ping()
	// beginClose is called once, with the Conn's mu, when the connection has ended. The socket writes what
	// is queued and any goodbye, and is released when the peer has closed too, or after the timeout.
	beginClose(timeout time.Duration)
	// release cuts that wait short.
	release() (wasOpen bool)
}

// Conn is one client's connection. Its methods are safe from any goroutine, and never wait for the network.
//
// The fields that a tick touches come first and are not pointers, which saves cache misses.
type Conn struct {
	hub    *Hub
	socket socket
	opened time.Time

	backlog  atomic.Int64 // bytes queued or being written
	heardAt  atomic.Int64 // when the last message or pong came, as a duration since opened
	pingedAt atomic.Int64 // when the oldest unanswered ping was due, likewise; 0 for none

	mu         sync.Mutex
	greeted    bool   // the hello has come; written by the reader alone
	ended      string // the reason to count; empty while open
	inbox      inbox
	inboxSpace sync.Cond // the library's reader waits here while the inbox is full

	// These belong to whoever is reading the socket, and are not under mu.
	byteLimit, messageLimit limit
	decoder                 decoder

	pingTimer, silenceTimer *time.Timer
	roundTrip               atomic.Int64
	address                 net.Addr
	goodbye                 *protocol.Goodbye    // set with ended and never again; nil when there is nobody to tell
	hello                   chan *protocol.Hello // gets one hello at most, and is closed when the connection ends
	done                    context.Context
	finish                  context.CancelFunc
}

// scratchBytes is the most that one tick reads from a connection: all that a player sends in the longest stall.
const scratchBytes = 16 << 10

// scratch is the buffer for one read or write. All connections share it, so that it stays in the cache.
var scratch = sync.Pool{New: func() any { return new([scratchBytes]byte) }}

// open makes the Conn for a socket that has had its handshake, and moves it to the tuned path if it can.
func (h *Hub) open(upgraded *librarySocket) *Conn {
	c := &Conn{
		hub: h, opened: time.Now(), address: upgraded.RemoteAddr(), hello: make(chan *protocol.Hello, 1),
		byteLimit:    newLimit(byteRate, byteBurst),
		messageLimit: newLimit(h.config.MessageRate, h.config.MessageBurst),
	}
	c.done, c.finish = context.WithCancel(context.Background())
	c.inboxSpace.L = &c.mu
	c.inbox.init()
	c.decoder.batch = c.decoder.single[:0]
	// The timers start only when the fields that their functions use are set.
	c.pingTimer = time.AfterFunc(math.MaxInt64, func() { c.socket.ping() })
	c.silenceTimer = time.AfterFunc(math.MaxInt64, c.checkSilence)

	c.mu.Lock()
	if !h.config.LibraryOnly {
		c.socket = h.poller.adopt(c, upgraded.Conn, upgraded.early)
	}
	tuned := c.socket != nil
	if !tuned {
		c.socket = upgraded
		upgraded.start(c)
	}
	c.pingTimer.Reset(0)
	c.silenceTimer.Reset(h.config.SilenceTimeout)
	admitted := h.add(c)
	c.mu.Unlock()

	if tuned {
		// The tuned socket has its own descriptor, and any TLS session, which must not be closed with the library.
		upgraded.Conn = SocketOf(upgraded.Conn)
		upgraded.discard()
	}
	if !admitted {
		c.Close(stopping)
	}
	c.socket.poll()
	return c
}

// Prefetch asks for the memory that Receive and Send will touch.
func (c *Conn) Prefetch() {
	prefetch.Value(c)
	c.socket.prefetch()
}

// age is the connection's clock.
func (c *Conn) age() time.Duration { return time.Since(c.opened) }

// Send writes or queues one WebSocket message, made of copies of the parts. No message is ever skipped: one
// that would take the backlog past Config.MaxBacklog ends the connection, with ReasonSlow.
func (c *Conn) Send(parts ...[]byte) {
	buffer := scratch.Get().(*[scratchBytes]byte)
	defer scratch.Put(buffer)
	out := buffer[:maxHeader]
	for _, part := range parts {
		out = append(out, part...)
	}
	if c.Backlog()+len(out) > c.hub.config.MaxBacklog {
		c.refuse(protocol.ReasonSlow, text.Msg("Your connection could not keep up with the game."))
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended == "" {
		c.socket.send(out)
	}
}

// Backlog returns the bytes that are queued and not yet written.
func (c *Conn) Backlog() int { return int(c.backlog.Load()) }

// Close sends what is queued, then the goodbye, then a close frame with its reason. A peer that has
// not taken them within Config.CloseTimeout is cut. Only the first way that a connection ends counts.
func (c *Conn) Close(goodbye *protocol.Goodbye) { c.end(goodbye.Reason.String(), goodbye) }

// Done is closed once the connection has ended, for any reason, and its socket has been released.
func (c *Conn) Done() <-chan struct{} { return c.done.Done() }

// AfterDone calls f once Done is closed, and needs no goroutine to wait.
func (c *Conn) AfterDone(f func()) { context.AfterFunc(c.done, f) }

func (c *Conn) refuse(reason protocol.Reason, why text.Message) { c.Close(why.Goodbye(reason)) }

func (c *Conn) end(reason string, goodbye *protocol.Goodbye) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended != "" {
		return
	}
	c.ended, c.goodbye = reason, goodbye
	close(c.hello)
	c.pingTimer.Stop()
	c.silenceTimer.Stop()
	c.inboxSpace.Signal()
	if goodbye == nil {
		c.socket.beginClose(0)
	} else {
		c.socket.beginClose(c.hub.config.CloseTimeout)
	}
}

// released logs and counts a connection whose socket is gone, and closes Done.
func (c *Conn) released() {
	level, text := slog.LevelDebug, ""
	if c.goodbye != nil {
		text = c.goodbye.Text
		switch c.goodbye.Reason {
		case protocol.ReasonMalformed, protocol.ReasonFlooding, protocol.ReasonSlow:
			level = slog.LevelInfo
		}
	}
	c.hub.config.Log.Log(context.Background(), level, "connection ended", "peer", c.address.String(), "reason", c.ended, "goodbye", text)
	c.hub.remove(c, c.ended)
	c.finish()
}
