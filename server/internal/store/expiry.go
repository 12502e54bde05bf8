package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"glimwick/server/internal/sleep"
)

const (
	day = 24 * time.Hour
	// How long a profile outlasts its last use: with no round finished, with no recovery code, and with one.
	unplayedLife    = 30 * day
	guestLife       = 180 * day
	recoverableLife = 730 * day
	// revokedLife is how long a revoked key is remembered: longer than any stay in a room.
	revokedLife = 7 * day

	expireEvery = time.Hour
	// trimEvery is how soon sheets and tournaments over their bounds go.
	trimEvery = 5 * time.Minute
	// expiryBatch keeps each transaction short, as results wait behind it.
	expiryBatch = 200
)

func (p Profile) life() time.Duration {
	switch {
	case p.Rounds == 0:
		return unplayedLife
	case !p.Recoverable:
		return guestLife
	}
	return recoverableLife
}

// keepExpiring runs expire at once, and then each hour until the context ends. In between it bounds the sheets and the tournaments.
func (s *database) keepExpiring(ctx context.Context) {
	for {
		err := s.expire(ctx)
		if err != nil && ctx.Err() == nil {
			s.config.Log.Warn("unused profiles and rooms could not be removed; the next try is in an hour", "error", err)
		}
		for range expireEvery / trimEvery {
			err := errors.Join(s.trimSheets(ctx, maxSheets), s.trimTournaments(ctx, maxTournaments))
			if err != nil && ctx.Err() == nil {
				s.config.Log.Warn("results and tournaments past their limits could not be removed", "error", err)
			}
			if !sleep.For(ctx, trimEvery) {
				return
			}
		}
	}
}

// A sweep deletes the rows of a table that meet a condition, whose arguments begin at $2.
type sweep struct {
	table, key, condition string
	args                  []any
}

// expire removes unused maps, old daily gardens, unused profiles, old revoked keys, bans that have ended and their keys, old reports, the standings of days
// and weeks that are over, forgotten rooms, and old sheets and deliveries.
func (s *database) expire(ctx context.Context) error {
	now := s.config.Now()
	ago := func(d time.Duration) int64 { return now.Add(-d).UnixMilli() }
	const standing, over = "profile_id, period, began_at", "period = $2 AND began_at < $3"
	for _, w := range []sweep{
		{"maps", "id", "used_at < $2", []any{ago(mapLife)}},
		{"daily_gardens", "day", "day < $2", []any{DayOf(now.Add(-dailyLife))}},
		{"daily_scores", "profile_id, day", "day < $2", []any{DayOf(now.Add(-dailyLife))}},
		// A profile stays for as long as one of its maps is in use, since those would go with it.
		{"profiles", "id", "used_at < $2 AND (rounds = 0 OR recovery_hash IS NULL AND used_at < $3 OR used_at < $4)" +
			" AND NOT EXISTS (SELECT 1 FROM maps WHERE maps.profile_id = profiles.id)",
			[]any{ago(unplayedLife), ago(guestLife), ago(recoverableLife)}},
		{"devices", "key_hash", "profile_id IS NULL AND since < $2", []any{ago(revokedLife)}},
		{"banned_keys", "key_hash", "profile_id NOT IN (SELECT profile_id FROM bans WHERE expires_at NOT BETWEEN 1 AND $2)", []any{ago(0)}},
		{"bans", "id", "expires_at BETWEEN 1 AND $2", []any{ago(0)}},
		{"reports", "id", "created_at < $2", []any{ago(reportLife)}},
		{"standings", standing, over, []any{Today, ago(2 * day)}},
		{"standings", standing, over, []any{Week, ago(14 * day)}},
		{"reservations", "id", "ends_at <= $2", []any{ago(0)}},
		{"saved_rooms", "code", "saved_at < $2 AND code NOT IN (SELECT code FROM reservations)", []any{ago(savedRoomLife)}},
		{"rooms_set_aside", "code, set_aside_at", "set_aside_at < $2", []any{ago(setAsideLife)}},
		{"sheets", "kind, id", "ended_at < $2", []any{ago(sheetLife)}},
		{"tournaments", "code", "changed_at < $2 AND (phase = $3 OR changed_at < $4)", []any{ago(checkInLife), CheckingIn, ago(sheetLife)}},
		{"deliveries", "id", "created_at < $2", []any{ago(deliveryLife)}},
		{"room_owners", "code", "used_at < $2", []any{ago(ownerLife)}},
	} {
		if err := s.sweep(ctx, w, expiryBatch); err != nil {
			return err
		}
	}
	return nil
}

// sweep deletes so many rows in each transaction.
func (s *database) sweep(ctx context.Context, w sweep, batch int64) error {
	// The condition stands twice, since PostgreSQL checks only the outer one again after waiting for a row.
	statement := fmt.Sprintf(`DELETE FROM %[1]s WHERE %[3]s AND (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT $1)`, w.table, w.key, w.condition)
	for removed := batch; removed == batch; {
		err := s.write(ctx, func(tx querier) (err error) {
			removed, err = tx.count(statement, append([]any{batch}, w.args...)...)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
