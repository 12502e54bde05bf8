package admin

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/store"
)

// dailyBoard is the daily garden's, with the profiles' ids, by which an entry is removed or banned.
type dailyBoard struct {
	store *store.Daily
	now   func() time.Time
}

func (d dailyBoard) mount(routes *httpd.Router, log audit) {
	routes.GET("/daily", d.list).Doc("Returns a daily garden's board with its profiles.", []store.DailyScore{}).Query("day", "An earlier day, such as 2027-01-31.")
	routes.DELETE("/daily/:day/:profile", log.as("remove-from-daily", d.remove)).Doc("Takes a profile off a day's board.", nil)
}

func (d dailyBoard) list(c echo.Context) error {
	day, err := api.DayOf(c, d.now())
	if err != nil {
		return err
	}
	board, err := d.store.Board(c.Request().Context(), store.DayOf(day))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, board[:min(len(board), api.LeaderboardLength)])
}

func (d dailyBoard) remove(c echo.Context) (outcome, error) {
	day, err := api.DayOf(c, d.now())
	if err != nil {
		return outcome{}, err
	}
	removed, err := d.store.RemoveScore(c.Request().Context(), store.DayOf(day), c.Param("profile"))
	if errors.Is(err, store.ErrNoProfile) {
		err = refusal.New(http.StatusNotFound, "The profile {id} is not on that day’s board.", "id", refusal.Quote(c.Param("profile")))
	}
	return outcome{subject: removed.Name, detail: fmt.Sprintf("profile %s, with a score of %d on %s", removed.Profile, removed.Score, removed.Day)}, err
}
