package loop

// This file is the server's door. It turns newcomers away so that those who are playing keep their rate.

import (
	"fmt"
	"math"
	"sync"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/shared/protocol"
)

const (
	// MaxRoomsEach is the most open rooms that one address may have opened. A school of 200 can each have their own.
	MaxRoomsEach = 250
	// stuckAfter is how long without a tick leaves no headroom.
	stuckAfter = 2 * time.Second
)

// A Limit is a reason for turning a newcomer away.
type Limit string

// The limits.
const (
	// LimitLoad is Config.MaxLoad.
	LimitLoad        Limit = "load"
	LimitRooms       Limit = "rooms"
	LimitConnections Limit = "connections"
	LimitDescriptors Limit = "descriptors"
	// LimitAddress is MaxRoomsEach.
	LimitAddress Limit = "address"
	// LimitQueue is the queue of requests to the loop.
	LimitQueue Limit = "queue"
)

var limits = []Limit{LimitLoad, LimitRooms, LimitConnections, LimitDescriptors, LimitAddress, LimitQueue}

// ErrFull is what a newcomer is told, at any limit but those on rooms.
var ErrFull = &protocol.Goodbye{Reason: protocol.ReasonServerFull, Text: "The server is full. It takes nobody new, so that the games on it stay smooth."}

var errNoSpaceForRoom = &protocol.Goodbye{Reason: protocol.ReasonServerFull, Text: "The server is full. It has no space for another room."}

var errTooManyRooms = &protocol.Goodbye{
	Reason: protocol.ReasonTooMany, Text: fmt.Sprintf("Your network already has %d rooms open. Join one of them, or wait for one to close.", MaxRoomsEach),
}

// Opener is who asks for a new room. With no address, MaxRoomsEach does not apply.
type Opener struct {
	Address  string
	Operator bool
}

// Admission is the state of the door after the last tick.
type Admission struct {
	// Headroom is the free share of the tightest limit. At 0 a newcomer cannot open a room, and Shut says why.
	Headroom float64 `json:"headroom"`
	Shut     Limit   `json:"shut,omitempty"`
	// Refused has every limit from the start, so that the set of keys never changes.
	Refused map[Limit]int64 `json:"refused"`
}

// A door is the limits as they stand.
type door struct {
	// weight and people belong to the goroutine that ticks. They are the last census, and all who were let in since.
	weight float64
	people int

	// mu is held only to set or to copy the rest.
	mu       sync.Mutex
	at       time.Time
	headroom float64
	shut     Limit
	refused  map[Limit]int64
}

// An arrival is what letting somebody in would add.
type arrival struct {
	address     string
	operator    bool
	rooms, bots int
}

func (a arrival) weight() float64 { return 1 + float64(a.rooms)*roomWeight + float64(a.bots)*botWeight }

// opening is the arrival of somebody for whom a room must be opened, with its bots: the dearest kind.
func (l *Loop) opening(address string, operator bool) arrival {
	return arrival{address: address, operator: operator, rooms: 1, bots: l.config.Room.Bots}
}

// tightest returns the limit with the least of it free, and that share: 0 if the arrival does not fit.
func (l *Loop) tightest(a arrival) (limit Limit, free float64) {
	free = math.Inf(1)
	consider := func(which Limit, used, more, most float64) {
		share := 1 - used/most
		if used+more > most {
			share = 0
		}
		if most > 0 && more > 0 && share < free {
			limit, free = which, share
		}
	}
	if l.config.MaxLoad > 0 {
		consider(LimitLoad, l.door.weight, a.weight(), l.gauge.capacity)
	}
	consider(LimitConnections, float64(l.door.people), 1, float64(l.config.MaxConnections))
	consider(LimitDescriptors, float64(l.door.people), 1, float64(l.config.Descriptors))
	consider(LimitRooms, float64(len(l.rooms.byCode)), float64(a.rooms), float64(l.config.MaxRooms))
	return limit, min(free, 1)
}

// letIn runs enter if the arrival fits, and from then on reckons with it, so that a burst cannot outrun the
// measurements. Of the limits, only that on rooms binds the operator.
func (l *Loop) letIn(a arrival, enter func() error) error {
	limit, free := l.tightest(a)
	switch {
	case a.rooms > 0 && len(l.rooms.byCode) >= l.config.MaxRooms:
		l.CountRefusal(LimitRooms)
		return errNoSpaceForRoom
	case a.operator:
	case free == 0:
		l.CountRefusal(limit)
		return ErrFull
	case a.rooms > 0 && a.address != "" && l.rooms.openedBy(a.address) >= MaxRoomsEach:
		l.CountRefusal(LimitAddress)
		return errTooManyRooms
	}
	err := enter()
	if err == nil {
		l.door.weight, l.door.people = l.door.weight+a.weight(), l.door.people+1
	}
	return err
}

// enterRoom is admit for a room that is open. Whoever has a seat kept there was reckoned with all along.
func (l *Loop) enterRoom(e *entry, v room.Visitor) error {
	enter := func() error { return l.rooms.admit(e, v) }
	if e.Keeps(v.Hello.Token) {
		return enter()
	}
	return l.letIn(arrival{operator: v.Operator}, enter)
}

func (g *registry) openedBy(address string) (rooms int) {
	for _, e := range g.list {
		if !e.gone && e.opener == address {
			rooms++
		}
	}
	return rooms
}

// reckon follows each tick.
func (l *Loop) reckon(now time.Time, c Census) {
	d := &l.door
	var weight float64
	weight, d.weight = c.weight()
	d.people = c.Players + c.Spectators + c.Away
	l.weigh(now, weight)
	limit, free := l.tightest(l.opening("", false))
	if free > 0 {
		limit = ""
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.at, d.headroom, d.shut = now, free, limit
}

// Headroom is 1 on an idle server, and 0 when a newcomer who needs a room would be refused. It does not wait for
// the loop, and is 0 while that is not ticking.
func (l *Loop) Headroom() float64 {
	d := &l.door
	d.mu.Lock()
	defer d.mu.Unlock()
	if l.config.Now().Sub(d.at) > stuckAfter {
		return 0
	}
	return d.headroom
}

// Admission does not wait for the loop either.
func (l *Loop) Admission() Admission {
	a, d := Admission{Headroom: l.Headroom(), Refused: map[Limit]int64{}}, &l.door
	d.mu.Lock()
	defer d.mu.Unlock()
	a.Shut = d.shut
	for _, limit := range limits {
		a.Refused[limit] = d.refused[limit]
	}
	return a
}

// CountRefusal is also for a newcomer who was turned away before reaching the loop.
func (l *Loop) CountRefusal(limit Limit) {
	l.door.mu.Lock()
	defer l.door.mu.Unlock()
	l.door.refused[limit]++
}
