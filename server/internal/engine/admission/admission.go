// Package admission decides whether the server has space. It turns newcomers and extra bots away, so that those
// who are playing keep their frame rate.
package admission

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"sync"
	"time"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
)

const (
	// DefaultMaxRooms is the limit on open rooms.
	DefaultMaxRooms = 1000
	// MaxRoomsEach is the most open rooms that one address may have opened. A school of 200 can each have their own.
	MaxRoomsEach = 250
	// botShare is the part of the capacity that extra bots may fill. The rest is kept for people.
	botShare = 0.75
	// stuckAfter is how long the loop may go without a tick before the headroom counts as 0.
	stuckAfter = 2 * time.Second
)

// Why Admit refuses.
var (
	// ErrFull is any limit but the two on rooms.
	ErrFull           = errors.New("server is full")
	ErrNoSpaceForRoom = errors.New("server is at its limit on rooms")
	ErrTooManyRooms   = errors.New("address is at its limit on rooms")
)

// Limits are the operator's settings.
type Limits struct {
	// MaxRooms is DefaultMaxRooms at 0.
	MaxRooms int
	// MaxLoad is the share of the budget, or of the cores, that newcomers may fill. MaxConnections is the most people
	// in rooms, and Descriptors is how many the process has sockets for. Each is no limit at 0.
	MaxLoad                     float64
	MaxConnections, Descriptors int
	// CPU returns the processor time that the whole process has used. It may be nil.
	CPU func() time.Duration
}

// A Limit is a reason for a refusal.
type Limit string

// The limits.
const (
	// LimitLoad is Limits.MaxLoad.
	LimitLoad        Limit = "load"
	LimitRooms       Limit = "rooms"
	LimitConnections Limit = "connections"
	LimitDescriptors Limit = "descriptors"
	// LimitAddress is MaxRoomsEach.
	LimitAddress Limit = "address"
	// LimitBots is the share of Limits.MaxLoad that extra bots may fill. It refuses a host's command, and no newcomer.
	LimitBots Limit = "bots"
	// LimitQueue is the queue of requests to the loop.
	LimitQueue Limit = "queue"
)

// Demand is what a request would add to the server.
type Demand struct {
	People, Rooms int
	// Bots are those of the new room.
	Bots room.BotPlan
	// Operator is bound by no limit but that on rooms.
	Operator bool
	// Opened is how many of the open rooms the same address has opened.
	Opened int
}

// Controller holds the limits against what is in use. Admit and Update belong to the goroutine that ticks,
// and AdmitBots to the tick. The other methods are safe from any goroutine, and do not wait for the loop.
type Controller struct {
	limits Limits
	loop   *loop.Loop

	// weight and people are those of the last Update, and of all that was admitted since.
	weight   float64
	people   int
	capacity capacity
	// aside is what tournaments have been allocated and do not use just now.
	aside Demand

	// mu is held only to set or to copy the rest, and by the workers for weight.
	mu        sync.Mutex
	updatedAt time.Time
	headroom  float64
	shut      Limit
	refused   map[Limit]int64
}

// New returns a controller that measures a loop.
func New(limits Limits, measured *loop.Loop) *Controller {
	limits.MaxRooms = cmp.Or(limits.MaxRooms, DefaultMaxRooms)
	refused := map[Limit]int64{LimitLoad: 0, LimitRooms: 0, LimitConnections: 0, LimitDescriptors: 0, LimitAddress: 0, LimitBots: 0, LimitQueue: 0}
	return &Controller{limits: limits, loop: measured, refused: refused}
}

// Admit runs grant if the demand fits beside the open rooms. If grant succeeds, the demand counts at once, so
// that a burst cannot outrun the measurements.
func (c *Controller) Admit(d Demand, openRooms int, grant func() error) error {
	openRooms += c.aside.Rooms
	limit, free := c.tightest(d, openRooms)
	switch {
	case d.Rooms > 0 && openRooms+d.Rooms > c.limits.MaxRooms:
		c.CountRefusal(LimitRooms)
		return ErrNoSpaceForRoom
	case d.Operator:
	case free == 0:
		c.CountRefusal(limit)
		return ErrFull
	case d.Rooms > 0 && d.Opened >= MaxRoomsEach:
		c.CountRefusal(LimitAddress)
		return ErrTooManyRooms
	}
	if err := grant(); err != nil {
		return err
	}
	c.weight += d.weight()
	c.people += d.People
	return nil
}

// AdmitBots reports whether a room may change its plan for bots, and counts the change at once. Rooms ask from
// several workers, which take turns here; Admit and Update never run while the workers do.
func (c *Controller) AdmitBots(from, to room.BotPlan) bool {
	more := reservedFor(to) - reservedFor(from)
	if more <= 0 || c.limits.MaxLoad == 0 {
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.weight+more > botShare*c.capacity.weight {
		c.refused[LimitBots]++
		return false
	}
	c.weight += more
	return true
}

// tightest returns the limit with the least of it free, and that share: 0 if the demand does not fit.
func (c *Controller) tightest(d Demand, openRooms int) (limit Limit, free float64) {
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
	if c.limits.MaxLoad > 0 {
		consider(LimitLoad, c.weight, d.weight(), c.capacity.weight)
	}
	consider(LimitConnections, float64(c.people), float64(d.People), float64(c.limits.MaxConnections))
	consider(LimitDescriptors, float64(c.people), float64(d.People), float64(c.limits.Descriptors))
	consider(LimitRooms, float64(openRooms), float64(d.Rooms), float64(c.limits.MaxRooms))
	return limit, min(free, 1)
}

// SetAside keeps space from newcomers, from the next Update on. It belongs to the goroutine that ticks.
func (c *Controller) SetAside(d Demand) { c.aside = d }

// Update follows each tick, with what the rooms then hold. The headroom is measured for the demand newcomer.
func (c *Controller) Update(now time.Time, openRooms int, heads room.Headcount, bots BotWeight, newcomer Demand) {
	current, expected := weightOf(openRooms, heads, bots)
	c.weight, c.people = expected+c.aside.weight(), heads.Players+heads.Spectators+heads.Away+c.aside.People
	c.measure(now, current)
	limit, free := c.tightest(newcomer, openRooms+c.aside.Rooms)
	if free > 0 {
		limit = ""
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.updatedAt, c.headroom, c.shut = now, free, limit
}

// Headroom is 1 on an idle server, and 0 when a newcomer who needs a room would be refused, or the loop is not ticking.
func (c *Controller) Headroom() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loop.Now().Sub(c.updatedAt) > stuckAfter {
		return 0
	}
	return c.headroom
}

// State is admission after the last tick.
type State struct {
	// Headroom is the free share of the tightest limit. At 0 a newcomer cannot open a room, and Shut says why.
	Headroom float64
	Shut     Limit
	// Refused has every limit from the start, so that the set of keys never changes.
	Refused map[Limit]int64
}

// State returns a copy.
func (c *Controller) State() State {
	headroom := c.Headroom()
	c.mu.Lock()
	defer c.mu.Unlock()
	refused := maps.Clone(c.refused)
	refused[LimitQueue] = c.loop.Overflowed()
	return State{Headroom: headroom, Shut: c.shut, Refused: refused}
}

// CountRefusal is also for a newcomer who was turned away before reaching the loop.
func (c *Controller) CountRefusal(limit Limit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refused[limit]++
}
