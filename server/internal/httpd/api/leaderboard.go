package api

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/store"
)

// LeaderboardLength is how many places are listed.
const LeaderboardLength = 50

// Leaderboard is the best of a period.
type Leaderboard struct {
	Period store.Period `json:"period"`
	// EndsAt is in Unix milliseconds, and absent for all time.
	EndsAt  int64      `json:"endsAt,omitempty"`
	Entries []Standing `json:"entries"`
	// You is the asker's entry, listed or not, or null.
	You *Standing `json:"you"`
}

// Standing is one place on a leaderboard.
type Standing struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Level  int    `json:"level"`
	Look   int    `json:"look"`
	Score  int    `json:"score"`
	Rounds int    `json:"rounds"`
}

func standingOf(t store.Standing) *Standing {
	return &Standing{t.Rank, t.Name, room.LevelOf(t.XP).Level, t.Look, t.Score, t.Rounds}
}

// PeriodOf reads a leaderboard's period from the query.
func PeriodOf(c echo.Context) (store.Period, error) {
	period := cmp.Or(store.Period(c.QueryParam("period")), store.AllTime)
	if !slices.Contains(store.Periods, period) {
		return "", refusal.New(http.StatusBadRequest, "The period must be today, week or all, not {typed}.", "typed", refusal.Quote(string(period)))
	}
	return period, nil
}

// leaderboard is the public one, which names no profile's id.
type leaderboard struct {
	store *store.Store
	now   func() time.Time
}

func (l leaderboard) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/leaderboard", l.show).Doc("Returns a leaderboard.", Leaderboard{}).Query("period", "today, week or all.")
}

func (l leaderboard) show(c echo.Context) error {
	period, err := PeriodOf(c)
	if err != nil {
		return err
	}
	reply := Leaderboard{Period: period, Entries: []Standing{}}
	if period != store.AllTime {
		_, reply.EndsAt = period.Span(l.now())
	}
	var asker store.Profile
	if secret := secretOf(c); secret != "" {
		asker, _ = l.store.Profiles.Profile(c.Request().Context(), store.KeyOf(secret)) // the list is of use without
	}
	top, err := l.store.Leaderboards.Leaderboard(c.Request().Context(), period, LeaderboardLength)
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
		if own, err := l.store.Leaderboards.Standing(c.Request().Context(), period, asker.ID); err == nil {
			reply.You = standingOf(own)
		} else if !errors.Is(err, store.ErrNoProfile) {
			return err
		}
	}
	return c.JSON(http.StatusOK, reply)
}
