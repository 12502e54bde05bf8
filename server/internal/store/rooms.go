package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/scoresheet"
)

const (
	// savedRoomLife is how long a checkpoint outlasts its last write, unless it is reserved.
	savedRoomLife = day
	// setAsideLife is how long a room that could not be restored is kept.
	setAsideLife = 30 * day
)

// SavedRoom is a room's last checkpoint.
type SavedRoom struct {
	Code string
	// AgeMs is how long ago it was saved. It is never negative, whatever the system clock has done.
	AgeMs int64
	Data  []byte
	// Reserved is true while a reservation keeps it, however old it is.
	Reserved bool
}

// RoomSheet is a sheet that comes with its room's checkpoint.
type RoomSheet struct {
	Lease lease.Lease
	Sheet scoresheet.Sheet
}

// SaveRooms replaces checkpoints and stores those rooms' sheets, all or none. A nil checkpoint is removed. Whatever is from owners
// whose rooms have moved is left out, and these owners are returned.
func (s *Rooms) SaveRooms(ctx context.Context, rooms map[lease.Lease][]byte, sheets ...RoomSheet) (moved []lease.Lease, err error) {
	const upsert = `INSERT INTO saved_rooms (code, saved_at, data) VALUES ($1, $2, $3)
		ON CONFLICT (code) DO UPDATE SET saved_at = excluded.saved_at, data = excluded.data`
	owners := slices.SortedFunc(maps.Keys(rooms), lease.Compare)
	err = s.write(ctx, func(tx querier) (err error) {
		moved, err = s.fence(tx, owners)
		if err != nil {
			return err
		}
		for _, o := range owners {
			switch {
			case slices.Contains(moved, o):
			case rooms[o] == nil:
				err = tx.exec(`DELETE FROM saved_rooms WHERE code = $1`, o.Code)
			default:
				err = tx.exec(upsert, o.Code, s.now(), rooms[o])
			}
			if err != nil {
				return err
			}
		}
		for _, of := range sheets {
			if slices.Contains(moved, of.Lease) {
				continue
			}
			if err := s.putSheet(tx, of.Sheet); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return moved, nil
}

const savedRoomsQuery = `SELECT code, CASE WHEN saved_at < $1 THEN $1 - saved_at ELSE 0 END, data,
	EXISTS (SELECT 1 FROM reservations r WHERE r.code = saved_rooms.code AND r.ends_at > $1) FROM saved_rooms`

func (r *SavedRoom) fields() []any { return []any{&r.Code, &r.AgeMs, &r.Data, &r.Reserved} }

// SavedRooms returns every checkpoint, oldest first.
func (s *Rooms) SavedRooms(ctx context.Context) ([]SavedRoom, error) {
	rooms, err := list(s.read(ctx), (*SavedRoom).fields, savedRoomsQuery, s.now())
	// PostgreSQL would order the codes by its locale.
	slices.SortFunc(rooms, func(a, b SavedRoom) int { return cmp.Or(cmp.Compare(b.AgeMs, a.AgeMs), cmp.Compare(a.Code, b.Code)) })
	return rooms, err
}

// HasRoom reports whether a code has a checkpoint.
func (s *Rooms) HasRoom(ctx context.Context, code string) (bool, error) {
	return hasRoom(s.read(ctx), code)
}

func hasRoom(from querier, code string) (has bool, err error) {
	err = from.row(`SELECT EXISTS (SELECT 1 FROM saved_rooms WHERE code = $1)`, code).scan(&has)
	return has, err
}

// SetRoomsAside moves checkpoints that cannot be restored to the table rooms_set_aside, each with its reason.
func (s *Rooms) SetRoomsAside(ctx context.Context, reasons map[string]string) error {
	const copyOver = `INSERT INTO rooms_set_aside (code, saved_at, data, reason, set_aside_at)
		SELECT code, saved_at, data, $2, $3 FROM saved_rooms WHERE code = $1`
	return s.write(ctx, func(tx querier) error {
		for code, reason := range reasons {
			if err := tx.exec(copyOver, code, reason, s.now()); err != nil {
				return err
			}
			if err := tx.exec(`DELETE FROM saved_rooms WHERE code = $1`, code); err != nil {
				return err
			}
		}
		return nil
	})
}
