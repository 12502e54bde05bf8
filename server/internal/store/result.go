package store

import (
	"context"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/rating"
)

// Result is what one profile has to show for one round so far. Its numbers are totals, not
// changes, so storing it twice does no harm.
type Result struct {
	// Round is unique over all servers and restarts.
	Round string `json:"round"`
	// PlayedAt is set by Record, in Unix milliseconds.
	PlayedAt int64  `json:"playedAt"`
	Mode     string `json:"mode"`
	// Game is the id of the round's mode, in whose units Score is; or empty for Sparks.
	Game string `json:"game,omitempty"`
	// Finished is true if the player was there at the end. Such a result is final, and only it has the next five.
	Finished bool `json:"finished"`
	// Ranked is true if it counts towards the leaderboards.
	Ranked bool `json:"ranked"`
	Won    bool `json:"won"`
	// Place is out of Sides, which are players or teams.
	Place int `json:"place"`
	Sides int `json:"sides"`
	Score int `json:"score"`

	Banked int `json:"banked"`
	Stolen int `json:"stolen"`
	Moths  int `json:"moths"`
	XP     int `json:"xp"`
	// Rating is set by the store: the mean that the round left the profile with, or 0 if it was not rated.
	Rating float64 `json:"rating,omitempty"`
	// HasSheet is set by History: whether everybody's results of the round are stored.
	HasSheet bool `json:"hasSheet,omitempty"`
}

// Entry is a result on its way to the database.
type Entry struct {
	Key Key
	// Name is the one played under, which becomes the profile's. Only that of a ranked result goes on the leaderboards.
	Name string
	Result
	// Evidence is what a finished result does to the profile's rating.
	Evidence rating.Evidence
	// Map is the id of a saved map among whose players a finished result counts, and Daily the day on whose board it does.
	// Address is the player's network address, which is not stored as it is.
	Map, Daily, Address string
	// Lease is that of the room where it was played. If the room has moved on, the entry is not stored.
	Lease lease.Lease
	// ProfileID and RoundNumber are not stored. They come back in the receipt, to say whom to tell and about what.
	ProfileID   string
	RoundNumber int
}

// save stores an entry, and moves the profile's sums by what is new in it. It returns the
// XP of the profile and of the result as they then are.
func (s *Results) save(tx querier, e Entry) (Receipt, error) {
	id, err := s.lockProfile(tx, e.Key)
	if err != nil {
		return Receipt{}, err
	}
	var old Result
	const before = `SELECT finished, banked, stolen, moths, xp FROM results WHERE profile_id = $1 AND round_id = $2`
	err = tx.row(before, id, e.Round).scanOr(nil, &old.Finished, &old.Banked, &old.Stolen, &old.Moths, &old.XP)
	if err != nil {
		return Receipt{}, err
	}
	receipt := Receipt{Entry: e, Outcome: Saved, Gained: old.XP}
	if old.Finished {
		err = tx.row(`SELECT xp, rating_mean, rating_deviation FROM profiles WHERE id = $1`, id).scan(&receipt.XP, &receipt.Rating.Mean, &receipt.Rating.Deviation)
		return receipt, err
	}
	// Totals only grow, so one that is lower is an older one, come late.
	r := e.Result
	r.Banked, r.Stolen, r.Moths, r.XP = max(r.Banked, old.Banked), max(r.Stolen, old.Stolen), max(r.Moths, old.Moths), max(r.XP, old.XP)
	// The leaderboards and the best score count sparks, so no other game has a part in them.
	sparks := r.Score * one(r.Game == "")
	r.Ranked = r.Ranked && r.Finished && sparks > 0
	if r.Finished && e.Evidence != (rating.Evidence{}) {
		if receipt.Rating, err = rate(tx, id, e.Evidence); err != nil {
			return Receipt{}, err
		}
	}

	const put = `INSERT INTO results (profile_id, round_id, played_at, mode, finished, ranked, won, place, sides, score, banked, stolen, moths, xp, rating, game)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
		ON CONFLICT (profile_id, round_id) DO UPDATE SET played_at = $3, finished = $5, ranked = $6, won = $7, place = $8,
			sides = $9, score = $10, banked = $11, stolen = $12, moths = $13, xp = $14, rating = $15`
	err = tx.exec(put, id, r.Round, r.PlayedAt, r.Mode, r.Finished, r.Ranked, r.Won, r.Place, r.Sides, r.Score, r.Banked, r.Stolen, r.Moths, r.XP, receipt.Rating.Mean, r.Game)
	if err != nil {
		return Receipt{}, err
	}
	const add = `UPDATE profiles SET name = $2, used_at = $3, rounds = rounds + $4, wins = wins + $5,
		board_name = CASE WHEN $11 THEN $2 ELSE board_name END,
		best_score = CASE WHEN best_score < $6 THEN $6 ELSE best_score END,
		banked = banked + $7, stolen = stolen + $8, moths = moths + $9, xp = xp + $10 WHERE id = $1
		RETURNING xp, rating_mean, rating_deviation`
	err = tx.row(add, id, e.Name, r.PlayedAt, one(r.Finished), one(r.Won), sparks,
		r.Banked-old.Banked, r.Stolen-old.Stolen, r.Moths-old.Moths, r.XP-old.XP, r.Ranked).scan(&receipt.XP, &receipt.Rating.Mean, &receipt.Rating.Deviation)
	if err == nil && r.Ranked {
		err = rank(tx, id, r.PlayedAt)
	}
	if err == nil && r.Finished && e.Map != "" {
		err = countPlayer(tx, e, id)
	}
	if err == nil && r.Finished && e.Daily != "" {
		err = scoreDaily(tx, e, id)
	}
	receipt.Gained = r.XP
	return receipt, err
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

const historyQuery = `SELECT round_id, played_at, mode, finished, ranked, won, place, sides, score, banked, stolen, moths, xp, rating, game,
	EXISTS (SELECT 1 FROM sheets WHERE kind = 'round' AND id = round_id)
	FROM results WHERE profile_id = $1 ORDER BY played_at DESC LIMIT $2`

// History returns a profile's latest results, newest first.
func (s *Profiles) History(ctx context.Context, profileID string, limit int) ([]Result, error) {
	return list(s.read(ctx), func(r *Result) []any {
		return []any{&r.Round, &r.PlayedAt, &r.Mode, &r.Finished, &r.Ranked, &r.Won, &r.Place, &r.Sides, &r.Score, &r.Banked, &r.Stolen, &r.Moths, &r.XP, &r.Rating, &r.Game, &r.HasSheet}
	}, historyQuery, profileID, limit)
}
