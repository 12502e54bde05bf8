package transport

import (
	"errors"
	"slices"
	"time"

	"glimwick/shared/protocol"
)

// byteRate and byteBurst bound what a client sends, framing included. They catch the floods that
// hold no message to count: pings, pongs and empty fragments. A player sends under 1 KiB a second.
const (
	byteRate  = 16 << 10
	byteBurst = 128 << 10
)

// Receive appends the valid messages that have arrived since the last call, which may be kept only
// until the next. When open is false, they are the last.
func (c *Conn) Receive(into []protocol.Message) (messages []protocol.Message, open bool) {
	if c.wire != nil {
		c.wire.pull() // a player sends in every tick, so asking first whether it has would only add to the cost
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drained.Signal()
	return c.inbox.empty(into), c.ended == ""
}

// awaitHello is the first reader's goroutine.
func (c *Conn) awaitHello() {
	defer close(c.hello)
	if batch, ok := c.next(); ok && c.greet(batch[0]) && c.deliver(batch[1:]) && !c.dismissLibrary() {
		c.read()
	}
}

// read takes messages from the library, until the connection has ended or has no more need of it.
func (c *Conn) read() {
	for {
		if batch, ok := c.next(); !ok || !c.deliver(batch) || c.dismissLibrary() {
			return
		}
	}
}

// intake belongs to the reader and, on the tuned path, to whoever sifts while the reader waits for bytes.
type intake struct {
	bytes, messages bucket
	batch           []protocol.Message
	usual           [1]protocol.Message // the memory of a batch of one
	reader          protocol.Reader
}

func (c *Conn) meter(size int, now time.Duration) {
	if !c.intake.bytes.take(size, now) {
		// Reading goes on, as the close frame is somewhere behind the flood.
		c.refuse(protocol.ReasonFlooding, "You sent more than %d KiB a second.", byteRate>>10)
	}
}

// next returns the one or more messages in the library's next WebSocket message, or ends the connection.
func (c *Conn) next() (batch []protocol.Message, ok bool) {
	switch data, err := c.link.receive(); {
	case err == nil:
		return c.decode(data, c.age())
	case errors.Is(err, errClosed):
		c.end(EndClosed, nil)
	case errors.Is(err, errLost):
		c.end(EndLost, nil)
	default:
		c.unreadable(err)
	}
	return nil, false
}

// decode returns the one or more messages in a WebSocket message, or ends the connection.
func (c *Conn) decode(data []byte, now time.Duration) (batch []protocol.Message, ok bool) {
	c.heard.Store(int64(now))
	c.hub.in.count(len(data))
	in := &c.intake
	var err error
	switch in.batch, err = in.reader.ReadClient(data, in.batch[:0]); {
	case err != nil:
		c.unreadable(err)
	case len(in.batch) == 0:
		c.unreadable(errors.New("it is empty"))
	case !in.messages.take(len(in.batch), now):
		c.refuse(protocol.ReasonFlooding, "You sent more than %d messages a second.", c.hub.config.MessageRate)
	default:
		return in.batch, true
	}
	return nil, false
}

func (c *Conn) unreadable(cause error) {
	c.refuse(protocol.ReasonMalformed, "The server could not read a message: %.500v.", cause)
}

// wantsMessage reports whether takeMessage may be called. If not, the message is for the reader,
// which greets, and can wait for space.
func (c *Conn) wantsMessage() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.greeted.Load() && c.ended == "" && c.inbox.fits(protocol.MaxClientBatch)
}

// takeMessage is the tuned path's way in. It never waits.
func (c *Conn) takeMessage(data []byte, now time.Duration) {
	if batch, ok := c.decode(data, now); ok {
		c.deliver(batch)
	}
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
		c.greeted.Store(true)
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
	for !c.inbox.fits(len(batch)) && c.ended == "" {
		c.drained.Wait()
	}
	if c.ended == "" {
		c.inbox.messages = append(c.inbox.messages, batch...)
	}
	c.inbox.supply(&c.intake.reader)
	return c.ended == ""
}

func isHello(m protocol.Message) bool {
	_, ok := m.(*protocol.Hello)
	return ok
}
