package store

import (
	"context"
	"database/sql"
	"errors"

	"glimwick/server/internal/rating"
)

// Rating returns the rating of the profile with an id. It is zero if that has no rated round, or no rows.
func (s *Profiles) Rating(ctx context.Context, profileID string) (rating.Rating, error) {
	r, err := ratingOf(s.read(ctx), profileID)
	if errors.Is(err, sql.ErrNoRows) {
		return rating.Rating{}, nil
	}
	return r, err
}

func ratingOf(q querier, profileID string) (r rating.Rating, err error) {
	err = q.row(`SELECT rating_mean, rating_deviation FROM profiles WHERE id = $1`, profileID).scan(&r.Mean, &r.Deviation)
	return r, err
}

// rate adds a round's evidence to the stored rating of a locked profile. It does not start from the rating that
// the room had, so that rounds which were played side by side all count.
func rate(tx querier, profileID string, evidence rating.Evidence) (rating.Rating, error) {
	r, err := ratingOf(tx, profileID)
	if err != nil {
		return r, err
	}
	r = r.After(evidence)
	return r, tx.exec(`UPDATE profiles SET rating_mean = $2, rating_deviation = $3 WHERE id = $1`, profileID, r.Mean, r.Deviation)
}
