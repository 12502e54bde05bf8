package admin

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/store"
)

// leaderboard is the public one with the profiles' ids, by which an entry is removed or banned.
type leaderboard struct{ store *store.Leaderboards }

func (l leaderboard) list(c echo.Context) error {
	period, err := api.PeriodOf(c)
	if err != nil {
		return err
	}
	standings, err := l.store.Leaderboard(c.Request().Context(), period, api.LeaderboardLength)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, standings)
}

func (l leaderboard) remove(c echo.Context) (outcome, error) {
	ctx, profile := c.Request().Context(), c.Param("profile")
	standing, err := l.store.Standing(ctx, store.AllTime, profile)
	if err == nil {
		err = l.store.RemoveFromLeaderboard(ctx, profile)
	}
	if errors.Is(err, store.ErrNoProfile) {
		err = refusal.New(http.StatusNotFound, "The profile {id} is on no leaderboard.", "id", refusal.Quote(profile))
	}
	return outcome{subject: standing.Name, detail: fmt.Sprintf("profile %s, with a score of %d", profile, standing.Score)}, err
}
