package transport

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/shared/protocol"
)

// Conn is one client's connection. Its methods are safe from any goroutine, and never wait for the network.
//
// What a tick touches comes first, and lies in this one object: between two ticks it has left the
// cache, and each further object would be another wait for memory.
type Conn struct {
	hub    *Hub
	wire   *wire // nil on the library's path
	opened time.Time

	greeted atomic.Bool
	backlog atomic.Int64 // bytes queued or being written
	heard   atomic.Int64 // when the last message or pong came, as a duration since opened
	asked   atomic.Int64 // when the oldest unanswered ping was due, likewise; 0 for none

	mu      sync.Mutex
	ended   string // the reason to count; empty while open
	probe   probe
	inbox   inbox
	drained sync.Cond // the reader waits here while the inbox is full
	intake  intake    // not under mu

	outbox   outbox
	queued   sync.Cond // the writer waits here while the outbox is empty
	writing  bool
	pinger   *time.Timer
	watchdog *time.Timer
	goodbye  *protocol.Goodbye // set with ended and never again; nil when there is nobody to tell

	roundTrip atomic.Int64
	link      *link
	reader    sync.WaitGroup
	hello     chan *protocol.Hello // the reader sends one, or closes it if the connection ends first
	done      context.Context
	finish    context.CancelFunc
}

func (h *Hub) open(l *link) *Conn {
	c := &Conn{hub: h, link: l, wire: l.wire, opened: time.Now(), hello: make(chan *protocol.Hello, 1)}
	c.done, c.finish = context.WithCancel(context.Background())
	c.drained.L, c.queued.L = &c.mu, &c.mu
	c.inbox.furnish()
	c.intake.bytes, c.intake.messages = newBucket(byteRate, byteBurst), newBucket(h.config.MessageRate, h.config.MessageBurst)
	c.intake.batch = c.intake.usual[:0]
	if l.wire != nil {
		l.wire.conn = c
	}
	l.meter = func(size int) { c.meter(size, c.age()) }

	c.mu.Lock()
	c.pinger = time.AfterFunc(0, c.ping)
	c.watchdog = time.AfterFunc(h.config.SilenceTimeout, c.watch)
	c.reader.Go(c.awaitHello)
	if l.wire == nil {
		go c.run()
	}
	taken := h.add(c)
	c.mu.Unlock()
	if !taken {
		c.Close(stopping)
	}
	return c
}

// run writes until the connection has ended, and then sees it out. On the tuned path there is
// nothing for it to write, so it is started only at the end, which saves each player a stack.
func (c *Conn) run() {
	if c.wire != nil {
		c.wire.keepLibrary()
	}
	if c.write() && c.goodbye != nil {
		if last := protocol.Encode(c.goodbye); c.link.send(last) == nil {
			c.hub.out.count(len(last))
			c.link.closeWith(c.goodbye.Reason)
		}
	}
	c.link.release()
	c.reader.Wait()

	c.log()
	c.hub.remove(c, c.ended)
	c.finish()
}

// age is the connection's clock.
func (c *Conn) age() time.Duration { return time.Since(c.opened) }

func (c *Conn) log() {
	level, text := slog.LevelDebug, ""
	if c.goodbye != nil {
		text = c.goodbye.Text
		switch c.goodbye.Reason {
		case protocol.ReasonMalformed, protocol.ReasonFlooding, protocol.ReasonSlow:
			level = slog.LevelInfo
		}
	}
	c.hub.config.Log.Log(context.Background(), level, "connection ended",
		"peer", c.link.RemoteAddr().String(), "reason", c.ended, "goodbye", text)
}

// Close sends what is queued, then the goodbye, then a close frame with its reason. A peer that has
// not taken them within Config.CloseTimeout is cut. Only the first way that a connection ends counts.
func (c *Conn) Close(goodbye *protocol.Goodbye) { c.end(goodbye.Reason.String(), goodbye) }

// Done is closed once the connection has ended, for any reason, and its socket has been released.
func (c *Conn) Done() <-chan struct{} { return c.done.Done() }

// AfterDone calls f once Done is closed, and needs no goroutine to wait.
func (c *Conn) AfterDone(f func()) { context.AfterFunc(c.done, f) }

func (c *Conn) refuse(reason protocol.Reason, format string, args ...any) {
	c.Close(&protocol.Goodbye{Reason: reason, Text: fmt.Sprintf(format, args...)})
}

func (c *Conn) end(reason string, goodbye *protocol.Goodbye) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended != "" {
		return
	}
	c.ended, c.goodbye = reason, goodbye
	deadline := time.Now()
	if goodbye != nil {
		deadline = deadline.Add(c.hub.config.CloseTimeout)
	}
	_ = c.link.SetDeadline(deadline) // fails only when it is closed already
	c.pinger.Stop()
	c.watchdog.Stop()
	c.drained.Signal()
	c.queued.Signal()
	if c.wire != nil {
		go c.run()
	}
}
