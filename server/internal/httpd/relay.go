package httpd

// This file passes a request on to the node that it is for. A relayed WebSocket is copied byte for
// byte, so pings, limits and slow readers are all between the browser and the room's owner.

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/cluster/directory"
)

// What a relaying node says of the client, in place of the forwarding headers that it has checked already.
const (
	addressHeader = "Glimwick-Address"
	schemeHeader  = "Glimwick-Scheme"
	// relayedKey is set in the context of a request that came by relay.
	relayedKey = "relayed"
)

// acceptRelayed makes a relayed request look as it did to the first node.
func (p *Peers) acceptRelayed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if r := c.Request(); r.Header.Get(addressHeader) != "" && p.sent(r) {
			r.RemoteAddr = net.JoinHostPort(r.Header.Get(addressHeader), "0")
			c.Set(relayedKey, true)
		}
		return next(c)
	}
}

// relayedScheme takes another node's word for the scheme, and otherwise that of usual.
func (p *Peers) relayedScheme(usual echo.SchemeExtractor) echo.SchemeExtractor {
	return func(r *http.Request) string {
		if scheme := r.Header.Get(schemeHeader); scheme != "" && p.sent(r) {
			return scheme
		}
		return usual(r)
	}
}

// relayTo makes a handler that sends a request wherever choose says. One that has been relayed stays, so none goes round in circles.
func (p *Peers) relayTo(choose func(echo.Context) (directory.Node, bool), next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Get(relayedKey) != nil {
			return next(c)
		}
		node, found := choose(c)
		if !found || node.ID == p.rooms.Status().Self {
			return next(c)
		}
		return p.relay(c, node)
	}
}

// ToNamed is a middleware that relays to the node in the query. If that has gone, the request is this server's.
func (p *Peers) ToNamed(next echo.HandlerFunc) echo.HandlerFunc {
	return p.relayTo(func(c echo.Context) (directory.Node, bool) { return p.rooms.Status().Node(c.QueryParam("node")) }, next)
}

// SocketToNamed is ToNamed for a player's socket. A page cannot read why an upgrade failed, so if the node does not
// answer, as when it has just died, the socket is taken here: Play finds a room, and an invite is told that its room is moving.
func (p *Peers) SocketToNamed(next echo.HandlerFunc) echo.HandlerFunc {
	named := p.ToNamed(next)
	return func(c echo.Context) error {
		err := named(c)
		if errors.Is(err, errNodeSilent) && c.Request().Context().Err() == nil {
			return next(c)
		}
		return err
	}
}

// ToOwner is a middleware that relays to the node that has the room in the path.
func (p *Peers) ToOwner(next echo.HandlerFunc) echo.HandlerFunc {
	return p.relayTo(func(c echo.Context) (directory.Node, bool) { return p.rooms.Owner(c.Request().Context(), CodeOf(c)) }, next)
}

// maxPlacedBytes is the largest body that any route behind ToRoomiest takes: the text of a map.
const maxPlacedBytes = arena.MaxTextBytes

// ToRoomiest is a middleware that relays the opening of a lobby to the node with the most headroom. If that does not
// answer, the lobby is opened here.
func (p *Peers) ToRoomiest(next echo.HandlerFunc) echo.HandlerFunc {
	placed := p.relayTo(func(echo.Context) (directory.Node, bool) { return p.rooms.PlaceLobby() }, next)
	return func(c echo.Context) error {
		r := c.Request()
		body, err := io.ReadAll(io.LimitReader(r.Body, maxPlacedBytes+1))
		if err != nil {
			return refusal.New(http.StatusBadRequest, "The body was cut short: {cause}.", "cause", err.Error())
		}
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		err = placed(c)
		if !errors.Is(err, errNodeSilent) {
			return err
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		return next(c)
	}
}

// RelayAssets sends a request for an asset that this bundle lacks to a node of another release, which in a rolling upgrade has it.
func (p *Peers) RelayAssets(e *echo.Echo) {
	ofOtherBuild := func(echo.Context) (directory.Node, bool) {
		for _, node := range p.rooms.Status().Nodes {
			if node.Build != p.build && !node.Quiet && !node.Draining {
				return node, true
			}
		}
		return directory.Node{}, false
	}
	e.Match(Reading, "/assets/*", p.relayTo(ofOtherBuild, echo.NotFoundHandler))
}

var errNodeSilent = refusal.New(http.StatusBadGateway, "The server that has this does not answer. Try again in a few seconds.")

// relay returns when the reply, or the socket, has ended.
func (p *Peers) relay(c echo.Context, node directory.Node) (failure error) {
	target, err := url.Parse(node.URL)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(c.Request().Context())
	defer cancel()
	if c.IsWebSocket() {
		// The owner has its own count, but cannot bound what is held open here.
		if from := NetworkOf(c); !p.token.BorneBy(c) {
			if err := p.limits.OpenSocket(from); err != nil {
				return err
			}
			defer p.limits.CloseSocket(from)
		}
		p.relaying.Add(1)
		defer p.relaying.Add(-1)
		defer context.AfterFunc(p.stopping, cancel)()
	}
	upgraded := false
	proxy := httputil.ReverseProxy{
		Transport: p.transport,
		ErrorLog:  slog.NewLogLogger(p.log.Handler(), slog.LevelDebug),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = r.In.Host // which the page's origin must match
			for _, name := range forwardingHeaders {
				r.Out.Header.Del(name)
			}
			r.Out.Header.Set(nodeHeader, p.credential)
			r.Out.Header.Set(addressHeader, c.RealIP())
			r.Out.Header.Set(schemeHeader, c.Scheme())
		},
		ModifyResponse: func(reply *http.Response) error {
			if socket, is := reply.Body.(io.ReadWriteCloser); is {
				reply.Body, upgraded = wholeSocket{socket}, true
			}
			// The other node's headers take the place of this one's.
			maps.DeleteFunc(c.Response().Header(), func(name string, _ []string) bool { return reply.Header[name] != nil })
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, err error) {
			if upgraded {
				return // the node did answer, and the client's connection may be beyond replying on
			}
			failure = errNodeSilent
			if ctx.Err() != nil {
				return
			}
			p.adviseOnSilence(node, err)
			// Any other failure may be the request's doing, and no client may get a node shunned.
			if call, is := errors.AsType[*net.OpError](err); is && call.Op == "dial" {
				p.rooms.Unreachable(node.ID)
			}
		},
	}
	// The proxy panics to cut a reply that has broken off. Anything else is not its own.
	defer func() {
		if cause := recover(); cause != nil && cause != http.ErrAbortHandler { //nolint:errorlint // as net/http compares it
			panic(cause)
		}
	}()
	proxy.ServeHTTP(c.Response(), c.Request().WithContext(ctx))
	return failure
}

// A wholeSocket makes a relay end when either side does. Left to itself, the proxy would pass that on as
// a half-close, and wait for the other side, which may be a frozen node or a client that never answers.
type wholeSocket struct{ io.ReadWriteCloser }

func (w wholeSocket) Read(p []byte) (int, error) {
	n, err := w.ReadWriteCloser.Read(p)
	if errors.Is(err, io.EOF) {
		err = net.ErrClosed
	}
	return n, err
}
