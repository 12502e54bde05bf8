package httpd

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

// leaderboardLength is how many places are listed.
const leaderboardLength = 50

type leaderboardReply struct {
	Period store.Period `json:"period"`
	// EndsAt is in Unix milliseconds, and absent for all time.
	EndsAt  int64           `json:"endsAt,omitempty"`
	Entries []standingReply `json:"entries"`
	// You is the asker's entry, listed or not, or null.
	You *standingReply `json:"you"`
}

type standingReply struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Level  int    `json:"level"`
	Look   int    `json:"look"`
	Score  int    `json:"score"`
	Rounds int    `json:"rounds"`
}

func standingOf(s store.Standing) *standingReply {
	return &standingReply{s.Rank, s.Name, room.LevelOf(s.XP).Level, s.Look, s.Score, s.Rounds}
}

func periodOf(c echo.Context) (store.Period, error) {
	period := cmp.Or(store.Period(c.QueryParam("period")), store.AllTime)
	if !slices.Contains(store.Periods, period) {
		return "", refusal(http.StatusBadRequest, "The period must be today, week or all, not %.40q.", period)
	}
	return period, nil
}

func (s *Server) showLeaderboard(c echo.Context) error {
	period, err := periodOf(c)
	if err != nil {
		return err
	}
	reply := leaderboardReply{Period: period, Entries: []standingReply{}}
	if period != store.AllTime {
		_, reply.EndsAt = period.Span(s.config.Now())
	}
	var asker store.Profile
	if secret := secretOf(c); secret != "" {
		asker, _ = s.Store.Profiles.Profile(c.Request().Context(), store.KeyOf(secret)) // the list is of use without
	}
	top, err := s.Store.Leaderboards.Leaderboard(c.Request().Context(), period, leaderboardLength)
	if err != nil {
		return err
	}
	for _, standing := range top {
		reply.Entries = append(reply.Entries, *standingOf(standing))
		if standing.Profile == asker.ID {
			reply.You = standingOf(standing)
		}
	}
	if reply.You == nil && asker.Rounds > 0 {
		if own, err := s.Store.Leaderboards.Standing(c.Request().Context(), period, asker.ID); err == nil {
			reply.You = standingOf(own)
		} else if !errors.Is(err, store.ErrNoProfile) {
			return err
		}
	}
	return c.JSON(http.StatusOK, reply)
}
