package store

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func expectError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func (r *rig) keep(o Owner, data string) (moved bool) {
	return len(must(r.SaveRooms(r.t.Context(), map[Owner][]byte{o: []byte(data)}))) > 0
}

func (r *rig) take(o Owner) error {
	_, err := r.TakeRoom(r.t.Context(), o)
	return err
}

func playedIn(o Owner, name string) Entry {
	e := played(name, 5)
	e.Owner = o
	return e
}

func TestOnlyARoomsNewestOwnerWritesForIt(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	first, second, other := Owner{"ROOM", 1 << 40}, Owner{"ROOM", 1<<40 + 1}, Owner{"OTHER", 3}
	check(t, errors.Join(r.NewRoom(ctx, first), r.NewRoom(ctx, other)))
	r.keep(first, "first")
	r.advance(time.Second)
	if taken := must(r.TakeRoom(ctx, second)); taken.Code != "ROOM" || taken.AgeMs != 1000 || string(taken.Data) != "first" {
		t.Errorf("took %+v", taken)
	}
	expectError(t, r.take(second), ErrMoved)
	expectError(t, r.take(first), ErrMoved)

	unrecorded := Owner{"ROOM", second.Revision + 1}
	moved := must(r.SaveRooms(ctx, map[Owner][]byte{first: nil, second: []byte("second"), unrecorded: []byte("third"), other: []byte("other")}))
	rooms := must(r.SavedRooms(ctx))
	if !slices.Equal(moved, []Owner{first, unrecorded}) || len(rooms) != 2 || string(rooms[1].Data) != "second" {
		t.Errorf("%v have moved, and %+v are saved", moved, rooms)
	}

	// The room has come back to the same node, where both owners' results for one round wait together.
	stale := playedIn(first, "Ada")
	fresh := stale
	fresh.Owner = second
	receipts := r.store(stale, fresh, playedIn(first, "Ben"))
	if receipts[0].Outcome != Lost || receipts[1].Outcome != Saved || receipts[2].Outcome != Lost {
		t.Errorf("got %+v", receipts)
	}
	if s := r.Stats(); s.Stale != 2 || s.Written != 1 || r.profile("Ada").Rounds != 1 || r.profile("Ben").Stored() {
		t.Errorf("got %+v, %+v and %+v", s, r.profile("Ada"), r.profile("Ben"))
	}
}

func TestACodeIsFreeOnlyWithNoCheckpointAndForAHigherRevision(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	owner := Owner{"ROOM", 5}
	check(t, r.NewRoom(ctx, owner))
	expectError(t, r.NewRoom(ctx, owner), ErrCodeTaken)
	r.keep(owner, "saved")
	expectError(t, r.NewRoom(ctx, Owner{"ROOM", 6}), ErrCodeTaken)
	if !must(r.HasRoom(ctx, "ROOM")) || len(must(r.SaveRooms(ctx, map[Owner][]byte{owner: nil}))) > 0 || must(r.HasRoom(ctx, "ROOM")) {
		t.Error("the room was not there, or its owner could not remove it")
	}
	if receipts := r.store(playedIn(owner, "Ada")); receipts[0].Outcome != Saved {
		t.Errorf("a result after the room's end got %+v", receipts)
	}
	check(t, r.NewRoom(ctx, Owner{"ROOM", 6}))
}

func TestTakingARoomWithNoCheckpointFencesItsOwnerAndRecordsNoStranger(t *testing.T) {
	r := newRig(t)
	check(t, r.NewRoom(t.Context(), Owner{"ROOM", 1}))
	expectError(t, r.take(Owner{"ROOM", 2}), ErrNoRoom)
	expectError(t, r.take(Owner{"GUESS", 3}), ErrNoRoom)
	if !r.keep(Owner{"ROOM", 1}, "late") || count(t, r.reader, "room_owners") != 1 {
		t.Errorf("the old owner could write, or %d are recorded", count(t, r.reader, "room_owners"))
	}
	r.keep(Owner{Room: "LONE"}, "saved by a lone server")
	check(t, r.take(Owner{"LONE", 4}))
}

func TestCheckpointsExpireAfterADayAndOwnersTwoDaysAfterTheirLastWrite(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	owner := Owner{"ROOM", 1}
	check(t, r.NewRoom(ctx, owner))
	r.advance(day)
	r.keep(owner, "saved")
	for _, next := range []struct {
		after         time.Duration
		rooms, owners int
	}{{day, 1, 1}, {time.Second, 0, 1}, {day, 0, 0}} {
		r.advance(next.after)
		check(t, r.expire(ctx))
		if rooms, owners := count(t, r.reader, "saved_rooms"), count(t, r.reader, "room_owners"); rooms != next.rooms || owners != next.owners {
			t.Errorf("%d rooms and %d owners are left, want %+v", rooms, owners, next)
		}
	}
}

func TestASecretIsMadeOnce(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	if a := must(r.Secret(ctx, "a")); len(a) < 26 || a != must(r.Secret(ctx, "a")) || a == must(r.Secret(ctx, "b")) {
		t.Errorf("got %q", a)
	}
}
