package store

import (
	"errors"
	"strconv"
	"testing"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/must"
)

func TestReservationsAreLimitedByNetworkAndKeepTheirRoomsUntilTheyEnd(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	week := Reservation{EndsAt: r.now() + 7*day.Milliseconds()}
	for i := range MaxReservationsEach {
		must.Succeed(t, r.Reservations.Add(ctx, strconv.Itoa(i), "school", week))
	}
	if err := r.Reservations.Add(ctx, "more", "school", week); !errors.Is(err, ErrTooManyReservations) {
		t.Errorf("one too many gives %v", err)
	}
	must.Succeed(t, r.Reservations.Add(ctx, "other", "club", week))
	must.Succeed(t, r.Reservations.Confirm(ctx, "other", "KEPT"))
	r.keep(lease.Lease{Code: "KEPT"}, "a room")
	for _, kept := range []bool{true, false} {
		r.advance(4 * day)
		must.Succeed(t, r.expire(ctx))
		if rooms := must.Get(r.Rooms.SavedRooms(ctx)); (len(rooms) == 1 && rooms[0].Reserved) != kept || len(rooms) == 1 && !kept {
			t.Errorf("the rooms are %+v", rooms)
		}
	}
	must.Succeed(t, r.Reservations.Add(ctx, "more", "school", week))
}
