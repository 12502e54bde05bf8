package transport

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"glimwick/shared/protocol"
)

// Ping returns the last round trip that was measured, or 0 before the first.
func (c *Conn) Ping() time.Duration { return time.Duration(c.roundTrip.Load()) }

// Pings returns the last round trip of each connection that has had one measured, in no order.
func (h *Hub) Pings() []time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	pings := make([]time.Duration, 0, len(h.conns))
	for c := range h.conns {
		if ping := c.Ping(); ping > 0 {
			pings = append(pings, ping)
		}
	}
	return pings
}

// ping runs on its timer. A browser answers by itself, even for a hidden tab whose scripts are throttled.
func (c *Conn) ping() {
	sent := c.age()
	if w := c.wire; w != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if ping := c.pingIfDue(sent); ping != nil && c.ended == "" {
			w.send(nil, 0, ping)
		}
		return
	}
	c.asked.CompareAndSwap(0, int64(max(sent, 1)))
	// A ping fails when the connection is gone, or when a write to a full socket has kept it waiting.
	if c.link.ping() == nil {
		c.answered(sent, c.age())
	}
	c.rearm(&c.pinger, c.hub.config.PingEvery)
}

func (c *Conn) answered(sent, now time.Duration) {
	c.roundTrip.Store(int64(max(now-sent, 1)))
	c.heard.Store(int64(now))
	c.asked.Store(0)
}

// A probe is the tuned path's ping. It leaves in the same write as a message, and the timer is only
// for a connection that is being sent none.
type probe struct {
	due     time.Duration // since the connection opened
	payload [4]byte       // random, so that only a peer that reads can answer
}

// pingIfDue returns the payload of a ping that must now be sent, or nil. It needs mu.
func (c *Conn) pingIfDue(now time.Duration) []byte {
	if now < c.probe.due || !c.asked.CompareAndSwap(0, int64(max(now, 1))) {
		return nil
	}
	binary.BigEndian.PutUint32(c.probe.payload[:], rand.Uint32())
	return c.probe.payload[:]
}

// takePong puts off both timers, so that neither ever wakes the process for a healthy player.
func (c *Conn) takePong(payload []byte, at time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	asked := time.Duration(c.asked.Load())
	if asked == 0 || !bytes.Equal(payload, c.probe.payload[:]) || c.ended != "" {
		return
	}
	now, every := max(at, asked), c.hub.config.PingEvery
	c.answered(asked, now)
	c.probe.due = now + every
	c.pinger.Reset(every + every/4)
	c.watchdog.Reset(c.hub.config.SilenceTimeout)
	c.wire.ponged()
}

// watch runs on its timer, whenever the peer could have been quiet for too long.
func (c *Conn) watch() {
	limit, now := c.hub.config.SilenceTimeout, c.age()
	quiet, unanswered := now-time.Duration(c.heard.Load()), time.Duration(0)
	if asked := c.asked.Load(); asked != 0 {
		unanswered = now - time.Duration(asked)
	}
	switch {
	case quiet >= limit:
		c.refuse(protocol.ReasonSilent, "The server heard nothing from you for %v.", limit)
	case unanswered >= limit:
		c.refuse(protocol.ReasonSilent, "You answered no ping for %v.", limit)
	default:
		c.rearm(&c.watchdog, limit-max(quiet, unanswered))
	}
}

// rearm takes the timer by its address, since a timer can fire before open has stored it.
func (c *Conn) rearm(timer **time.Timer, wait time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended == "" {
		(*timer).Reset(wait)
	}
}
