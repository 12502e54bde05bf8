package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"glimwick/server/internal/rating"
)

// ErrNoProfile means that nothing has that recovery code, or that place on a leaderboard.
var ErrNoProfile = errors.New("there is no such profile")

// Profile is a player's lasting progress. Its times are Unix milliseconds.
type Profile struct {
	// ID is no secret.
	ID string `json:"id"`
	// Name is the one last played under.
	Name string `json:"name"`
	// BoardName is the one on the leaderboards: that of the latest ranked round. It is set only where it is not Name.
	BoardName string `json:"boardName,omitempty"`
	Look      int    `json:"look"`
	XP        int    `json:"xp"`
	// Rounds are those played to their end. The sums count the others too.
	Rounds    int `json:"rounds"`
	Wins      int `json:"wins"`
	BestScore int `json:"bestScore"`
	Banked    int `json:"banked"`
	Stolen    int `json:"stolen"`
	Moths     int `json:"moths"`
	// Rating is zero until the first rated round.
	Rating rating.Rating `json:"rating,omitzero"`
	// Recoverable is true once a recovery code has been made.
	Recoverable bool `json:"recoverable"`
	// The times are 0 for a profile with no rows yet.
	CreatedAt int64 `json:"createdAt"`
	UsedAt    int64 `json:"usedAt"`
	ExpiresAt int64 `json:"expiresAt"`
}

// Stored reports whether the profile has rows.
func (p Profile) Stored() bool { return p.CreatedAt != 0 }

// Profile returns a key's profile, or ErrRevoked.
func (s *Profiles) Profile(ctx context.Context, key Key) (p Profile, err error) {
	var stored bool
	p.ID, stored, err = resolve(s.read(ctx), key)
	if !stored {
		return p, err
	}
	const query = `SELECT name, CASE WHEN board_name = name THEN '' ELSE board_name END, look, xp, rounds, wins, best_score, banked, stolen, moths,
		rating_mean, rating_deviation, recovery_hash IS NOT NULL, created_at, used_at FROM profiles WHERE id = $1`
	err = s.read(ctx).row(query, p.ID).scan(&p.Name, &p.BoardName, &p.Look, &p.XP, &p.Rounds, &p.Wins, &p.BestScore,
		&p.Banked, &p.Stolen, &p.Moths, &p.Rating.Mean, &p.Rating.Deviation, &p.Recoverable, &p.CreatedAt, &p.UsedAt)
	if errors.Is(err, sql.ErrNoRows) {
		return Profile{}, ErrRevoked // deleted between the two queries
	}
	p.ExpiresAt = time.UnixMilli(p.UsedAt).Add(p.life()).UnixMilli()
	return p, err
}

// Exists reports whether a profile with an id has rows.
func (s *Profiles) Exists(ctx context.Context, id string) (exists bool, err error) {
	err = s.read(ctx).row(`SELECT EXISTS (SELECT 1 FROM profiles WHERE id = $1)`, id).scan(&exists)
	return exists, err
}

// SetLook stores the look that a player has chosen.
func (s *Profiles) SetLook(ctx context.Context, key Key, look int) error {
	return s.update(ctx, key, `UPDATE profiles SET look = $3, used_at = $2 WHERE id = $1`, look)
}

// update runs a statement that takes the id of a key's profile, the time and a value.
func (s *Profiles) update(ctx context.Context, key Key, statement string, value any) error {
	return s.write(ctx, func(tx querier) error {
		id, err := s.lockProfile(tx, key)
		if err == nil {
			err = tx.exec(statement, id, s.now(), value)
		}
		return err
	})
}

// Delete removes a key's profile and all that is stored of it, but for what a ban needs. Its keys are revoked, or a round
// that is still on would bring it back.
func (s *Profiles) Delete(ctx context.Context, key Key) error {
	return s.write(ctx, func(tx querier) error {
		id, err := s.lockProfile(tx, key)
		if err != nil {
			return err
		}
		if err := tx.exec(`UPDATE devices SET profile_id = NULL, since = $2 WHERE profile_id = $1`, id, s.now()); err != nil {
			return err
		}
		if err := forgetInTournaments(tx, id); err != nil {
			return err
		}
		if err := forgetInSheets(tx, id); err != nil {
			return err
		}
		if err := forgetInReports(tx, id); err != nil {
			return err
		}
		return tx.exec(`DELETE FROM profiles WHERE id = $1`, id)
	})
}
