// Package httpd is the server as the network sees it: the pages, the socket's door and the HTTP API.
// New puts it together with the loop, the sockets and all that works beside them, and Serve runs the whole.
//
// Each topic is a file that adds its own routes; routes.go is the table of contents.
package httpd

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/admission/machine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/store"
)

// Config sets up a Server. Every field but Store may be left zero.
type Config struct {
	// Store is the open database. Its opener closes it, after Serve has returned.
	Store *store.Store
	// Loop and Socket are passed on, once New has filled in their logs and the hooks that join them to the rest.
	Loop   loop.Config
	Socket transport.Config
	Log    *slog.Logger
	// Replays is passed on, with its Store, Log and Now. With no MaxBytes, no round is recorded.
	Replays replay.Config
	// Bundle is the built pages. With none, each page says to run make.
	Bundle fs.FS
	// ScriptDir is the folder of the operator's house rules. With none there are only the built-in ones.
	ScriptDir string
	// Cluster is nil for a lone server.
	Cluster *Cluster
	// AdminToken opens the admin routes. With none, nothing does.
	AdminToken string

	// BasePath begins and ends with a slash.
	BasePath string
	// PublicURL is where players reach the game, base path included.
	PublicURL string
	// LANURL stands in for PublicURL in the invites of somebody who sits at the server itself.
	LANURL string
	// TrustedProxies are the peers whose forwarding headers are believed.
	TrustedProxies []netip.Prefix
	// Origins are the hosts, with their ports, of other sites whose pages may connect.
	Origins []string

	// MaxDescriptors is how many the process may open: what the system says.
	MaxDescriptors int
	// RequestTimeout is how long a client has to send a request, and a third of it for the headers: 30 s.
	RequestTimeout time.Duration
	// LookupPatience is how long a player waits for their level and look, before going in without: 250 ms.
	LookupPatience time.Duration
	// Now is the clock of rate limits and caches, which tests replace.
	Now func() time.Time
}

// Server is one whole game server.
type Server struct {
	// These are safe from any goroutine.
	Loop   *loop.Loop
	Hub    *transport.Hub
	Store  *store.Store
	Keeper *checkpoint.Keeper
	Shelf  *replay.Store
	// Node is nil on a lone server, and so is peers.
	Node *cluster.Node

	config  Config
	log     *slog.Logger
	echo    *echo.Echo
	site    *site
	limits  *limits
	listing listing
	advice  advice
	admin   admin
	cinema  cinema
	scripts *script.Library
	peers   *peers

	descriptors *descriptors
}

// New assembles a server. Nothing runs until Serve.
func New(config Config) (*Server, error) {
	config = config.withDefaults()
	site, err := readSite(config.Bundle)
	if err != nil {
		return nil, fmt.Errorf("reading the web bundle: %w", err)
	}
	s := &Server{Store: config.Store, config: config, log: config.Log, site: site, limits: newLimits(config.Now)}
	s.advice.last = map[string]time.Time{}

	config.Socket.Log, config.Socket.Origins = s.log, s.origins()
	s.Hub = transport.NewHub(config.Socket)
	config.Loop.Log, config.Loop.Flush = s.log, s.Hub.Flush
	s.Keeper = checkpoint.New(s.Store, s.log)
	config.Loop.Keeper, config.Loop.Clustered = s.Keeper, config.Cluster != nil
	events := new(room.Events)
	events.ResultChanged.Subscribe(s.record)
	events.ReportMade.Subscribe(s.takeReport)
	config.Loop.Room.Events, config.Loop.Room.Barred = events, s.barred
	if err := s.setUpReplays(&config.Loop.Room); err != nil {
		return nil, err
	}
	if s.scripts, err = script.Open(script.Config{Dir: config.ScriptDir, Log: s.log}); err != nil {
		return nil, err
	}
	config.Loop.Room.Rulebook = s.scripts
	s.descriptors = newDescriptors(config.MaxDescriptors)
	config.Loop.Descriptors, config.Loop.CPU = s.descriptors.members(), machine.CPUTime
	s.Loop = loop.New(config.Loop)
	s.setUpNode()
	if err := s.setUpAdmin(); err != nil {
		return nil, err
	}
	s.echo, err = s.routes()
	return s, err
}

func (c Config) withDefaults() Config {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	c.BasePath = cmp.Or(c.BasePath, "/")
	c.LookupPatience = cmp.Or(c.LookupPatience, 250*time.Millisecond)
	c.MaxDescriptors = cmp.Or(c.MaxDescriptors, machine.MaxDescriptors())
	c.RequestTimeout = cmp.Or(c.RequestTimeout, 30*time.Second)
	if c.Bundle == nil {
		c.Bundle = embed.FS{}
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	return c
}

// ServeHTTP is the routes alone, for a test that ticks the loop itself.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }
