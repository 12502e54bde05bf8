package transport

import (
	"slices"

	"glimwick/shared/protocol"
)

// keptBuffer is the most memory that an emptied outbox holds on to.
const keptBuffer = 32 << 10

// An outbox is messages that wait to be written. A connection has two, which Send and the writer
// swap, so that neither allocates once they have grown.
type outbox struct {
	data       []byte
	ends       []int        // where in data each message ends
	broadcasts []*broadcast // those that wait for these messages
}

func (o *outbox) reset() {
	if cap(o.data) > keptBuffer {
		o.data, o.ends = nil, nil
	}
	clear(o.broadcasts)
	o.data, o.ends, o.broadcasts = o.data[:0], o.ends[:0], o.broadcasts[:0]
}

// Send writes or queues one WebSocket message, made of copies of the parts. No message is ever skipped: one
// that would take the backlog past Config.MaxBacklog ends the connection, with ReasonSlow.
func (c *Conn) Send(parts ...[]byte) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if c.Backlog()+maxHeader+size > c.hub.config.MaxBacklog {
		c.refuse(protocol.ReasonSlow, "Your connection could not keep up with the game.")
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended != "" {
		return
	}
	if w := c.wire; w != nil {
		began := c.age()
		c.hub.out.count(size)
		w.send(parts, size, c.pingIfDue(began))
		c.hub.writing.Add(int64(c.age() - began))
		return
	}
	c.backlog.Add(int64(size))
	o := &c.outbox
	for _, part := range parts {
		o.data = append(o.data, part...)
	}
	o.ends = append(o.ends, len(o.data))
	// A writer that is still in an earlier write is waiting for its peer, and no broadcast waits with it.
	if b := c.hub.broadcast.Load(); !c.writing && !slices.Contains(o.broadcasts, b) {
		b.expect()
		o.broadcasts = append(o.broadcasts, b)
	}
	c.queued.Signal()
}

// Backlog returns the bytes that are queued and not yet written.
func (c *Conn) Backlog() int { return int(c.backlog.Load()) }

// write is the writer's goroutine. On the library's path only it writes messages, so they never interleave.
// It returns when the connection has ended, and reports whether all that was queued has been written.
func (c *Conn) write() (whole bool) {
	var taken outbox
	whole = true
	for c.take(&taken) {
		for _, b := range taken.broadcasts {
			b.begin()
		}
		start := 0
		for _, end := range taken.ends {
			// On a failure it is the reader that ends the connection, once it has delivered the peer's last words.
			whole = whole && c.link.send(taken.data[start:end]) == nil
			if c.backlog.Add(int64(start - end)); whole {
				c.hub.out.count(end - start)
			}
			start = end
		}
		c.mu.Lock()
		c.writing = false
		c.mu.Unlock()
		for _, b := range taken.broadcasts {
			b.finish()
		}
		taken.reset()
	}
	return whole
}

// take waits for messages and swaps them for an empty outbox. It reports false when no more will come.
func (c *Conn) take(empty *outbox) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.outbox.ends) == 0 && c.ended == "" {
		c.queued.Wait()
	}
	c.outbox, *empty = *empty, c.outbox
	c.writing = len(empty.ends) > 0
	return c.writing
}
