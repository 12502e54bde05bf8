package admin

import (
	"errors"
	"fmt"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/store"
)

// reports lists and resolves players' reports.
type reports struct {
	store  *store.Moderation
	limits *moderation.Reports
}

type reportPage struct {
	page[store.Report]
	Open int `json:"open"`
}

func (r reports) list(c echo.Context) error {
	before, err := httpd.Number(c, "before", math.MaxInt64)
	if err != nil {
		return err
	}
	state := c.QueryParam("state")
	if state != "" && state != "open" && state != "resolved" {
		return refusal.New(http.StatusBadRequest, `"state" must be open or resolved, and is {typed}.`, "typed", refusal.Quote(state))
	}
	reports, err := r.store.Reports(c.Request().Context(), state == "resolved", before, pageSize+1)
	if err != nil {
		return err
	}
	open, err := r.store.OpenReports(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, reportPage{pageOf(reports), open})
}

func (r reports) resolving(resolved bool) action {
	return func(c echo.Context) (outcome, error) {
		id, err := httpd.Number(c, "id", 0)
		if err != nil {
			return outcome{}, err
		}
		report, err := r.store.ResolveReport(c.Request().Context(), id, resolved)
		if errors.Is(err, store.ErrNoSuchReport) {
			err = refusal.New(http.StatusNotFound, "There is no report {id}.", "id", int(id))
		}
		if err == nil {
			_ = r.limits.Recount(c.Request().Context()) // it also does so by itself, soon
		}
		return outcome{subject: report.About, detail: fmt.Sprintf("report %d", id)}, err
	}
}
