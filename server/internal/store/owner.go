package store

// This file fences off a node that has lost a room and does not know it yet. Whoever writes for a
// room locks its row of room_owners first, in the same transaction, and so does whoever takes it
// over. So a write is either in what the next owner reads, or refused.

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"glimwick/server/internal/lease"
)

// ownerLife is how long an owner is remembered after its last write: longer than its checkpoint.
const ownerLife = 2 * day

// The errors of NewRoom and TakeRoom.
var (
	ErrMoved     = errors.New("the room has a newer owner")
	ErrCodeTaken = errors.New("another room has that code")
	ErrNoRoom    = errors.New("no room is saved under that code")
)

func leaseFields(l *lease.Lease) []any { return []any{&l.Code, &l.Revision} }

// NewRoom records the owner of a new room. It fails with ErrCodeTaken if a saved room has that code,
// or if the recorded revision is not lower.
func (s *Rooms) NewRoom(ctx context.Context, o lease.Lease) error {
	if o.Revision == 0 {
		return nil
	}
	return s.write(ctx, func(tx querier) error {
		raised, err := s.raiseRevision(tx, o)
		if err != nil {
			return err
		}
		saved, err := hasRoom(tx, o.Code)
		if err == nil && (saved || !raised) {
			return ErrCodeTaken
		}
		return err
	})
}

// TakeRoom makes o a room's owner and returns the last checkpoint, or fails with ErrMoved if the
// recorded revision is not lower. With no checkpoint the error is ErrNoRoom, and an owner that the
// room had is fenced off all the same.
func (s *Rooms) TakeRoom(ctx context.Context, o lease.Lease) (room SavedRoom, err error) {
	const known = `SELECT EXISTS (SELECT 1 FROM room_owners WHERE code = $1) OR EXISTS (SELECT 1 FROM saved_rooms WHERE code = $1)`
	var found bool
	err = s.write(ctx, func(tx querier) error {
		err := tx.row(known, o.Code).scan(&found)
		if err != nil || !found {
			return err
		}
		if o.Revision != 0 {
			raised, err := s.raiseRevision(tx, o)
			if err != nil || !raised {
				return cmp.Or(err, ErrMoved)
			}
		}
		err = tx.row(savedRoomsQuery+` WHERE code = $2`, s.now(), o.Code).scan(room.fields()...)
		found = !errors.Is(err, sql.ErrNoRows)
		if !found {
			return nil // to commit the revision
		}
		return err
	})
	if err != nil || !found {
		return SavedRoom{}, cmp.Or(err, ErrNoRoom)
	}
	return room, nil
}

// raiseRevision records an owner, and locks its row, unless the recorded revision is as high.
func (s *Rooms) raiseRevision(tx querier, o lease.Lease) (bool, error) {
	const upsert = `INSERT INTO room_owners (code, revision, used_at) VALUES ($1, $2, $3)
		ON CONFLICT (code) DO UPDATE SET revision = excluded.revision, used_at = excluded.used_at
		WHERE room_owners.revision < excluded.revision`
	changed, err := tx.count(upsert, o.Code, o.Revision, s.now())
	return changed > 0, err
}

// fence returns those of the owners that may not write. The others keep their rooms until the transaction ends.
func (s *database) fence(tx querier, owners []lease.Lease) (moved []lease.Lease, err error) {
	owners = slices.Compact(slices.SortedFunc(slices.Values(owners), lease.Compare))
	owners = slices.DeleteFunc(owners, func(o lease.Lease) bool { return o.Revision == 0 })
	if len(owners) == 0 {
		return nil, nil
	}
	held, err := s.engine.hold(tx, owners, s.now())
	slices.SortFunc(held, lease.Compare)
	for _, o := range owners {
		if _, holds := slices.BinarySearchFunc(held, o, lease.Compare); !holds {
			moved = append(moved, o)
		}
	}
	return moved, err
}
