package store

import (
	"context"
	"math"
	"time"
)

const (
	// BestRounds is how many of a profile's ranked rounds make its score, so that playing more is no way up.
	BestRounds = 5
	// MaxRank is the lowest rank that is counted out. Counting takes a step for each profile above.
	MaxRank = 1000
)

// A Period is the time that a leaderboard covers. Days are those of UTC, and weeks begin on Monday.
type Period string

// The periods.
const (
	Today   Period = "today"
	Week    Period = "week"
	AllTime Period = "all"
)

// Periods lists them all.
var Periods = []Period{Today, Week, AllTime}

// Span returns when the period that holds a time begins and ends, in Unix milliseconds.
func (p Period) Span(at time.Time) (begins, ends int64) {
	if p == AllTime {
		return 0, math.MaxInt64
	}
	length := day
	if p == Week {
		length *= 7
	}
	at = at.Truncate(length) // it counts from the zero time, a Monday's midnight in UTC
	return at.UnixMilli(), at.Add(length).UnixMilli()
}

// Standing is a profile's place on a leaderboard. Of equal scores, the one reached first is ahead.
type Standing struct {
	// Rank is from 1, or 0 when it is past MaxRank.
	Rank int `json:"rank"`
	// Score is the sum of the best rounds, and Rounds how many those are.
	Score  int `json:"score"`
	Rounds int `json:"rounds"`
	// The rest is the profile's.
	Profile string `json:"profile"`
	Name    string `json:"name"`
	XP      int    `json:"xp"`
	Look    int    `json:"look"`
}

const (
	// The + 0 keeps the planner off the index by time, with which it would sort all of a profile's results.
	rankStatement = `INSERT INTO standings (profile_id, period, began_at, score, rounds, reached_at)
		SELECT $1, $2, $3, sum(score), count(*), max(played_at) FROM (
			SELECT score, played_at FROM results WHERE profile_id = $1 AND ranked AND played_at + 0 >= $3 AND played_at + 0 < $4
			ORDER BY score DESC, played_at LIMIT $5) AS best WHERE true
		ON CONFLICT (profile_id, period, began_at) DO UPDATE
			SET score = excluded.score, rounds = excluded.rounds, reached_at = excluded.reached_at`

	// A node of the first release, in a cluster that is being upgraded, ranks a profile and gives it no board_name.
	standingColumns = `s.score, s.rounds, p.id, coalesce(nullif(p.board_name, ''), p.name), p.xp, p.look`
	fromStandings   = ` FROM standings s JOIN profiles p ON p.id = s.profile_id WHERE s.period = $1 AND s.began_at = $2`
	topQuery        = `SELECT ` + standingColumns + fromStandings + ` ORDER BY s.score DESC, s.reached_at LIMIT $3`
	ownQuery        = `SELECT s.reached_at, ` + standingColumns + fromStandings + ` AND s.profile_id = $3`
	// aheadQuery counts those with a higher score, and those who reached the same one earlier. The order keeps PostgreSQL on the index.
	aheadQuery = `SELECT count(*) FROM (SELECT 1 FROM standings WHERE period = $1 AND began_at = $2
		AND score >= $3 AND (score > $3 OR reached_at < $4) ORDER BY score DESC, reached_at LIMIT $5) AS ahead`
)

// rank works out a profile's standings afresh, for the periods that hold a new ranked result.
func rank(tx querier, profileID string, playedAt int64) error {
	for _, period := range Periods {
		begins, ends := period.Span(time.UnixMilli(playedAt))
		if err := tx.exec(rankStatement, profileID, period, begins, ends, BestRounds); err != nil {
			return err
		}
	}
	return nil
}

func (s *Standing) fields() []any {
	return []any{&s.Score, &s.Rounds, &s.Profile, &s.Name, &s.XP, &s.Look}
}

// Leaderboard returns the top of the period that is on.
func (s *Leaderboards) Leaderboard(ctx context.Context, period Period, limit int) ([]Standing, error) {
	begins, _ := period.Span(s.config.Now())
	top, err := list(s.read(ctx), (*Standing).fields, topQuery, period, begins, limit)
	for i := range top {
		top[i].Rank = i + 1
	}
	return top, err
}

// Standing returns one profile's place in the period that is on, or ErrNoProfile.
func (s *Leaderboards) Standing(ctx context.Context, period Period, profileID string) (own Standing, err error) {
	begins, _ := period.Span(s.config.Now())
	var reachedAt int64
	err = s.read(ctx).row(ownQuery, period, begins, profileID).scanOr(ErrNoProfile, append([]any{&reachedAt}, own.fields()...)...)
	if err != nil {
		return own, err
	}
	var ahead int
	err = s.read(ctx).row(aheadQuery, period, begins, own.Score, reachedAt, MaxRank).scan(&ahead)
	if ahead < MaxRank {
		own.Rank = ahead + 1
	}
	return own, err
}

// RemoveFromLeaderboard takes a profile off every leaderboard and daily board, and its rounds so far count no more.
// It keeps its XP and history, and later rounds do count. With no entry, the error is ErrNoProfile.
func (s *Leaderboards) RemoveFromLeaderboard(ctx context.Context, profileID string) error {
	return s.write(ctx, func(tx querier) error {
		// A result that is being saved would rank the rounds again.
		if err := tx.exec(`SELECT 1 FROM profiles WHERE id = $1`+s.forUpdate, profileID); err != nil {
			return err
		}
		if err := tx.exec(`UPDATE results SET ranked = false WHERE profile_id = $1 AND ranked`, profileID); err != nil {
			return err
		}
		if err := tx.exec(`DELETE FROM daily_scores WHERE profile_id = $1`, profileID); err != nil {
			return err
		}
		return expectRows(tx.count(`DELETE FROM standings WHERE profile_id = $1`, profileID))
	})
}
