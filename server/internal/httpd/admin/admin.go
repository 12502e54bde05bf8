// Package admin is the operator's routes: the panel's API, the metrics and the profiler, and those by which
// the nodes of a cluster act as one server to the operator.
package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/store"
)

const panelPage = "admin.html"

// Parts is what the routes work with.
type Parts struct {
	Engine   *engine.Engine
	Rooms    cluster.Rooms
	Hub      *transport.Hub
	Store    *store.Store
	Recorder *metrics.Recorder
	Scripts  *script.Library
	Bans     *moderation.Bans
	Operator moderation.Operator
	Reports  *moderation.Reports
	Audit    *moderation.Audit
}

// Mount adds the operator's routes to a server. Every server must run ExpireSessions on what it returns,
// and a node of a cluster must also mount and run that.
func Mount(web *httpd.Server, parts Parts) *Nodes {
	nodes := &Nodes{web: web, cluster: parts.Rooms, rooms: parts.Engine.Rooms, bans: parts.Bans, operator: parts.Operator, sessions: newSessions()}
	log := audit{parts.Audit, parts.Store.Moderation}
	login := login{web, nodes.sessions, nodes, log}
	e := web.Echo

	// The page holds no data, and must load for its login form to show.
	for _, path := range []string{"/admin", "/admin/"} {
		e.Match(httpd.Reading, path, web.Pages.Handler(panelPage, httpd.DefaultPreview))
	}
	e.GET("/api/admin-session", login.show)
	e.POST("/api/admin-session", login.signIn, httpd.WithDeadline)
	e.DELETE("/api/admin-session", login.signOut, login.require, httpd.WithDeadline)

	// Whatever is added to these groups is closed, and so is whatever is not found in them.
	e.Group("/metrics", login.require).GET("", echo.WrapHandler(parts.Recorder.Handler()))
	profilerRoutes(e.Group("/debug", login.require))
	api := e.Group("/api/admin", login.require, httpd.WithDeadline)

	// Some routes are about the node that the query names, and some go to the node that has the room.
	named, owner := web.Peers.ToNamed, web.Peers.ToOwner

	ticks := ticks{parts.Engine, parts.Hub, parts.Recorder}
	api.GET("/nodes", nodes.list)
	api.GET("/loop", ticks.show, named)
	api.GET("/history", ticks.history, named)
	api.PUT("/broadcast-every", log.as("broadcast-every", ticks.setBroadcastEvery), named)
	api.GET("/scripts", func(c echo.Context) error { return c.JSON(http.StatusOK, parts.Scripts.Statuses()) }, named)

	rooms := rooms{parts.Engine.Rooms, parts.Operator, nodes, web.Limits}
	api.GET("/rooms", rooms.list)
	api.GET("/rooms/:code", rooms.show, owner)
	api.DELETE("/rooms/:code", log.as("close-room", rooms.close), owner)
	api.POST("/rooms/:code/watch", log.as("watch", rooms.watch), login.noteWatching, owner)
	api.POST("/rooms/:code/players/:id/kick", log.as("kick", onPlayer(parts.Operator.Kick)), owner)
	api.POST("/rooms/:code/players/:id/mute", log.as("mute", onPlayer(parts.Operator.Mute)), owner)
	api.POST("/rooms/:code/players/:id/unmute", log.as("unmute", onPlayer(parts.Operator.Unmute)), owner)
	api.POST("/announcements", log.as("announce", rooms.announce))

	bans := bans{parts.Bans, parts.Store.Profiles, parts.Operator, nodes, web.Now}
	api.GET("/bans", bans.list)
	api.POST("/bans", log.as("ban", bans.add))
	api.DELETE("/bans/:id", log.as("unban", bans.lift))

	reports := reports{parts.Store.Moderation, parts.Reports}
	api.GET("/reports", reports.list)
	api.POST("/reports/:id/resolve", log.as("resolve-report", reports.resolving(true)))
	api.POST("/reports/:id/reopen", log.as("reopen-report", reports.resolving(false)))

	leaderboard := leaderboard{parts.Store.Leaderboards}
	api.GET("/leaderboard", leaderboard.list)
	api.DELETE("/leaderboard/:profile", log.as("remove-from-leaderboard", leaderboard.remove))

	api.GET("/audit", log.list)
	return nodes
}
