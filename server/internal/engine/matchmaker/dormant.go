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
}

type dormantRoom struct {
	code   string
	record room.Dormant
	since  int
}

func (d *dormantRooms) put(code string, record room.Dormant, now int) {
	if d.byCode == nil {
		d.byCode = map[string]*list.Element{}
	}
	d.byCode[code] = d.order.PushBack(&dormantRoom{code, record, now})
}

func (d *dormantRooms) has(code string) bool { return d.byCode[code] != nil }

func (d *dormantRooms) get(code string) room.Dormant {
	return d.byCode[code].Value.(*dormantRoom).record
}

func (d *dormantRooms) remove(code string) {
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
