package httpd

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/service/cluster"
	"glimwick/shared/protocol"
)

func (s *Server) socketRoutes(e *echo.Echo) {
	e.GET("/ws", s.openSocket, s.spareDescriptors, s.takeTicket, s.relayTo(s.named))
}

// openSocket takes a connection from its upgrade to its room, and returns while it lives on.
func (s *Server) openSocket(c echo.Context) error {
	from, limited := networkOf(c), !s.isAdmin(c)
	release := func() {}
	if limited {
		if !s.limits.joins.take(from) {
			return s.tooMany(c, s.limits.joins, from)
		}
		if !s.limits.openSocket(from) {
			return s.tooManySockets(from)
		}
		release = func() { s.limits.closeSocket(from) }
	}

	profile := s.visitingProfile(c)
	conn, hello, err := s.Hub.Accept(c.Response(), c.Request())
	if err != nil {
		release()
		s.explainRefusal(c.Request(), err)
		return nil
	}
	if limited {
		conn.AfterDone(release)
	}

	// The request's context says nothing about a connection that has been taken over.
	ctx := context.WithoutCancel(c.Request().Context())
	visitor := room.Visitor{Conn: conn, Hello: *hello, Address: from, Profile: profile, Operator: !limited && passesDoor(c)}
	sent := c.QueryParam("node") != ""
	switch {
	case !s.isCurrent(hello.Build):
		err = &protocol.Goodbye{Reason: protocol.ReasonStale, Text: "The game has been updated. Reload the page."}
	case limited && hello.Code != "":
		err = s.joinByCode(ctx, visitor, sent)
	default:
		err = s.join(ctx, visitor, sent)
	}
	if err != nil {
		s.pointDirectly(c, err)
		goodbye, meant := errors.AsType[*protocol.Goodbye](err)
		if !meant {
			s.log.Error("join failed", "error", err)
			goodbye = &protocol.Goodbye{Reason: protocol.ReasonServerFull, Text: "The server could not let you in. Try again."}
		}
		conn.Close(goodbye)
	}
	return nil
}

func (s *Server) tooManySockets(from string) error {
	s.advise("an address has reached its limit of open sockets", "who", from)
	return refusal(http.StatusTooManyRequests, "Your network already has %d connections to this server.", maxSockets)
}

// joinByCode is Join with the limits on guessing. Only wrong guesses count, but past the limit a
// right one must be refused too, or the refusal would tell them apart. Those who share the
// guesser's address keep the rooms that are public or known to them, and the seats that they have.
func (s *Server) joinByCode(ctx context.Context, visitor room.Visitor, sent bool) error {
	from, code := visitor.Address, room.CleanCode(visitor.Hello.Code)
	code = code[:min(len(code), 2*protocol.CodeLength)] // it becomes a key, and may be any text
	if !s.limits.hasTried(from, code) && s.limits.codes.wait(from) > 0 && s.publicRoom(code) == nil {
		return s.overLimit(s.limits.codes, from)
	}
	door := from + " " + code
	barred := s.limits.passwords.wait(door) > 0
	if barred {
		visitor.Hello.Password = "" // a resume needs none
	}

	err := s.join(ctx, visitor, sent)
	if err == nil {
		s.limits.remember(from, code, knownCodeAge)
	} else if goodbye, refused := errors.AsType[*protocol.Goodbye](err); refused {
		switch reason := goodbye.Reason; {
		case reason == protocol.ReasonNoSuchRoom || errors.Is(err, cluster.ErrCannotLook):
			s.limits.miss(from, code)
		case reason == protocol.ReasonElsewhere:
			s.limits.remember(from, code, knownCodeAge)
		case reason == protocol.ReasonPassword && barred:
			return s.overLimit(s.limits.passwords, door)
		case reason == protocol.ReasonPassword && visitor.Hello.Password != "":
			s.limits.passwords.charge(door)
		}
	}
	return err
}

// explainRefusal names the setting to change, where a refused upgrade looks like the operator's mistake.
func (s *Server) explainRefusal(r *http.Request, err error) {
	switch {
	case errors.Is(err, transport.ErrOrigin):
		s.adviseOnOrigin(r)
	case errors.Is(err, transport.ErrNoUpgrade):
		s.advise("a request for the socket came without its Upgrade and Connection headers",
			"fix", `make the proxy pass them on (nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade)`)
	}
}
