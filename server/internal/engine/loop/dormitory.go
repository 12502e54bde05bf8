package loop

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

// A dormitory keeps reaped lobbies, oldest first. The zero value is ready.
type dormitory struct {
	order  list.List // of *sleeper
	byCode map[string]*list.Element
}

type sleeper struct {
	code   string
	record room.Dormant
	since  int
}

func (d *dormitory) put(code string, record room.Dormant, now int) {
	if d.byCode == nil {
		d.byCode = map[string]*list.Element{}
	}
	d.byCode[code] = d.order.PushBack(&sleeper{code, record, now})
}

func (d *dormitory) get(code string) (room.Dormant, bool) {
	if element := d.byCode[code]; element != nil {
		return element.Value.(*sleeper).record, true
	}
	return room.Dormant{}, false
}

func (d *dormitory) remove(code string) {
	if element := d.byCode[code]; element != nil {
		d.order.Remove(element)
		delete(d.byCode, code)
	}
}

func (d *dormitory) expire(now int, forget func(lease.Lease)) {
	for d.order.Len() > 0 {
		oldest := d.order.Front().Value.(*sleeper)
		if now-oldest.since < dormantLife && d.order.Len() <= maxDormant {
			return
		}
		d.remove(oldest.code)
		forget(lease.Lease{Code: oldest.code})
	}
}
