package matchmaker

import (
	"container/list"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/shared/motion"
)

const (
	// dormantLife is how long a reaped lobby's link goes on working.
	dormantLife = 24 * 60 * 60 * motion.StepsPerSecond
	// maxDormant bounds the lobbies that are kept. Past it, the oldest is forgotten.
	maxDormant = 10_000
)

// dormantRooms are the reaped lobbies, oldest first. The zero value is ready.
type dormantRooms struct {
	order  list.List // of *dormantRoom
	byCode map[string]*list.Element
	// reserved are in neither of those until their reservations end. None does before nextEnd, in Unix milliseconds.
	reserved map[string]*dormantRoom
	nextEnd  int64
}

type dormantRoom struct {
	code   string
	record room.Dormant
	since  int
}

func (d *dormantRooms) put(code string, record room.Dormant, now int) {
	if d.byCode == nil {
		d.byCode, d.reserved = map[string]*list.Element{}, map[string]*dormantRoom{}
	}
	lobby := &dormantRoom{code, record, now}
	if record.Settings.Reserved() {
		d.reserved[code], d.nextEnd = lobby, min(d.nextEnd, record.Settings.Reservation.EndsAt)
		return
	}
	d.enqueue(lobby)
}

// enqueue puts a lobby in its place by age. That is the back, but for one that was reserved.
func (d *dormantRooms) enqueue(lobby *dormantRoom) {
	older := d.order.Back()
	for older != nil && older.Value.(*dormantRoom).since > lobby.since {
		older = older.Prev()
	}
	if older == nil {
		d.byCode[lobby.code] = d.order.PushFront(lobby)
	} else {
		d.byCode[lobby.code] = d.order.InsertAfter(lobby, older)
	}
}

func (d *dormantRooms) count() int { return d.order.Len() + len(d.reserved) }

func (d *dormantRooms) has(code string) bool { return d.byCode[code] != nil || d.reserved[code] != nil }

func (d *dormantRooms) get(code string) room.Dormant {
	if lobby := d.reserved[code]; lobby != nil {
		return lobby.record
	}
	return d.byCode[code].Value.(*dormantRoom).record
}

func (d *dormantRooms) remove(code string) {
	delete(d.reserved, code)
	if element := d.byCode[code]; element != nil {
		d.order.Remove(element)
		delete(d.byCode, code)
	}
}

// expire forgets the lobbies that are too old or too many, and their checkpoints.
func (d *dormantRooms) expire(now int, checkpoints Checkpoints) {
	for d.order.Len() > 0 {
		oldest := d.order.Front().Value.(*dormantRoom)
		if now-oldest.since < dormantLife && d.order.Len() <= maxDormant {
			return
		}
		d.remove(oldest.code)
		checkpoints.Delete(lease.Lease{Code: oldest.code})
	}
}
