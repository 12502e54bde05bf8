// Package admin is the operator's routes: the panel's API, the metrics and the profiler, and those by which
// the nodes of a cluster act as one server to the operator.
package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/service/webhook"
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
	Webhooks *webhook.Service
}

// Mount adds the operator's routes to a server. Every server must run ExpireSessions on what it returns,
// and a node of a cluster must also mount and run that.
func Mount(web *httpd.Server, parts Parts) *Nodes {
	nodes := &Nodes{web: web, cluster: parts.Rooms, rooms: parts.Engine.Rooms, bans: parts.Bans, operator: parts.Operator, sessions: newSessions()}
	log := audit{parts.Audit, parts.Store.Moderation}
	login := login{web, nodes.sessions, nodes, log}
	e := web.Routes

	// The page holds no data, and must load for its login form to show.
	for _, path := range []string{"/admin", "/admin/"} {
		e.Match(httpd.Reading, path, web.Pages.Handler(panelPage, httpd.DefaultPreview)).Page()
	}
	e.GET("/api/admin-session", login.show).Doc("Says whether this browser is signed in to the panel.", SessionState{})
	e.POST("/api/admin-session", login.signIn, httpd.WithDeadline).
		Doc("Signs a browser in, with a cookie.", SessionState{}).Body(struct{ Token string }{})
	e.ForAdmin().DELETE("/api/admin-session", login.signOut, login.require, httpd.WithDeadline).Doc("Signs a browser out.", nil)

	// Whatever is added to these groups is closed, and so is whatever is not found in them.
	e.ForAdmin().Group("/metrics", login.require).GET("", echo.WrapHandler(parts.Recorder.Handler())).
		Doc("Returns the metrics, for Prometheus.", openapi.Media("text/plain"))
	profilerRoutes(web.Echo.Group("/debug", login.require))
	api := e.ForAdmin().Group("/api/admin", login.require, httpd.WithDeadline)

	// Some routes are about the node that the query names, and some go to the node that has the room.
	const node, before = "The id of a cluster's node.", "Only those with lower ids."
	const stillNamed = "The name that the player must still have."
	named, owner := web.Peers.ToNamed, web.Peers.ToOwner

	ticks := ticks{parts.Engine, parts.Hub, parts.Recorder}
	api.GET("/nodes", nodes.list).Doc("Lists a cluster's nodes.", NodeList{})
	api.GET("/loop", ticks.show, named).
		Doc("Returns the loop's health.", loopReply{}).Query("last", "How many ticks the times cover.").Query("node", node)
	api.GET("/history", ticks.history, named).
		Doc("Returns a sample for each second.", metrics.History{}).Query("last", "How many.").Query("after", "Only those that ended later.").Query("node", node)
	api.PUT("/broadcast-every", log.as("broadcast-every", ticks.setBroadcastEvery), named).
		Doc("Sets how often frames are sent.", nil).Body(struct{ Ticks int }{}).Query("node", node)
	api.GET("/scripts", func(c echo.Context) error { return c.JSON(http.StatusOK, parts.Scripts.Statuses()) }, named).
		Doc("Lists the scripts.", []script.Status{}).Query("node", node)

	rooms := rooms{parts.Engine.Rooms, parts.Operator, nodes, web.Limits}
	api.GET("/rooms", rooms.list).Doc("Lists every room.", []PlacedRoom{})
	api.GET("/rooms/:code", rooms.show, owner).Doc("Returns one room.", room.Details{})
	api.DELETE("/rooms/:code", log.as("close-room", rooms.close), owner).Doc("Closes a room.", nil)
	api.POST("/rooms/:code/watch", log.as("watch", rooms.watch), login.noteWatching, owner).
		Doc("Returns a token with which to watch a room.", watchReply{})
	api.POST("/rooms/:code/players/:id/kick", log.as("kick", onPlayer(parts.Operator.Kick)), owner).
		Doc("Removes a person from a room.", nil).Query("name", stillNamed)
	api.POST("/rooms/:code/players/:id/mute", log.as("mute", onPlayer(parts.Operator.Mute)), owner).Doc("Mutes a person.", nil).Query("name", stillNamed)
	api.POST("/rooms/:code/players/:id/unmute", log.as("unmute", onPlayer(parts.Operator.Unmute)), owner).
		Doc("Lets a person chat again.", nil).Query("name", stillNamed)
	api.POST("/announcements", log.as("announce", rooms.announce)).
		Doc("Says something in every room.", nil).Body(struct{ Text string }{}).Also(http.StatusOK, announceReply{})

	bans := bans{parts.Bans, parts.Store.Profiles, parts.Operator, nodes, web.Now}
	api.GET("/bans", bans.list).Doc("Lists the bans in force.", []store.Ban{})
	api.POST("/bans", log.as("ban", bans.add)).Doc("Bans a profile or an address.", AddedBan{}).Body(banRequest{})
	api.DELETE("/bans/:id", log.as("unban", bans.lift)).
		Doc("Lifts a ban.", nil).Also(http.StatusOK, LiftedBan{}).Query("others", "If it is there, the reply has the bans that still apply.")

	reports := reports{parts.Store.Moderation, parts.Reports}
	api.GET("/reports", reports.list).Doc("Lists the newest reports.", reportPage{}).Query("state", "open or resolved.").Query("before", before)
	api.POST("/reports/:id/resolve", log.as("resolve-report", reports.resolving(true))).Doc("Marks a report as dealt with.", nil)
	api.POST("/reports/:id/reopen", log.as("reopen-report", reports.resolving(false))).Doc("Marks a report as open.", nil)

	leaderboard := leaderboard{parts.Store.Leaderboards}
	api.GET("/leaderboard", leaderboard.list).Doc("Returns a leaderboard with its profiles.", []store.Standing{}).Query("period", "today, week or all.")
	api.DELETE("/leaderboard/:profile", log.as("remove-from-leaderboard", leaderboard.remove)).
		Doc("Takes a profile's rounds off every leaderboard.", nil)

	savedMaps{parts.Store.Maps, parts.Reports}.mount(api, log)
	dailyBoard{parts.Store.Daily, web.Now}.mount(api, log)

	webhooks := webhooks{parts.Webhooks}
	api.GET("/webhooks", webhooks.list).Doc("Lists the receivers of webhooks, with their latest deliveries.", []webhook.Status{})
	api.POST("/webhooks/:id/test", log.as("test-webhook", webhooks.test)).Doc("Queues a test for a receiver.", nil)

	api.GET("/audit", log.list).Doc("Lists the newest entries of the audit log.", auditPage{}).Query("before", before)
	return nodes
}
