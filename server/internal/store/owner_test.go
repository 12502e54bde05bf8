package store

import (
	"errors"
	"slices"
	"testing"
	"time"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/must"
)

func expectError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func (r *rig) keep(o lease.Lease, data string) (moved bool) {
	return len(must.Get(r.Rooms.SaveRooms(r.t.Context(), map[lease.Lease][]byte{o: []byte(data)}))) > 0
}

func (r *rig) take(o lease.Lease) error {
	_, err := r.Rooms.TakeRoom(r.t.Context(), o)
	return err
}

func playedIn(o lease.Lease, name string) Entry {
	e := played(name, 5)
	e.Lease = o
	return e
}

func TestOnlyARoomsNewestOwnerWritesForIt(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	first, second, other := lease.Lease{Code: "ROOM", Revision: 1 << 40}, lease.Lease{Code: "ROOM", Revision: 1<<40 + 1}, lease.Lease{Code: "OTHER", Revision: 3}
	must.Succeed(t, errors.Join(r.Rooms.NewRoom(ctx, first), r.Rooms.NewRoom(ctx, other)))
	r.keep(first, "first")
	r.advance(time.Second)
	if taken := must.Get(r.Rooms.TakeRoom(ctx, second)); taken.Code != "ROOM" || taken.AgeMs != 1000 || string(taken.Data) != "first" {
		t.Errorf("took %+v", taken)
	}
	expectError(t, r.take(second), ErrMoved)
	expectError(t, r.take(first), ErrMoved)

	unrecorded := lease.Lease{Code: "ROOM", Revision: second.Revision + 1}
	moved := must.Get(r.Rooms.SaveRooms(ctx, map[lease.Lease][]byte{first: nil, second: []byte("second"), unrecorded: []byte("third"), other: []byte("other")}))
	rooms := must.Get(r.Rooms.SavedRooms(ctx))
	if !slices.Equal(moved, []lease.Lease{first, unrecorded}) || len(rooms) != 2 || string(rooms[1].Data) != "second" {
		t.Errorf("%v have moved, and %+v are saved", moved, rooms)
	}

	// The room has come back to the same node, where both owners' results for one round wait together.
	stale := playedIn(first, "Ada")
	fresh := stale
	fresh.Lease = second
	receipts := r.store(stale, fresh, playedIn(first, "Ben"))
	if receipts[0].Outcome != Lost || receipts[1].Outcome != Saved || receipts[2].Outcome != Lost {
		t.Errorf("got %+v", receipts)
	}
	if s := r.Results.Stats(); s.Stale != 2 || s.Written != 1 || r.profile("Ada").Rounds != 1 || r.profile("Ben").Stored() {
		t.Errorf("got %+v, %+v and %+v", s, r.profile("Ada"), r.profile("Ben"))
	}
}

func TestACodeIsFreeOnlyWithNoCheckpointAndForAHigherRevision(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	owner := lease.Lease{Code: "ROOM", Revision: 5}
	must.Succeed(t, r.Rooms.NewRoom(ctx, owner))
	expectError(t, r.Rooms.NewRoom(ctx, owner), ErrCodeTaken)
	r.keep(owner, "saved")
	expectError(t, r.Rooms.NewRoom(ctx, lease.Lease{Code: "ROOM", Revision: 6}), ErrCodeTaken)
	if !must.Get(r.Rooms.HasRoom(ctx, "ROOM")) || len(must.Get(r.Rooms.SaveRooms(ctx, map[lease.Lease][]byte{owner: nil}))) > 0 || must.Get(r.Rooms.HasRoom(ctx, "ROOM")) {
		t.Error("the room was not there, or its owner could not remove it")
	}
	if receipts := r.store(playedIn(owner, "Ada")); receipts[0].Outcome != Saved {
		t.Errorf("a result after the room's end got %+v", receipts)
	}
	must.Succeed(t, r.Rooms.NewRoom(ctx, lease.Lease{Code: "ROOM", Revision: 6}))
}

func TestTakingARoomWithNoCheckpointFencesItsOwnerAndRecordsNoStranger(t *testing.T) {
	r := newRig(t)
	must.Succeed(t, r.Rooms.NewRoom(t.Context(), lease.Lease{Code: "ROOM", Revision: 1}))
	expectError(t, r.take(lease.Lease{Code: "ROOM", Revision: 2}), ErrNoRoom)
	expectError(t, r.take(lease.Lease{Code: "GUESS", Revision: 3}), ErrNoRoom)
	if !r.keep(lease.Lease{Code: "ROOM", Revision: 1}, "late") || count(t, r.reader, "room_owners") != 1 {
		t.Errorf("the old owner could write, or %d are recorded", count(t, r.reader, "room_owners"))
	}
	r.keep(lease.Lease{Code: "LONE"}, "saved by a lone server")
	must.Succeed(t, r.take(lease.Lease{Code: "LONE", Revision: 4}))
}

func TestCheckpointsExpireAfterADayAndOwnersTwoDaysAfterTheirLastWrite(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	owner := lease.Lease{Code: "ROOM", Revision: 1}
	must.Succeed(t, r.Rooms.NewRoom(ctx, owner))
	r.advance(day)
	r.keep(owner, "saved")
	for _, next := range []struct {
		after         time.Duration
		rooms, owners int
	}{{day, 1, 1}, {time.Second, 0, 1}, {day, 0, 0}} {
		r.advance(next.after)
		must.Succeed(t, r.expire(ctx))
		if rooms, owners := count(t, r.reader, "saved_rooms"), count(t, r.reader, "room_owners"); rooms != next.rooms || owners != next.owners {
			t.Errorf("%d rooms and %d owners are left, want %+v", rooms, owners, next)
		}
	}
}

func TestASecretIsMadeOnce(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	if a := must.Get(r.Secret(ctx, "a")); len(a) < 26 || a != must.Get(r.Secret(ctx, "a")) || a == must.Get(r.Secret(ctx, "b")) {
		t.Errorf("got %q", a)
	}
}
