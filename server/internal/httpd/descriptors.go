package httpd

// This file keeps the process within its limit on descriptors. Package admission has the other limits.

import (
	"cmp"
	"container/list"
	"net"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/admission/machine"
	"glimwick/server/internal/engine/transport"
)

const (
	// fileReserve is the descriptors that no socket may have: for the database, replays, scripts and the runtime.
	fileReserve = 96
	// webReserve is those that no WebSocket may have, so that pages, /healthz and the admin panel still answer.
	webReserve = 32
	// One WebSocket in helloShare is kept for those who are in no room yet, since only a hello tells a resume from a newcomer.
	helloShare = 8
)

// maxWebSockets is how many the descriptors allow.
func (c Config) maxWebSockets() int {
	return max(cmp.Or(c.MaxDescriptors, machine.MaxDescriptors())-fileReserve-webReserve, helloShare)
}

// MaxMembers is how many people in rooms the descriptors allow.
func (c Config) MaxMembers() int {
	sockets := c.maxWebSockets()
	return sockets - sockets/helloShare
}

// Descriptors shares them out between WebSockets and HTTP. It is safe from any goroutine.
type Descriptors struct {
	hub       *transport.Hub
	peers     *Peers
	admission *admission.Controller
	advice    *Advice
	// sockets is the most WebSockets. HTTP has webReserve, and whatever they leave.
	sockets int

	mu sync.Mutex
	// idle and busy are the HTTP connections, each longest in its state first. One that has sent nothing yet is busy.
	idle, busy list.List
	places     map[net.Conn]*list.Element
}

func newDescriptors(config Config, parts Parts, s *Server) *Descriptors {
	return &Descriptors{
		hub: parts.Hub, peers: s.Peers, admission: parts.Admission, advice: s.Advice,
		sockets: config.maxWebSockets(), places: map[net.Conn]*list.Element{},
	}
}

// Headroom is the free share of the WebSockets. Unlike admission's, it counts those that are in no room.
func (d *Descriptors) Headroom() float64 {
	return max(1-float64(d.socketsOpen())/float64(d.sockets), 0)
}

// socketsOpen counts a relayed one twice, since it has two ends here.
func (d *Descriptors) socketsOpen() int { return d.hub.Open() + 2*int(d.peers.relaying.Load()) }

// RequireSpare is a middleware that refuses an upgrade for which there is no descriptor.
func (d *Descriptors) RequireSpare(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if d.socketsOpen() < d.sockets {
			return next(c)
		}
		d.admission.CountRefusal(admission.LimitDescriptors)
		c.Response().Header().Set("Connection", "close")
		return admission.ErrFull
	}
}

// follow is an http.Server's ConnState. When a new connection is one too many, an old one is closed.
// To stop accepting instead would let those that say nothing keep /healthz waiting.
func (d *Descriptors) follow(conn net.Conn, state http.ConnState) {
	d.note(conn, state)
	if state != http.StateNew {
		return
	}
	for _, old := range d.surplus(d.socketsOpen()) {
		d.advice.Warn("descriptors have run short, so the oldest HTTP connections are being closed", "fix", "raise the limit (ulimit -n, or LimitNOFILE)")
		transport.SocketOf(old).Close()
	}
}

func (d *Descriptors) note(conn net.Conn, state http.ConnState) {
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

func (d *Descriptors) forget(conn net.Conn) {
	if place := d.places[conn]; place != nil {
		d.idle.Remove(place) // each list ignores the other's
		d.busy.Remove(place)
		delete(d.places, conn)
	}
}

// surplus gives up the connections that there is no descriptor for, idle ones first.
func (d *Descriptors) surplus(openSockets int) (conns []net.Conn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for len(d.places) > webReserve+max(d.sockets-openSockets, 0) {
		conn := cmp.Or(d.idle.Front(), d.busy.Front()).Value.(net.Conn)
		d.forget(conn)
		conns = append(conns, conn)
	}
	return conns
}
