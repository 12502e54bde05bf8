package transport

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"glimwick/server/internal/text"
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
	c.socket.poll() // a player sends in every tick, so asking first whether it has would only add to the cost
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inboxSpace.Signal()
	return c.inbox.empty(into), c.ended == ""
}

// paused reports whether reading must wait for the loop to empty the inbox. It needs mu.
func (c *Conn) paused() bool { return c.inbox.full() && c.ended == "" }

// awaitInboxSpace waits while reading is paused, and reports whether the connection is still open.
func (c *Conn) awaitInboxSpace() (open bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.paused() {
		c.inboxSpace.Wait()
	}
	return c.ended == ""
}

// limitBytes counts bytes that were read against the byte rate. Reading goes on after a flood, as the close frame is behind it.
func (c *Conn) limitBytes(size int, now time.Duration) {
	allowed := c.byteLimit.allow(size, c.opened, now)
	if !allowed {
		c.refuse(protocol.ReasonFlooding, text.Msg("You sent more than {size} KiB a second.", "size", byteRate>>10))
	}
}

// A decoder is the reused memory for decoding one WebSocket message into a batch of protocol messages.
type decoder struct {
	batch  []protocol.Message
	single [1]protocol.Message // the array under batch, until one is longer
	reader protocol.Reader
}

// handleMessage decodes a WebSocket message and delivers what is in it, or ends the connection. It never waits.
func (c *Conn) handleMessage(data []byte, now time.Duration) {
	c.heardAt.Store(int64(now))
	c.hub.in.count(len(data))
	batch, err := c.decoder.reader.ReadClient(data, c.decoder.batch[:0])
	c.decoder.batch = batch
	if err == nil && len(batch) == 0 {
		err = errors.New("it is empty")
	}
	if err != nil {
		c.unreadable(err)
		return
	}
	allowed := c.messageLimit.allow(len(batch), c.opened, now)
	if !allowed {
		c.refuse(protocol.ReasonFlooding, text.Msg("You sent more than {rate} messages a second.", "rate", c.hub.config.MessageRate))
		return
	}
	if !c.greeted {
		c.greet(batch[0])
		batch = batch[1:]
	}
	c.deliver(batch)
}

func (c *Conn) unreadable(cause error) {
	c.refuse(protocol.ReasonMalformed, text.Msg("The server could not read a message: {cause}.", "cause", fmt.Sprintf("%.500v", cause)))
}

// greet hands the first message to Accept, or ends the connection.
func (c *Conn) greet(first protocol.Message) {
	hello, ok := first.(*protocol.Hello)
	switch {
	case !ok:
		c.refuse(protocol.ReasonMalformed, text.Msg("The first message must be a hello."))
	case hello.Version != protocol.Version:
		c.refuse(protocol.ReasonVersion, text.Msg("This server speaks protocol version {ours}, not {theirs}.", "ours", protocol.Version, "theirs", hello.Version))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended == "" {
		c.greeted = true
		c.hello <- hello
	}
}

// deliver puts messages in the inbox, unless the connection has ended.
func (c *Conn) deliver(batch []protocol.Message) {
	if slices.ContainsFunc(batch, isHello) {
		c.refuse(protocol.ReasonMalformed, text.Msg("Only the first message may be a hello."))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended == "" {
		c.inbox.messages = append(c.inbox.messages, batch...)
		c.inbox.supply(&c.decoder.reader)
	}
}

func isHello(m protocol.Message) bool {
	_, ok := m.(*protocol.Hello)
	return ok
}
