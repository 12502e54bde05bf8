package room

import (
	"iter"
	"slices"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/prefetch"
	"glimwick/shared/protocol"
)

// Conn is a client's socket. Its methods are called inside a tick, and never block.
type Conn interface {
	// Receive appends the messages that have arrived, which are valid until the next call. open is
	// false once the connection has ended.
	Receive(into []protocol.Message) (messages []protocol.Message, open bool)
	// Send queues one WebSocket message, made of a copy of the parts. Overflow closes the connection.
	Send(parts ...[]byte)
	// Backlog is the bytes that are queued and not yet written.
	Backlog() int
	// Ping is the last round trip that was measured, or 0.
	Ping() time.Duration
	// Close sends what is queued, then the goodbye, and ends the connection.
	Close(*protocol.Goodbye)
}

// A connection is one socket in the room, and what it has been sent. It plays if its player has a
// seat, and otherwise watches.
type connection struct {
	conn   Conn
	player *player
	stream match.Stream
	// welcome is the encoded Welcome, until it has gone.
	welcome []byte
	// versions are those of the latest-value messages that the client has.
	versions struct{ roster, bans, waiting, rules, games, board, ballot, cup int }
	// throttled is true while its commands are being discarded, so that it is told only once.
	throttled bool
}

// connections are the room's open sockets. Reading and broadcasting walk these, and not the roster.
type connections struct {
	list []*connection
	// inbox is scratch space, kept so that a steady tick makes no garbage.
	inbox []protocol.Message
}

// attach gives a player a new connection.
func (cs *connections) attach(p *player, conn Conn, welcome *protocol.Welcome) {
	p.connection = &connection{conn: conn, player: p, welcome: protocol.Encode(welcome)}
	cs.list = append(cs.list, p.connection)
}

// detach takes a player's connection, if it has one, out of the room. It is never read again, so
// the closing of an old socket cannot evict a new one. With a goodbye, it is closed too.
func (cs *connections) detach(p *player, why *protocol.Goodbye) {
	if p.connection == nil {
		return
	}
	if why != nil {
		p.connection.conn.Close(why)
	}
	cs.list = slices.DeleteFunc(cs.list, func(c *connection) bool { return c == p.connection })
	p.connection = nil
}

// andThen walks these connections, and then others.
func (cs *connections) andThen(others *connections) iter.Seq[*connection] {
	return func(yield func(*connection) bool) {
		for _, list := range [...][]*connection{cs.list, others.list} {
			for _, c := range list {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// prefetch asks for what reading and broadcasting will touch. Conn need not have the method.
func (c *connection) prefetch() {
	prefetch.Value(c.player)
	if socket, can := c.conn.(interface{ Prefetch() }); can {
		socket.Prefetch()
	}
}

// receive passes on what each client has sent, and returns the connections that have ended.
// Each read is a system call, during which the next connection's memory and a part of the match's arrive in the cache.
func (cs *connections) receive(m *match.Match, accept func(*connection, protocol.Message)) (ended []*connection) {
	for _, c := range cs.list {
		prefetch.Value(c)
	}
	m.PrefetchSeats()
	for i, c := range cs.list {
		cs.list[min(i+1, len(cs.list)-1)].prefetch()
		m.PrefetchPart(i, len(cs.list))
		var open bool
		cs.inbox, open = c.conn.Receive(cs.inbox[:0])
		for _, message := range cs.inbox {
			accept(c, message)
		}
		if !open {
			ended = append(ended, c)
		}
	}
	return ended
}
