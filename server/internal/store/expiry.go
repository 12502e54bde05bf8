package store

import (
	"context"
	"database/sql"
	"time"
)

const (
	day = 24 * time.Hour
	// How long a profile outlasts its last use: with no round finished, as a guest's, and with a recovery code.
	passerLife = 30 * day
	guestLife  = 180 * day
	keptLife   = 730 * day
	// revokedLife is how long a revoked key is remembered: longer than any stay in a room.
	revokedLife = 7 * day

	expireEvery = time.Hour
	// expiryBatch keeps each transaction short, as results wait behind it.
	expiryBatch = 200
)

func (p Profile) life() time.Duration {
	switch {
	case p.Rounds == 0:
		return passerLife
	case !p.Recoverable:
		return guestLife
	}
	return keptLife
}

// keepExpiring runs expire at once, and then each hour until the context ends.
func (s *Store) keepExpiring(ctx context.Context) {
	for {
		if err := s.expire(ctx); err != nil && ctx.Err() == nil {
			s.config.Log.Warn("unused profiles could not be removed; the next try is in an hour", "error", err)
		}
		if !pause(ctx, expireEvery) {
			return
		}
	}
}

// expire removes unused profiles, old revoked keys, and the standings of days and weeks that are over.
func (s *Store) expire(ctx context.Context) error {
	now := s.config.Now()
	ago := func(d time.Duration) int64 { return now.Add(-d).UnixMilli() }
	const stale = `DELETE FROM standings WHERE (profile_id, period, began_at) IN
		(SELECT profile_id, period, began_at FROM standings WHERE period = $2 AND began_at < $3 LIMIT $1)`
	for _, sweep := range []struct {
		statement string
		args      []any
	}{
		{`DELETE FROM profiles WHERE id IN (SELECT id FROM profiles WHERE used_at < $2
			AND (rounds = 0 OR recovery_hash IS NULL AND used_at < $3 OR used_at < $4) LIMIT $1)`,
			[]any{expiryBatch, ago(passerLife), ago(guestLife), ago(keptLife)}},
		{`DELETE FROM devices WHERE key_hash IN (SELECT key_hash FROM devices WHERE profile_id IS NULL AND since < $2 LIMIT $1)`,
			[]any{expiryBatch, ago(revokedLife)}},
		{stale, []any{expiryBatch, Today, ago(2 * day)}},
		{stale, []any{expiryBatch, Week, ago(14 * day)}},
	} {
		for removed := int64(expiryBatch); removed == expiryBatch; {
			err := s.write(ctx, func(tx *sql.Tx) error {
				result, err := tx.ExecContext(ctx, sweep.statement, sweep.args...)
				if err == nil {
					removed, err = result.RowsAffected()
				}
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
