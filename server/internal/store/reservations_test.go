package store

import (
	"errors"
	"strconv"
	"testing"

	"glimwick/server/internal/lease"
)

func TestReservationsAreLimitedByNetworkAndKeepTheirRoomsUntilTheyEnd(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	week := Reservation{EndsAt: r.now() + 7*day.Milliseconds()}
	for i := range MaxReservationsEach {
		check(t, r.Reservations.Add(ctx, strconv.Itoa(i), "school", week))
	}
	if err := r.Reservations.Add(ctx, "more", "school", week); !errors.Is(err, ErrTooManyReservations) {
		t.Errorf("one too many gives %v", err)
	}
	check(t, r.Reservations.Add(ctx, "other", "club", week))
	check(t, r.Reservations.Confirm(ctx, "other", "KEPT"))
	r.keep(lease.Lease{Code: "KEPT"}, "a room")
	for _, kept := range []bool{true, false} {
		r.advance(4 * day)
		check(t, r.expire(ctx))
		if rooms := must(r.Rooms.SavedRooms(ctx)); (len(rooms) == 1 && rooms[0].Reserved) != kept || len(rooms) == 1 && !kept {
			t.Errorf("the rooms are %+v", rooms)
		}
	}
	check(t, r.Reservations.Add(ctx, "more", "school", week))
}
