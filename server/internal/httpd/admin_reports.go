package httpd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

// maxWaitingReports bounds those on their way to the database. One past it is only in the server's log.
const maxWaitingReports = 256

// takeReport runs on the loop, so it only queues.
func (s *Server) takeReport(r room.Report) {
	select {
	case s.admin.reports <- store.Report{
		Room: r.Room, From: r.From, About: r.About, Profile: r.Profile, Address: r.Address,
		Reason: r.Reason, Said: strings.Join(r.Lines, "\n"),
	}:
	default:
		s.advise("players' reports come faster than the database takes them, so some are only in this log")
	}
}

// keepReports stores reports until the context ends, and then those that are still waiting.
func (s *Server) keepReports(ctx context.Context) {
	for {
		select {
		case report := <-s.admin.reports:
			writing, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
			err := s.Store.Moderation.AddReport(writing, report)
			if cancel(); err != nil {
				s.log.Error("a player's report could not be stored, and is only in this log", "error", err)
				if ctx.Err() != nil {
					return
				}
			}
		case <-ctx.Done():
			if len(s.admin.reports) == 0 {
				return
			}
		}
	}
}

func (s *Server) listReports(c echo.Context) error {
	before, err := number(c, "before", math.MaxInt64)
	if err != nil {
		return err
	}
	state := c.QueryParam("state")
	if state != "" && state != "open" && state != "resolved" {
		return refusal(http.StatusBadRequest, `"state" must be open or resolved, and is %.40q.`, state)
	}
	reports, err := s.Store.Moderation.Reports(c.Request().Context(), state == "resolved", before, pageSize+1)
	if err != nil {
		return err
	}
	open, err := s.Store.Moderation.OpenReports(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		page[store.Report]
		Open int `json:"open"`
	}{pageOf(reports), open})
}

func (s *Server) resolving(resolved bool) action {
	return func(c echo.Context) (deed, error) {
		id, err := number(c, "id", 0)
		if err != nil {
			return deed{}, err
		}
		report, err := s.Store.Moderation.ResolveReport(c.Request().Context(), id, resolved)
		if errors.Is(err, store.ErrNoSuchReport) {
			err = refusal(http.StatusNotFound, "There is no report %d.", id)
		}
		return deed{subject: report.About, detail: fmt.Sprintf("report %d", id)}, err
	}
}
