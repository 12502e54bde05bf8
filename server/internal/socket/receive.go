package socket

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"glimwick/shared/protocol"
)

// inboxSize bounds the messages that wait for the loop. A full inbox is the server's fault and not
// the client's, so nothing is dropped: reading stops until the loop has emptied it.
const inboxSize = 512

// Receive appends the valid messages that have arrived since the last call. When open is false,
// they are the last.
func (c *Conn) Receive(into []protocol.Message) (messages []protocol.Message, open bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	into = append(into, c.inbox...)
	clear(c.inbox)
	c.inbox = c.inbox[:0]
	c.drained.Signal()
	return into, c.ended == ""
}

// read is the reader's goroutine. The connection has ended by the time that it returns.
func (c *Conn) read() {
	defer close(c.hello)
	in := intake{conn: c, limit: rate.NewLimiter(rate.Limit(c.hub.config.MessageRate), c.hub.config.MessageBurst)}
	batch, ok := in.next()
	if ok = ok && c.greet(batch[0]); ok {
		batch = batch[1:]
	}
	for ok && c.deliver(batch) {
		batch, ok = in.next()
	}
}

// intake is the reader's own state.
type intake struct {
	conn   *Conn
	limit  *rate.Limiter
	reader protocol.Reader
	batch  []protocol.Message
}

// next returns the one or more messages in the next WebSocket message, or ends the connection.
func (in *intake) next() (batch []protocol.Message, ok bool) {
	c := in.conn
	data, err := c.link.receive()
	now := time.Now()
	if err == nil {
		c.heard.Store(int64(now.Sub(c.opened)))
		c.hub.in.count(len(data))
		in.batch, err = in.reader.ReadClient(data, in.batch[:0])
	}
	switch {
	case errors.Is(err, errClosed):
		c.end(EndClosed, nil)
	case errors.Is(err, errLost):
		c.end(EndLost, nil)
	case err != nil:
		c.refuse(protocol.ReasonMalformed, "The server could not read a message: %.500v.", err)
	case len(in.batch) == 0:
		c.refuse(protocol.ReasonMalformed, "The server could not read a message: it is empty.")
	case !in.limit.AllowN(now, len(in.batch)):
		c.refuse(protocol.ReasonFlooding, "You sent more than %d messages a second.", c.hub.config.MessageRate)
	default:
		return in.batch, true
	}
	return nil, false
}

// greet hands the first message to Accept, or ends the connection.
func (c *Conn) greet(first protocol.Message) bool {
	hello, ok := first.(*protocol.Hello)
	switch {
	case !ok:
		c.refuse(protocol.ReasonMalformed, "The first message must be a hello.")
	case hello.Version != protocol.Version:
		c.refuse(protocol.ReasonVersion, "This server speaks protocol version %d, not %d.", protocol.Version, hello.Version)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended == "" {
		c.hello <- hello
	}
	return c.ended == ""
}

// deliver puts messages in the inbox, and reports whether the connection is still open.
func (c *Conn) deliver(batch []protocol.Message) bool {
	if slices.ContainsFunc(batch, isHello) {
		c.refuse(protocol.ReasonMalformed, "Only the first message may be a hello.")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.inbox)+len(batch) > inboxSize && c.ended == "" {
		c.drained.Wait()
	}
	if c.ended == "" {
		c.inbox = append(c.inbox, batch...)
	}
	return c.ended == ""
}

func isHello(m protocol.Message) bool {
	_, ok := m.(*protocol.Hello)
	return ok
}
