package main

import (
	"bytes"
	"time"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/shared/protocol"
)

// A departure is one WebSocket message, and the close code if it is the last.
type departure struct {
	Conn      int    `json:"conn"`
	Data      []byte `json:"data"`
	CloseCode int    `json:"closeCode"`
}

// conn is a room.Conn whose other end is the caller's simulated network.
type conn struct {
	id     int
	inbox  []protocol.Message
	out    *[]departure
	ping   time.Duration
	closed bool
}

func (c *conn) Receive(into []protocol.Message) ([]protocol.Message, bool) {
	into, c.inbox = append(into, c.inbox...), nil
	return into, !c.closed
}

func (c *conn) Send(parts ...[]byte) { c.write(bytes.Join(parts, nil), 0) }

// Backlog is always 0, as on a link whose buffers take everything. Only its echo gives a slow client away.
func (c *conn) Backlog() int { return 0 }

func (c *conn) Ping() time.Duration { return c.ping }

func (c *conn) Close(why *protocol.Goodbye) {
	c.write(protocol.Encode(why), protocol.CloseCodeBase+int(why.Reason))
	c.closed = true
}

func (c *conn) write(data []byte, closeCode int) {
	if !c.closed {
		*c.out = append(*c.out, departure{Conn: c.id, Data: data, CloseCode: closeCode})
	}
}

func (c *conn) closeIfRefused(err error) error {
	if refusal.Of(err) == nil {
		return err
	}
	c.Close(refusal.Goodbye(err))
	return nil
}
