package store

import (
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

func TestEndedBansAndRoomsSetAsideExpireThoughNoOtherIsAdded(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	must.Succeed(t, r.write(ctx, func(tx querier) error {
		if err := tx.exec(`INSERT INTO rooms_set_aside VALUES ('CDFHJK', $1, $2, '', $1)`, r.now(), []byte{1}); err != nil {
			return err
		}
		const bans = `INSERT INTO bans VALUES ('timed', '', '192.0.2.1', '', '', $1, $2), ('lasting', '', '192.0.2.2', '', '', $1, 0)`
		return tx.exec(bans, r.now(), r.now()+Retention.RoomSetAside.Milliseconds())
	}))
	for _, step := range []struct {
		wait        time.Duration
		bans, rooms int
	}{{Retention.RoomSetAside - time.Second, 2, 1}, {2 * time.Second, 1, 0}} {
		r.advance(step.wait)
		must.Succeed(t, r.expire(ctx))
		if bans, rooms := count(t, r.reader, "bans"), count(t, r.reader, "rooms_set_aside"); bans != step.bans || rooms != step.rooms {
			t.Errorf("%d bans and %d rooms are left, want %+v", bans, rooms, step)
		}
	}
}
