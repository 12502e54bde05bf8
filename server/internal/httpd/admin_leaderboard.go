package httpd

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/store"
)

// adminLeaderboard is the public one with the profiles' ids, by which an entry is removed or banned.
func (s *Server) adminLeaderboard(c echo.Context) error {
	period, err := periodOf(c)
	if err != nil {
		return err
	}
	standings, err := s.Store.Leaderboards.Leaderboard(c.Request().Context(), period, leaderboardLength)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, standings)
}

func (s *Server) removeStanding(c echo.Context) (deed, error) {
	ctx, profile := c.Request().Context(), c.Param("profile")
	standing, err := s.Store.Leaderboards.Standing(ctx, store.AllTime, profile)
	if err == nil {
		err = s.Store.Leaderboards.RemoveFromLeaderboard(ctx, profile)
	}
	if errors.Is(err, store.ErrNoProfile) {
		err = refusal(http.StatusNotFound, "The profile %.40q is on no leaderboard.", profile)
	}
	return deed{subject: standing.Name, detail: fmt.Sprintf("profile %s, with a score of %d", profile, standing.Score)}, err
}
