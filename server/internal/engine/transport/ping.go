package transport

import (
	"time"

	"glimwick/server/internal/text"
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

// pinged notes that a ping is being sent, unless an older one is unanswered. A browser answers
// pings by itself, even for a hidden tab whose scripts are throttled.
func (c *Conn) pinged(now time.Duration) { c.pingedAt.CompareAndSwap(0, int64(max(now, 1))) }

// ponged notes the answer to the ping of the time sent.
func (c *Conn) ponged(sent, now time.Duration) {
	c.roundTrip.Store(int64(max(now-sent, 1)))
	c.heardAt.Store(int64(now))
	c.pingedAt.Store(0)
}

// checkSilence runs on its timer, whenever the peer could have been quiet for too long.
func (c *Conn) checkSilence() {
	limit, now := c.hub.config.SilenceTimeout, c.age()
	quiet, unanswered := now-time.Duration(c.heardAt.Load()), time.Duration(0)
	if pingedAt := c.pingedAt.Load(); pingedAt != 0 {
		unanswered = now - time.Duration(pingedAt)
	}
	switch {
	case quiet >= limit:
		c.refuse(protocol.ReasonSilent, text.Msg("The server heard nothing from you for {seconds} s.", "seconds", int(limit.Seconds())))
	case unanswered >= limit:
		c.refuse(protocol.ReasonSilent, text.Msg("You answered no ping for {seconds} s.", "seconds", int(limit.Seconds())))
	default:
		c.resetIfOpen(c.silenceTimer, limit-max(quiet, unanswered))
	}
}

func (c *Conn) resetIfOpen(timer *time.Timer, wait time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended == "" {
		timer.Reset(wait)
	}
}
