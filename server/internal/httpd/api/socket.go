package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/progress"
	"glimwick/shared/protocol"
)

var errStale = refusal.For(protocol.ReasonStale, "The game has been updated. Reload the page.")

// sockets takes each WebSocket from its upgrade to its room.
type sockets struct {
	web     *httpd.Server
	rooms   cluster.Rooms
	hub     *transport.Hub
	quota   *progress.Quota
	cookies *cookies
}

func (s sockets) mount(e *httpd.Router) {
	e.GET("/ws", s.open, s.web.Descriptors.RequireSpare, s.takeTicket, s.web.Peers.SocketToNamed).
		Doc("Opens the game's WebSocket, which speaks MessagePack.", nil).Status(http.StatusSwitchingProtocols).
		Query("cookie", "With `later`, a browser that has no cookie is given none, and plays under its hello's profileSeed.").
		Also(http.StatusUpgradeRequired, openapi.Media("text/plain"))
}

// open returns while the connection lives on.
func (s sockets) open(c echo.Context) error {
	from, admin, limits := httpd.NetworkOf(c), s.web.Token.BorneBy(c), s.web.Limits
	release := func() {}
	if admin {
		s.quota.Exempt(from)
	} else {
		if err := limits.Joins.Take(from); err != nil {
			return err
		}
		if err := limits.OpenSocket(from); err != nil {
			return err
		}
		release = func() { limits.CloseSocket(from) }
	}

	cookieless, deferred := secretOf(c) == "", defersCookie(c)
	var profile room.Profile
	if !deferred {
		profile = s.cookies.visitingProfile(c)
	}
	conn, hello, err := s.hub.Accept(c.Response(), c.Request())
	if err != nil {
		release()
		s.adviseOnUpgrade(c.Request(), err)
		return nil
	}
	if !admin {
		conn.AfterDone(release)
	}

	if secret := secretOfSeed(hello.ProfileSeed); deferred && secret != "" {
		c.Request().Header.Set("Cookie", ProfileCookie+"="+secret)
		profile = s.cookies.visitingProfile(c)
	}

	// The request's context says nothing about a connection that has been taken over.
	ctx := context.WithoutCancel(c.Request().Context())
	visitor := room.Visitor{Conn: conn, Hello: *hello, Address: from, Profile: profile, Operator: admin && skipsAdmission(c)}
	visitor.Cookieless = cookieless
	redirected := c.QueryParam("node") != ""
	switch {
	case !s.web.Pages.IsCurrent(hello.Build):
		err = errStale
	case !admin && hello.Code != "":
		err = s.joinByCode(ctx, visitor, redirected)
	default:
		err = s.rooms.Join(ctx, visitor, redirected)
	}
	if err != nil {
		conn.Close(s.goodbyeFor(c, err))
	}
	return nil
}

// skipsAdmission is for a request that has the admin token. A load test sends that to lift the limits on its address,
// and this header to be admitted or refused as players are.
func skipsAdmission(c echo.Context) bool { return c.Request().Header.Get("Glimwick-Newcomer") == "" }

// goodbyeFor adds the other node's own address to a goodbye that sends somebody there.
func (s sockets) goodbyeFor(c echo.Context, err error) *protocol.Goodbye {
	if refusal.Of(err) == nil {
		s.web.Log.Error("join failed", "error", err)
	}
	goodbye := refusal.Goodbye(err)
	// A ticket would hold the cookie that has just been replaced. By relay, the browser brings the new one.
	cookieReplaced := c.Response().Header().Get("Set-Cookie") != ""
	if to, is := errors.AsType[*cluster.ElsewhereError](err); is && to.Node.PublicURL != "" && !cookieReplaced {
		goodbye.Direct = httpd.SocketURL(to.Node) + "?node=" + to.Node.ID + "&ticket=" + s.web.Tickets.Issue(secretOf(c), s.web.Now())
	}
	return goodbye
}

// joinByCode is Join with the limits on guessing codes and passwords. Neither stops a seat from being resumed.
func (s sockets) joinByCode(ctx context.Context, visitor room.Visitor, redirected bool) error {
	from, code, limits := visitor.Address, bounded(room.CleanCode(visitor.Hello.Code)), s.web.Limits
	passwordKey := from + " " + code
	outOfGuesses := limits.Passwords.Exhausted(passwordKey)
	if outOfGuesses {
		visitor.Hello.Password = "" // a resume needs none
	}

	err := guess(limits, s.rooms, from, code, func() error { return s.rooms.Join(ctx, visitor, redirected) })
	_, elsewhere := errors.AsType[*cluster.ElsewhereError](err)
	switch {
	case err == nil, elsewhere && !errors.Is(err, cluster.ErrCannotLook):
		limits.Remember(from, code)
	case errors.Is(err, room.ErrPasswordNeeded) && outOfGuesses:
		return limits.Passwords.Refuse(passwordKey)
	case errors.Is(err, room.ErrWrongPassword):
		limits.Passwords.Charge(passwordKey)
	}
	return err
}

// takeTicket turns a ticket back into the cookie. Whoever is refused here comes again by relay.
func (s sockets) takeTicket(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ticket := c.QueryParam("ticket")
		if ticket == "" {
			return next(c)
		}
		secret, valid := s.web.Tickets.Redeem(ticket, s.web.Now())
		if !valid {
			s.web.Advice.Warn("refused a ticket from another node", "fix", "if it goes on, set the machines' clocks right")
			return refusal.New(http.StatusForbidden, "This ticket is not valid, or has run out.")
		}
		c.Request().Header.Set("Cookie", ProfileCookie+"="+secret)
		return next(c)
	}
}

// adviseOnUpgrade names the setting to change, where a refused upgrade looks like the operator's mistake.
func (s sockets) adviseOnUpgrade(r *http.Request, err error) {
	switch {
	case errors.Is(err, transport.ErrOrigin):
		s.web.Advice.WrongOrigin(r)
	case errors.Is(err, transport.ErrNoUpgrade):
		s.web.Advice.Warn("a request for the socket came without its Upgrade and Connection headers",
			"fix", `make the proxy pass them on (nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade)`)
	}
}
