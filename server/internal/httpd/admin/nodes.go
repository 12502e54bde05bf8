package admin

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/service/moderation"
)

// catchUpEvery is how often a node fetches the bans and the panel's sessions, in case it was out of reach when they changed.
const catchUpEvery = 30 * time.Second

// Nodes tells the other nodes what the operator has done on this one, and hears the same from them.
// A lone server has no others, so it tells nobody.
type Nodes struct {
	web      *httpd.Server
	cluster  cluster.Rooms
	rooms    *matchmaker.Matchmaker
	bans     *moderation.Bans
	operator moderation.Operator
	sessions *sessions
}

// NodeList is the reply of GET /api/admin/nodes.
type NodeList struct {
	Self           string           `json:"self"`
	DirectoryError string           `json:"directoryError"`
	Nodes          []directory.Node `json:"nodes"`
	Totals         NodeTotals       `json:"totals"`
}

// NodeTotals are summed over the nodes.
type NodeTotals struct {
	Rooms int `json:"rooms"`
	metrics.Sums
}

// list answers from the leases, so a node that is stuck delays nothing.
func (n *Nodes) list(c echo.Context) error {
	status := n.cluster.Status()
	reply := NodeList{Self: status.Self, Nodes: append([]directory.Node{}, status.Nodes...)}
	if status.Trouble != nil {
		reply.DirectoryError = status.Trouble.Error()
	}
	for _, node := range reply.Nodes {
		var sums metrics.Sums
		_ = json.Unmarshal(node.Health, &sums) // one that is leaving has none
		reply.Totals.Rooms += node.Rooms
		reply.Totals.Add(sums)
	}
	return c.JSON(http.StatusOK, reply)
}

// PlacedRoom is a room in the operator's list.
type PlacedRoom struct {
	matchmaker.Listing
	Node string `json:"node,omitempty"`
}

func (n *Nodes) ownRooms(ctx context.Context) ([]PlacedRoom, error) {
	rooms, err := n.rooms.List(ctx)
	placed, self := make([]PlacedRoom, len(rooms)), n.cluster.Status().Self
	for i, r := range rooms {
		placed[i] = PlacedRoom{r, self}
	}
	return placed, err
}

// allRooms leaves out those of a node that does not answer.
func (n *Nodes) allRooms(ctx context.Context) ([]PlacedRoom, error) {
	rooms, err := n.ownRooms(ctx)
	if err != nil {
		return nil, err
	}
	others, _ := httpd.AskOthers[[]PlacedRoom](ctx, n.web.Peers, "rooms", nil)
	return append(rooms, slices.Concat(others...)...), nil
}

// news is what the operator has done on one node, for the others to do too.
type news struct {
	Announcement string `json:"announcement,omitempty"`
	BansChanged  bool   `json:"bansChanged,omitempty"`
	// Sessions are those of the panel that have begun, watched a room or ended.
	Sessions []keyedSession `json:"sessions,omitempty"`
}

// tell returns how many people a ban removed on other nodes, and how many nodes were not reached.
func (n *Nodes) tell(ctx context.Context, what news) (expelled, missed int) {
	counts, missed := httpd.AskOthers[int](ctx, n.web.Peers, "news", what)
	for _, count := range counts {
		expelled += count
	}
	return expelled, missed
}

// Mount adds the routes that other nodes call. They are between any two releases, so they only ever gain fields.
func (n *Nodes) Mount() {
	api := n.web.Peers.Routes(n.web.Echo)
	api.POST("/news", n.hear)
	api.POST("/sessions", func(c echo.Context) error { return c.JSON(http.StatusOK, n.sessions.unexpired(n.web.Now())) })
	api.POST("/rooms", func(c echo.Context) error {
		rooms, err := n.ownRooms(c.Request().Context())
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, rooms)
	})
}

func (n *Nodes) hear(c echo.Context) (err error) {
	var what news
	if err := httpd.ReadJSON(c, &what); err != nil {
		return err
	}
	ctx, expelled := c.Request().Context(), 0
	n.mergeSessions(ctx, what.Sessions)
	switch {
	case what.Announcement != "":
		err = n.operator.Announce(ctx, what.Announcement)
	case what.BansChanged:
		expelled, err = n.reloadBans(ctx)
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, expelled)
}

// mergeSessions also ends the operator's watching, if a session has been signed out.
func (n *Nodes) mergeSessions(ctx context.Context, changes []keyedSession) {
	signedOut := n.sessions.merge(changes)
	if signedOut {
		n.operator.StopWatching(ctx)
	}
}

// ExpireSessions ends the operator's watching when a session that began it expires. It returns when the context ends.
func (n *Nodes) ExpireSessions(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		expired := n.sessions.endWatchers(n.web.Now())
		if expired {
			n.operator.StopWatching(ctx)
		}
	}
}

// ReloadBans has every node read the bans again. One that fails to does so later, by itself.
func (n *Nodes) ReloadBans(ctx context.Context) {
	_, _ = n.reloadBans(ctx)
	n.tell(ctx, news{BansChanged: true})
}

func (n *Nodes) reloadBans(ctx context.Context) (expelled int, err error) {
	if err := n.bans.Reload(ctx); err != nil {
		return 0, err
	}
	return n.operator.ExpelBanned(ctx), nil
}

// Run catches up on missed news until the context ends. It must run beside the listener, not before it: nodes
// that start together would each wait for the others' answers.
func (n *Nodes) Run(ctx context.Context) {
	for {
		others, _ := httpd.AskOthers[[]keyedSession](ctx, n.web.Peers, "sessions", nil)
		n.mergeSessions(ctx, slices.Concat(others...))
		_, _ = n.reloadBans(ctx) // the next turn tries again
		select {
		case <-ctx.Done():
			return
		case <-time.After(catchUpEvery):
		}
	}
}
