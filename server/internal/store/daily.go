package store

import (
	"context"
	"errors"
	"time"
)

const (
	// MaxDailyScores bounds a day's board. Past it, the lowest score goes.
	MaxDailyScores = 1000
	// dailyLife is how long a day's garden and board are kept.
	dailyLife = 30 * day
)

// ErrNoDaily is the error for a day whose garden nobody asked for, or that is no longer kept.
var ErrNoDaily = errors.New("there is no garden for that day")

// DayOf returns the date in UTC, by which a daily garden is known.
func DayOf(at time.Time) string { return at.UTC().Format(time.DateOnly) }

// Daily stores each day's garden, and reads the boards that Results works out.
type Daily struct{ *database }

// DailyGarden is what makes all of a day's tries the same.
type DailyGarden struct {
	Day string
	// Map is the text of one.
	Map     string
	Seed    int64
	Seconds int
}

// Garden returns a day's garden, or ErrNoDaily.
func (s *Daily) Garden(ctx context.Context, day string) (g DailyGarden, err error) {
	err = s.read(ctx).row(`SELECT day, map, seed, seconds FROM daily_gardens WHERE day = $1`, day).scanOr(ErrNoDaily, &g.Day, &g.Map, &g.Seed, &g.Seconds)
	return g, err
}

// AddGarden stores a garden unless its day has one, and returns the one that the day then has.
func (s *Daily) AddGarden(ctx context.Context, g DailyGarden) (DailyGarden, error) {
	const insert = `INSERT INTO daily_gardens (day, map, seed, seconds) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
	if err := s.write(ctx, func(tx querier) error { return tx.exec(insert, g.Day, g.Map, g.Seed, g.Seconds) }); err != nil {
		return g, err
	}
	return s.Garden(ctx, g.Day)
}

// DailyScore is a profile's best try of a day. Of equal scores, the one reached first is ahead.
type DailyScore struct {
	// Rank is from 1. It is set only on a board.
	Rank    int    `json:"rank,omitempty"`
	Day     string `json:"day"`
	Profile string `json:"profile"`
	// Name is the one that the try was played under.
	Name  string `json:"name"`
	Score int    `json:"score"`
	// Round is the id of the try's results, and of its replay.
	Round     string `json:"round"`
	ReachedAt int64  `json:"reachedAt"`
}

const (
	dailyColumns = `day, profile_id, name, score, round_id, reached_at`
	dailyOrder   = ` ORDER BY score DESC, reached_at, profile_id`
)

func (d *DailyScore) fields() []any {
	return []any{&d.Day, &d.Profile, &d.Name, &d.Score, &d.Round, &d.ReachedAt}
}

// Board returns a day's whole board, best first.
func (s *Daily) Board(ctx context.Context, day string) ([]DailyScore, error) {
	const query = `SELECT ` + dailyColumns + ` FROM daily_scores WHERE day = $1` + dailyOrder + ` LIMIT $2`
	board, err := list(s.read(ctx), (*DailyScore).fields, query, day, MaxDailyScores)
	for i := range board {
		board[i].Rank = i + 1
	}
	return board, err
}

// RemoveScore takes a profile off a day's board, and returns its entry or ErrNoProfile. A later try counts.
func (s *Daily) RemoveScore(ctx context.Context, day, profileID string) (removed DailyScore, err error) {
	err = s.write(ctx, func(tx querier) error {
		return tx.row(`DELETE FROM daily_scores WHERE day = $1 AND profile_id = $2 RETURNING `+dailyColumns, day, profileID).scanOr(ErrNoProfile, removed.fields()...)
	})
	return removed, err
}

// DailyScores returns a profile's best of each day, newest first.
func (s *Profiles) DailyScores(ctx context.Context, profileID string) ([]DailyScore, error) {
	return list(s.read(ctx), (*DailyScore).fields, `SELECT `+dailyColumns+` FROM daily_scores WHERE profile_id = $1 ORDER BY day DESC`, profileID)
}

// scoreDaily puts a finished try on its day's board, if it is the profile's best.
func scoreDaily(tx querier, e Entry, profileID string) error {
	const put = `INSERT INTO daily_scores (` + dailyColumns + `) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (profile_id, day) DO UPDATE SET name = $3, score = $4, round_id = $5, reached_at = $6 WHERE daily_scores.score < $4`
	if changed, err := tx.count(put, e.Daily, profileID, e.Name, e.Score, e.Round, e.PlayedAt); err != nil || changed == 0 {
		return err
	}
	const trim = `DELETE FROM daily_scores WHERE day = $1
		AND profile_id IN (SELECT profile_id FROM daily_scores WHERE day = $1` + dailyOrder + ` LIMIT $2 OFFSET $2)`
	return tx.exec(trim, e.Daily, MaxDailyScores)
}
