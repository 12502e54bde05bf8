package httpd

// This file keeps the process within its limit on descriptors. The loop's door has the other limits.

import (
	"cmp"
	"container/list"
	"crypto/tls"
	"net"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/loop"
)

const (
	// fileReserve is the descriptors that no socket may have: for the database, replays, scripts and the runtime.
	fileReserve = 96
	// webReserve is those that no WebSocket may have, so that pages, /healthz and the admin panel still answer.
	webReserve = 32
	// doorstep is the share of WebSockets that is not for members. A hello must be heard to know a resume from a newcomer.
	doorstep = 8
)

// passesDoor is for a request that has the admin token. A load test sends that to lift the limits on its address, and
// this header to meet the door as players do.
func passesDoor(c echo.Context) bool { return c.Request().Header.Get("Glimwick-Newcomer") == "" }

func openerOf(c echo.Context, admin bool) loop.Opener {
	if admin {
		return loop.Opener{Operator: passesDoor(c)}
	}
	return loop.Opener{Address: networkOf(c)}
}

// descriptors shares them out. It is safe from any goroutine.
type descriptors struct {
	// sockets is the most WebSockets. HTTP has webReserve, and whatever they leave.
	sockets int

	mu sync.Mutex
	// idle and busy are the HTTP connections, each longest in its state first. One that has sent nothing yet is busy.
	idle, busy list.List
	places     map[net.Conn]*list.Element
}

func newDescriptors(limit int) *descriptors {
	return &descriptors{sockets: max(limit-fileReserve-webReserve, doorstep), places: map[net.Conn]*list.Element{}}
}

func (d *descriptors) members() int { return d.sockets - d.sockets/doorstep }

// Headroom is loop.Headroom, with the sockets that have not got as far as a room.
func (s *Server) Headroom() float64 {
	return max(min(s.Loop.Headroom(), 1-float64(s.socketsOpen())/float64(s.descriptors.sockets)), 0)
}

// socketsOpen counts a relayed one twice, since it has two ends here.
func (s *Server) socketsOpen() int {
	if s.peers == nil {
		return s.Hub.Open()
	}
	return s.Hub.Open() + 2*int(s.peers.relaying.Load())
}

// spareDescriptors refuses an upgrade for which there is none.
func (s *Server) spareDescriptors(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.socketsOpen() < s.descriptors.sockets {
			return next(c)
		}
		s.Loop.CountRefusal(loop.LimitDescriptors)
		c.Response().Header().Set("Connection", "close")
		return loop.ErrFull
	}
}

// withinDescriptors adds to an http.Server's ConnState. When a new connection is one too many, an old one is closed.
// To stop accepting instead would let those that say nothing keep /healthz waiting.
func (s *Server) withinDescriptors(also func(net.Conn, http.ConnState)) func(net.Conn, http.ConnState) {
	return func(conn net.Conn, state http.ConnState) {
		also(conn, state)
		if s.descriptors.note(conn, state); state != http.StateNew {
			return
		}
		for _, old := range s.descriptors.surplus(s.socketsOpen()) {
			s.advise("descriptors have run short, so the oldest HTTP connections are being closed", "fix", "raise the limit (ulimit -n, or LimitNOFILE)")
			if secure, ok := old.(*tls.Conn); ok {
				old = secure.NetConn() // its own Close waits to say goodbye
			}
			old.Close()
		}
	}
}

func (d *descriptors) note(conn net.Conn, state http.ConnState) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.forget(conn)
	switch state {
	case http.StateNew, http.StateActive:
		d.places[conn] = d.busy.PushBack(conn)
	case http.StateIdle:
		d.places[conn] = d.idle.PushBack(conn)
	default:
	}
}

func (d *descriptors) forget(conn net.Conn) {
	if place := d.places[conn]; place != nil {
		d.idle.Remove(place) // each list ignores the other's
		d.busy.Remove(place)
		delete(d.places, conn)
	}
}

// surplus gives up the connections that there is no descriptor for, idle ones first.
func (d *descriptors) surplus(openSockets int) (conns []net.Conn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for len(d.places) > webReserve+max(d.sockets-openSockets, 0) {
		conn := cmp.Or(d.idle.Front(), d.busy.Front()).Value.(net.Conn)
		d.forget(conn)
		conns = append(conns, conn)
	}
	return conns
}
