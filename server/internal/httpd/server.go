// Package httpd is the web server without the game's routes: Echo, its middleware, the bundle's pages and
// assets, the limits on each address, and the way to the other nodes. The routes are in api and admin.
package httpd

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/service/cluster"
)

// Config is the operator's settings. Every field may be left zero.
type Config struct {
	// AdminToken opens the admin routes. With none, nothing does.
	AdminToken string
	// Password makes the server private.
	Password string

	// ServerName is what the operator calls this server. With none, it goes by the game's name.
	ServerName string

	// BasePath begins and ends with a slash.
	BasePath string
	// PublicURL is where players reach the game, base path included.
	PublicURL string
	// LANURL stands in for PublicURL in the invites of somebody who sits at the server itself.
	// It is asked each time, since the machine may change its network, and returns "" while there is none.
	LANURL func() string
	// PeerName, if set, is the name in the other nodes' certificates, whatever their addresses.
	PeerName string
	// TrustedProxies are the peers whose forwarding headers are believed.
	TrustedProxies []netip.Prefix
	// Origins are the hosts, with their ports, of other sites whose pages may connect.
	Origins []string

	// MaxDescriptors is how many the process may open: what the system says.
	MaxDescriptors int
	// RequestTimeout is how long a client has to send a request, and a third of it for the headers: 30 s.
	RequestTimeout time.Duration
}

// Parts is what a Server works with. All are needed.
type Parts struct {
	Site      *Site
	Rooms     cluster.Rooms
	Hub       *transport.Hub
	Admission *admission.Controller
	// Footer lists the pages about this server. It is asked each time, since the operator may add one, and is given
	// the Pages to translate the titles with.
	Footer func(*Pages) []FooterPage
	// Secret is the same on every node of a cluster, and known to nobody else.
	Secret string
	// PasswordSecret is such a secret too, and outlasts a restart. Only a private server needs it.
	PasswordSecret string
	Log            *slog.Logger
	// Now is the clock of rate limits and sessions, which tests replace.
	Now func() time.Time
}

// Server is the web server, and the tools that its routes share.
type Server struct {
	// Routes takes routes written from "/": the base path is off a request by the time that it is matched.
	Routes *Router
	// Echo is for the routes that are no part of the API: the assets, the profiler and those between nodes.
	Echo        *echo.Echo
	Pages       *Pages
	Limits      *Limits
	Token       *Token
	Gate        *Gate
	Tickets     Tickets
	Peers       *Peers
	Descriptors *Descriptors
	Advice      *Advice
	Log         *slog.Logger
	Now         func() time.Time

	config Config
}

// Reading are the methods of a route that only reads. Link checkers and uptime monitors send HEAD.
var Reading = []string{http.MethodGet, http.MethodHead}

// New returns a server that has only the assets' routes. Nothing runs until Serve.
func New(config Config, parts Parts) (*Server, error) {
	config.BasePath = cmp.Or(config.BasePath, "/")
	config.RequestTimeout = cmp.Or(config.RequestTimeout, 30*time.Second)
	s := &Server{Echo: echo.New(), Log: parts.Log, Now: parts.Now, config: config, Advice: newAdvice(parts.Log, parts.Now)}
	s.Routes = &Router{Description: &openapi.Description{Error: errorReply{}, BasePath: config.BasePath}, echo: s.Echo}
	s.Pages = &Pages{config: config, site: parts.Site, rooms: parts.Rooms, footer: parts.Footer}
	s.Limits = newLimits(parts.Now, s.Advice)
	s.Token = &Token{secret: config.AdminToken, guesses: s.Limits.Tokens}
	s.Gate = newGate(config.Password, parts, s)
	s.Pages.gate = s.Gate
	s.Tickets = newTickets(parts.Secret + s.Gate.ticketSalt) // with the salt, a new password ends the old tickets too
	s.Routes.Description.NeedsPassword = func(route string) bool { return s.Gate.Private() && s.Gate.closes(route) }
	s.Peers = newPeers(parts, s)
	s.Descriptors = newDescriptors(config, parts, s)

	sameSite, err := s.refuseOtherSites()
	if err != nil {
		return nil, err
	}
	// Echo's Gzip and Timeout middlewares are absent on purpose, as each breaks WebSockets.
	e := s.Echo
	e.HTTPErrorHandler = s.answerError
	e.IPExtractor = echo.ExtractIPFromXFFHeader(s.trust()...)
	e.SchemeExtractor = s.Peers.relayedScheme(echo.ExtractSchemeFromHeaders(s.trust()...))
	e.Pre(s.observe, s.vetForwarding, s.Peers.acceptRelayed, s.securityHeaders, sameSite, s.stripBasePath)
	e.Use(s.Gate.guard)
	parts.Site.mount(e)
	return s, nil
}

// SetCookie sets a cookie that only the game's path gets, and no script can read. It is Secure only over https,
// since a browser would otherwise drop it.
func (s *Server) SetCookie(c echo.Context, name, value string, seconds int, sameSite http.SameSite) {
	c.SetCookie(&http.Cookie{
		Name: name, Value: value, Path: s.config.BasePath, MaxAge: seconds, HttpOnly: true, Secure: s.secure(c), SameSite: sameSite,
	})
}
