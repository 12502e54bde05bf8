package store

import (
	"context"
	"database/sql"
	"time"
)

// setAsideLife is how long a room that could not be restored is kept.
const setAsideLife = 30 * 24 * time.Hour

// SavedRoom is a room's last checkpoint.
type SavedRoom struct {
	Code string
	// AgeMs is how long ago it was saved. It is never negative, whatever the system clock has done.
	AgeMs int64
	Data  []byte
}

// SaveRooms replaces checkpoints, by code, all or none. A nil one is removed.
func (s *Store) SaveRooms(ctx context.Context, rooms map[string][]byte) error {
	const upsert = `INSERT INTO saved_rooms (code, saved_at, data) VALUES ($1, $2, $3)
		ON CONFLICT (code) DO UPDATE SET saved_at = excluded.saved_at, data = excluded.data`
	return s.write(ctx, func(tx *sql.Tx) (err error) {
		for code, data := range rooms {
			if data == nil {
				_, err = tx.ExecContext(ctx, `DELETE FROM saved_rooms WHERE code = $1`, code)
			} else {
				_, err = tx.ExecContext(ctx, upsert, code, s.now(), data)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// SavedRooms returns every checkpoint, oldest first.
func (s *Store) SavedRooms(ctx context.Context) ([]SavedRoom, error) {
	fields := func(r *SavedRoom) []any { return []any{&r.Code, &r.AgeMs, &r.Data} }
	return list(ctx, s.reader, fields,
		`SELECT code, CASE WHEN saved_at < $1 THEN $1 - saved_at ELSE 0 END, data FROM saved_rooms ORDER BY saved_at, code`, s.now())
}

// SetRoomsAside moves checkpoints out of the way, each with its reason.
func (s *Store) SetRoomsAside(ctx context.Context, reasons map[string]string) error {
	const copyOver = `INSERT INTO rooms_set_aside (code, saved_at, data, reason, set_aside_at)
		SELECT code, saved_at, data, $2, $3 FROM saved_rooms WHERE code = $1`
	return s.write(ctx, func(tx *sql.Tx) error {
		for code, reason := range reasons {
			if _, err := tx.ExecContext(ctx, copyOver, code, reason, s.now()); err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `DELETE FROM saved_rooms WHERE code = $1`, code); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM rooms_set_aside WHERE set_aside_at < $1`, s.now()-setAsideLife.Milliseconds())
		return err
	})
}
