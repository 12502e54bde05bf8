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

	"glimwick/server/internal/service/cluster/directory"
)

// What a relaying node says of the client, in place of the forwarding headers that it has weighed already.
const (
	addressHeader = "Glimwick-Address"
	schemeHeader  = "Glimwick-Scheme"
	// relayedKey is set in the context of a request that came by relay.
	relayedKey = "relayed"
)

// acceptRelayed makes a relayed request look as it did to the first node.
func (s *Server) acceptRelayed(next echo.HandlerFunc) echo.HandlerFunc {
	if s.Node == nil {
		return next
	}
	return func(c echo.Context) error {
		if r := c.Request(); r.Header.Get(addressHeader) != "" && s.peers.sent(r) {
			r.RemoteAddr = net.JoinHostPort(r.Header.Get(addressHeader), "0")
			c.Set(relayedKey, true)
		}
		return next(c)
	}
}

// relayedScheme takes another node's word for the scheme, and otherwise that of usual.
func (s *Server) relayedScheme(usual echo.SchemeExtractor) echo.SchemeExtractor {
	return func(r *http.Request) string {
		if scheme := r.Header.Get(schemeHeader); scheme != "" && s.Node != nil && s.peers.sent(r) {
			return scheme
		}
		return usual(r)
	}
}

// relayTo is a middleware that sends a request wherever choose says. One that has been relayed stays, so none goes round in circles.
func (s *Server) relayTo(choose func(echo.Context) (directory.Node, bool)) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if s.Node == nil {
			return next
		}
		return func(c echo.Context) error {
			if c.Get(relayedKey) == nil {
				if node, found := choose(c); found && node.ID != s.Node.Self.ID {
					return s.relay(c, node)
				}
			}
			return next(c)
		}
	}
}

// named chooses the node in the query. If that has gone, the request is this node's.
func (s *Server) named(c echo.Context) (directory.Node, bool) {
	return s.Node.Directory.Node(c.QueryParam("node"))
}

// owning chooses the node that has the room in the path.
func (s *Server) owning(c echo.Context) (directory.Node, bool) {
	return s.Node.OwnerOf(c.Request().Context(), codeOf(c))
}

// ofOtherBuild chooses a node of another release, which in a rolling upgrade has the assets that this one lacks.
func (s *Server) ofOtherBuild(echo.Context) (directory.Node, bool) {
	for _, node := range s.Node.Directory.Nodes() {
		if node.Build != s.site.build && !node.Quiet && !node.Draining {
			return node, true
		}
	}
	return directory.Node{}, false
}

// placeLobby relays the opening of a lobby to the node with the most headroom. If that does not answer, it is opened here.
func (s *Server) placeLobby(next echo.HandlerFunc) echo.HandlerFunc {
	if s.Node == nil {
		return next
	}
	placed := s.relayTo(func(echo.Context) (directory.Node, bool) { return s.Node.PlaceLobby(), true })(next)
	return func(c echo.Context) error {
		r := c.Request()
		body, err := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes+1))
		if err != nil {
			return refusal(http.StatusBadRequest, "The body was cut short: %v.", err)
		}
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		if err := placed(c); err != errNodeSilent { //nolint:errorlint // it is never wrapped
			return err
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		return next(c)
	}
}

var errNodeSilent = refusal(http.StatusBadGateway, "The server that has this does not answer. Try again in a few seconds.")

// relay returns when the reply, or the socket, has ended.
func (s *Server) relay(c echo.Context, node directory.Node) (failure error) {
	target, err := url.Parse(node.URL)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(c.Request().Context())
	defer cancel()
	if c.IsWebSocket() {
		// The owner has its own count, but cannot bound what is held open here.
		if from := networkOf(c); !s.isAdmin(c) {
			if !s.limits.openSocket(from) {
				return s.tooManySockets(from)
			}
			defer s.limits.closeSocket(from)
		}
		s.peers.relaying.Add(1)
		defer s.peers.relaying.Add(-1)
		defer context.AfterFunc(s.peers.stopping, cancel)()
	}
	proxy := httputil.ReverseProxy{
		Transport: s.peers.transport,
		ErrorLog:  slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = r.In.Host // which the page's origin must match
			for _, name := range forwardingHeaders {
				r.Out.Header.Del(name)
			}
			r.Out.Header.Set(nodeHeader, s.peers.password)
			r.Out.Header.Set(addressHeader, c.RealIP())
			r.Out.Header.Set(schemeHeader, c.Scheme())
		},
		ModifyResponse: func(reply *http.Response) error {
			if socket, is := reply.Body.(io.ReadWriteCloser); is {
				reply.Body = wholeSocket{socket}
			}
			// The other node's headers take the place of this one's.
			maps.DeleteFunc(c.Response().Header(), func(name string, _ []string) bool { return reply.Header[name] != nil })
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, err error) {
			if failure = errNodeSilent; ctx.Err() == nil {
				s.advise("another node does not answer", "node", node.ID, "error", err, "fix", "if it is running, check its --node-url")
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
