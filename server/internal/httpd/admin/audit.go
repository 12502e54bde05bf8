package admin

import (
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/moderation"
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

// An outcome is what an action tells the audit log, and its reply, if it has one.
type outcome struct {
	subject, detail string
	reply           any
}

// An action is the handler of a route that changes something. It can become a route only through
// audit.as, so none is left out of the log.
type action func(echo.Context) (outcome, error)

// audit writes and lists the audit log.
type audit struct {
	log   *moderation.Audit
	store *store.Moderation
}

// as makes a route of an action, which is logged under a name if it succeeds.
func (a audit) as(name string, act action) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := a.log.HasSpace(); err != nil {
			return err
		}
		done, err := act(c)
		if err != nil {
			return err
		}
		a.record(c, name, done)
		if done.reply == nil {
			return c.NoContent(http.StatusNoContent)
		}
		return c.JSON(http.StatusOK, done.reply)
	}
}

func (a audit) record(c echo.Context, name string, done outcome) {
	via, set := c.Get(viaKey).(string)
	if !set {
		via = viaToken
	}
	a.log.Record(store.AuditEntry{Address: c.RealIP(), Via: via, Action: name, Subject: done.subject, Detail: done.detail})
}

type auditPage struct {
	page[store.AuditEntry]
	// Waiting is how many newer ones this server has yet to write.
	Waiting int `json:"waiting,omitempty"`
}

func (a audit) list(c echo.Context) error {
	before, err := httpd.Number(c, "before", math.MaxInt64)
	if err != nil {
		return err
	}
	entries, err := a.store.AuditEntries(c.Request().Context(), before, pageSize+1)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, auditPage{pageOf(entries), a.log.Waiting()})
}

// A page is the newest pageSize of a list, and whether older ones follow.
type page[T any] struct {
	Items []T  `json:"items"`
	More  bool `json:"more"`
}

func pageOf[T any](items []T) page[T] {
	return page[T]{items[:min(len(items), pageSize)], len(items) > pageSize}
}
