package matchmaker

// This file keeps reserved lobbies while they are dormant. They are apart from the others, so neither age nor number
// pushes them out; the store bounds how many there are.

import (
	"context"
	"math"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
)

// createReserved makes a lobby that is dormant from the start. That costs the loop nothing, so admission is not asked.
func (m *Matchmaker) createReserved(ctx context.Context, held lease.Lease, settings options.Settings) (code string, err error) {
	err = m.loop.Do(ctx, func() error {
		held = m.rooms.site(held).Lease
		code = held.Code
		m.rooms.keepDormant(held, room.Dormant{Settings: settings})
		return nil
	})
	return code, err
}

// endReservations moves those that are over to the ordinary lobbies. It looks through them only when one is due. now is in Unix milliseconds.
func (d *dormantRooms) endReservations(now int64) {
	if now < d.nextEnd {
		return
	}
	d.nextEnd = math.MaxInt64
	for code, lobby := range d.reserved {
		if ends := lobby.record.Settings.Reservation.EndsAt; ends > now {
			d.nextEnd = min(d.nextEnd, ends)
			continue
		}
		delete(d.reserved, code)
		d.enqueue(lobby)
	}
}
