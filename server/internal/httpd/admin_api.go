package httpd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/store"
)

const adminPage = "admin.html"

// admin is the operator's side of a server.
type admin struct {
	recorder *metrics.Recorder
	sessions *sessions
	bans     banList
	reports  chan store.Report
}

func (s *Server) setUpAdmin() error {
	s.admin.recorder = metrics.NewRecorder(metrics.Sources{
		Loop: s.Loop, Hub: s.Hub, Store: s.Store, Node: s.Node, Checkpoints: &s.Keeper.Outage, Replays: &s.Shelf.Outage, Log: s.log,
	}, time.Now())
	s.admin.sessions = newSessions()
	s.admin.reports = make(chan store.Report, maxWaitingReports)
	if err := s.loadBans(context.Background()); err != nil {
		return fmt.Errorf("reading the bans: %w", err)
	}
	return nil
}

// adminRoutes is the table of contents of the admin_*.go files.
func (s *Server) adminRoutes(e *echo.Echo) {
	// The page holds no data, and must load for its login form to show.
	for _, path := range []string{"/admin", "/admin/"} {
		e.Match(reading, path, func(c echo.Context) error { return s.sendPage(c, http.StatusOK, adminPage, defaultPreview) })
	}
	e.GET("/api/admin-session", s.showSession)
	e.POST("/api/admin-session", s.adminSignIn)
	e.DELETE("/api/admin-session", s.audited("sign-out", s.adminSignOut), s.requireAdmin)

	// Whatever is added to these groups is closed, and so is whatever is not found in them.
	e.Group("/metrics", s.requireAdmin).GET("", echo.WrapHandler(s.admin.recorder.Handler()))
	profilerRoutes(e.Group("/debug", s.requireAdmin))
	api := e.Group("/api/admin", s.requireAdmin, withPatience)

	// In a cluster, some routes are about the node that the query names, and some go to a room's owner.
	named, owner := s.relayTo(s.named), s.relayTo(s.owning)

	api.GET("/nodes", s.listNodes)
	api.GET("/loop", s.showLoop, named)
	api.GET("/history", s.showHistory, named)
	api.PUT("/broadcast-every", s.audited("broadcast-every", s.setBroadcastEvery), named)

	api.GET("/rooms", s.adminRooms)
	api.GET("/rooms/:code", s.adminRoom, owner)
	api.DELETE("/rooms/:code", s.audited("close-room", s.closeRoom), owner)
	api.POST("/rooms/:code/watch", s.audited("watch", s.watchRoom), owner)
	api.POST("/rooms/:code/players/:id/kick", s.audited("kick", onPlayer(s.Loop.Kick)), owner)
	api.POST("/rooms/:code/players/:id/mute", s.audited("mute", onPlayer(s.muting(true))), owner)
	api.POST("/rooms/:code/players/:id/unmute", s.audited("unmute", onPlayer(s.muting(false))), owner)
	api.POST("/announcements", s.audited("announce", s.announce))

	api.GET("/bans", s.listBans)
	api.POST("/bans", s.audited("ban", s.addBan))
	api.DELETE("/bans/:id", s.audited("unban", s.liftBan))

	api.GET("/reports", s.listReports)
	api.POST("/reports/:id/resolve", s.audited("resolve-report", s.resolving(true)))
	api.POST("/reports/:id/reopen", s.audited("reopen-report", s.resolving(false)))

	api.GET("/scripts", s.listScripts, named)
	api.GET("/leaderboard", s.adminLeaderboard)
	api.DELETE("/leaderboard/:profile", s.audited("remove-from-leaderboard", s.removeStanding))

	api.GET("/audit", s.listDeeds)
}

// withPatience bounds the wait for the loop or the database. The panel matters most when one of them is stuck.
func withPatience(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx, cancel := context.WithTimeout(c.Request().Context(), loopPatience)
		defer cancel()
		c.SetRequest(c.Request().WithContext(ctx))
		err := next(c)
		if errors.Is(err, context.DeadlineExceeded) {
			return refusal(http.StatusServiceUnavailable, "The loop or the database did not answer within %v. Look before you try again.", loopPatience)
		}
		if err != nil {
			c.Error(err) // while the context lives: a failure after its end is taken for a client that left
		}
		return nil
	}
}
