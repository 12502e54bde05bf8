package httpd

// This file makes the nodes of a cluster one server to the operator.

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/metrics"
)

// catchUpEvery is how often a node fetches the bans and the panel's sessions, in case it was out of reach when they changed.
const catchUpEvery = 30 * time.Second

// health is what a node's lease says of its loop.
type health struct {
	Level      metrics.Level `json:"level"`
	Headline   string        `json:"headline"`
	Load       float64       `json:"load"`
	BudgetMs   float64       `json:"budgetMs"`
	AvgTickMs  float64       `json:"avgTickMs"`
	P95TickMs  float64       `json:"p95TickMs"`
	MaxDriftMs float64       `json:"maxDriftMs"`
	StoreError string        `json:"storeError"`
	sums
}

// sums are the figures that add up over the nodes.
type sums struct {
	Players      int   `json:"players"`
	Spectators   int   `json:"spectators"`
	Bots         int   `json:"bots"`
	OverrunTicks int64 `json:"overrunTicks"`
}

func (s *Server) health() health {
	h, l := s.admin.recorder.History(0, 0), s.Loop.Stats()
	return health{
		h.Verdict.Level, h.Verdict.Headline, h.Verdict.Load, l.BudgetMs, l.AvgTickMs, l.P95TickMs, l.MaxDriftMs, h.StoreError,
		sums{l.Players, l.Spectators, l.Bots, l.OverrunTicks},
	}
}

// listNodes answers from the leases, so a node that is stuck delays nothing. A lone server lists none.
func (s *Server) listNodes(c echo.Context) error {
	var reply struct {
		Self           string           `json:"self"`
		DirectoryError string           `json:"directoryError"`
		Nodes          []directory.Node `json:"nodes"`
		Totals         struct {
			Rooms int `json:"rooms"`
			sums
		} `json:"totals"`
	}
	if reply.Nodes = []directory.Node{}; s.Node != nil {
		reply.Self, reply.Nodes = s.Node.Self.ID, append(reply.Nodes, s.Node.Directory.Nodes()...)
		if err := s.Node.Directory.Trouble(); err != nil {
			reply.DirectoryError = err.Error()
		}
	}
	for _, node := range reply.Nodes {
		var h sums
		_ = json.Unmarshal(node.Health, &h) // one that is leaving has none
		t := &reply.Totals
		t.Rooms, t.OverrunTicks = t.Rooms+node.Rooms, t.OverrunTicks+h.OverrunTicks
		t.Players, t.Spectators, t.Bots = t.Players+h.Players, t.Spectators+h.Spectators, t.Bots+h.Bots
	}
	return c.JSON(http.StatusOK, reply)
}

// placedRoom is a room in the operator's list.
type placedRoom struct {
	loop.Listing
	Node string `json:"node,omitempty"`
}

func (s *Server) ownRooms(ctx context.Context) ([]placedRoom, error) {
	rooms, err := s.Loop.Rooms(ctx)
	placed := make([]placedRoom, len(rooms))
	for i, r := range rooms {
		if placed[i].Listing = r; s.Node != nil {
			placed[i].Node = s.Node.Self.ID
		}
	}
	return placed, err
}

// news is what the operator has done on one node, for the others to do too.
type news struct {
	Announcement string `json:"announcement,omitempty"`
	BansChanged  bool   `json:"bansChanged,omitempty"`
	// Sessions are those of the panel that have begun or ended.
	Sessions []keyedSession `json:"sessions,omitempty"`
}

// spread returns how many people a ban removed on other nodes, and how many nodes were not reached.
func (s *Server) spread(ctx context.Context, n news) (expelled, missed int) {
	for _, a := range askAll[int](ctx, s, "news", n) {
		if expelled += a.value; a.err != nil {
			missed++
		}
	}
	return expelled, missed
}

// nodeRoutes are between nodes of any two releases, so they only ever gain fields.
func (s *Server) nodeRoutes(e *echo.Echo) {
	if s.Node == nil {
		return
	}
	api := e.Group("/api/node", s.requireNode, withPatience)
	api.POST("/news", s.takeNews)
	api.POST("/sessions", func(c echo.Context) error { return c.JSON(http.StatusOK, s.admin.sessions.unexpired(s.config.Now())) })
	api.POST("/rooms", func(c echo.Context) error {
		rooms, err := s.ownRooms(c.Request().Context())
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, rooms)
	})
}

func (s *Server) takeNews(c echo.Context) (err error) {
	var n news
	if err := readJSON(c, &n); err != nil {
		return err
	}
	ctx, expelled := c.Request().Context(), 0
	s.admin.sessions.merge(n.Sessions)
	switch {
	case n.Announcement != "":
		err = s.Loop.Announce(ctx, n.Announcement)
	case n.BansChanged:
		if err = s.loadBans(ctx); err == nil {
			expelled = s.expelBarred(ctx)
		}
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, expelled)
}

// keepCatchingUp runs beside the listener: nodes that start together would otherwise each wait for the others' answers.
func (s *Server) keepCatchingUp(ctx context.Context) {
	for {
		for _, a := range askAll[[]keyedSession](ctx, s, "sessions", nil) {
			s.admin.sessions.merge(a.value)
		}
		if s.loadBans(ctx) == nil {
			s.expelBarred(ctx)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(catchUpEvery):
		}
	}
}
