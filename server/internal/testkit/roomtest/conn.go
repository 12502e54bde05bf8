// Package roomtest is a client in memory, for tests that drive rooms or the loop by hand.
package roomtest

import (
	"bytes"
	"slices"
	"time"

	"glimwick/shared/protocol"
)

// Conn is a room.Conn, and the client at its other end. It decodes all that it is sent, as strictly
// as the server decodes, and panics on what does not fit the schema. It is not for several goroutines.
type Conn struct {
	// Got is every message that has been sent to it, and Batches the number of WebSocket messages.
	Got     []protocol.Message
	Batches int
	// Sparks is the spark set as a client would keep it.
	Sparks  map[int]protocol.Spark
	Goodbye *protocol.Goodbye
	// Dropped ends the connection from the client's side, and Deaf stops it echoing frames.
	Dropped, Deaf bool
	// Waiting is the backlog that it reports.
	Waiting int
	// OnSend, if set, runs inside each Send: the place to spend a fake clock's time, or to panic.
	OnSend func()

	inbox []protocol.Message
	seen  int
}

// Post makes messages arrive at the server.
func (c *Conn) Post(messages ...protocol.Message) { c.inbox = append(c.inbox, messages...) }

// Receive hands over what was posted, and an echo of the last frame.
func (c *Conn) Receive(into []protocol.Message) ([]protocol.Message, bool) {
	into = append(into, c.inbox...)
	c.inbox = nil
	if !c.Deaf {
		into = append(into, &protocol.Inputs{Seen: c.seen})
	}
	return into, !c.Dropped && c.Goodbye == nil
}

// Send decodes one WebSocket message.
func (c *Conn) Send(parts ...[]byte) {
	if c.OnSend != nil {
		c.OnSend()
	}
	messages, err := (&protocol.Reader{Strict: true}).ReadServer(bytes.Join(parts, nil), nil)
	if err != nil {
		panic(err)
	}
	c.Batches++
	c.Got = append(c.Got, messages...)
	for _, m := range messages {
		c.follow(m)
	}
}

func (c *Conn) follow(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.Snapshot:
		c.Sparks = map[int]protocol.Spark{}
		for _, s := range m.Sparks {
			c.Sparks[s.ID] = s
		}
	case *protocol.Frame:
		c.seen = m.Step
		for _, a := range m.Appeared {
			c.Sparks[a.Spark.ID] = a.Spark
		}
		for _, t := range m.Taken {
			delete(c.Sparks, t.Spark)
		}
	}
}

// Backlog returns Waiting.
func (c *Conn) Backlog() int { return c.Waiting }

// Ping is never measured.
func (c *Conn) Ping() time.Duration { return 0 }

// Close keeps the first goodbye.
func (c *Conn) Close(why *protocol.Goodbye) {
	if c.Goodbye == nil {
		c.Goodbye = why
	}
}

// All returns the messages of one type that a client has got.
func All[T protocol.Message](c *Conn) (list []T) {
	for _, m := range c.Got {
		if m, ok := m.(T); ok {
			list = append(list, m)
		}
	}
	return list
}

// Last returns the newest message of one type, or nil.
func Last[T protocol.Message](c *Conn) (last T) {
	for _, m := range slices.Backward(c.Got) {
		if m, ok := m.(T); ok {
			return m
		}
	}
	return last
}
