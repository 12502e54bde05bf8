package httpd

import (
	"context"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/store"
)

const (
	// viaKey is where a request's context says that a signed-in browser sent it, and not the token's bearer.
	viaKey   = "via"
	viaPanel = "panel"
	viaToken = "token"
	// pageSize is how many reports or audit entries one request gets.
	pageSize = 50
)

// A deed is what an action tells the audit log, and its reply, if it has one.
type deed struct {
	subject, detail string
	reply           any
}

// An action is the handler of a route that changes something. It cannot be a route but through
// audited, so none is left out of the log.
type action func(echo.Context) (deed, error)

func (s *Server) audited(name string, act action) echo.HandlerFunc {
	return func(c echo.Context) error {
		done, err := act(c)
		if err != nil {
			return err
		}
		s.recordDeed(c, name, done)
		if done.reply == nil {
			return c.NoContent(http.StatusNoContent)
		}
		return c.JSON(http.StatusOK, done.reply)
	}
}

// recordDeed does not fail the request, whose work is done by now. The server's own log has every entry too.
func (s *Server) recordDeed(c echo.Context, name string, done deed) {
	via, set := c.Get(viaKey).(string)
	if !set {
		via = viaToken
	}
	entry := store.AuditEntry{Address: c.RealIP(), Via: via, Action: name, Subject: done.subject, Detail: done.detail}
	s.log.Info("admin action", "action", name, "subject", entry.Subject, "detail", entry.Detail, "address", entry.Address, "via", via)
	ctx, cancel := context.WithTimeout(context.Background(), loopPatience)
	defer cancel()
	if err := s.Store.Moderation.AddAuditEntry(ctx, entry); err != nil {
		s.log.Error("an admin action is missing from the audit log", "action", name, "error", err)
	}
}

func (s *Server) listDeeds(c echo.Context) error {
	before, err := number(c, "before", math.MaxInt64)
	if err != nil {
		return err
	}
	deeds, err := s.Store.Moderation.AuditEntries(c.Request().Context(), before, pageSize+1)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, pageOf(deeds))
}

// A page is the newest pageSize of a list, and whether older ones follow.
type page[T any] struct {
	Items []T  `json:"items"`
	More  bool `json:"more"`
}

func pageOf[T any](items []T) page[T] {
	return page[T]{items[:min(len(items), pageSize)], len(items) > pageSize}
}
