package matchmaker

import (
	"encoding/binary"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// reapEvery is the cycle on which each room is asked whether it is deserted.
	reapEvery = 2 * motion.StepsPerSecond
	// Each new room starts staggerStride steps further round the longest cycle than the one before.
	// The two have no common factor, so rooms spread evenly over that cycle and every shorter one.
	longestCycle  = 30 * motion.StepsPerSecond
	staggerStride = 713
)

// An entry is a room in the registry.
type entry struct {
	*room.Room
	sim, send cost
	// opener is the address that opened the room, if it was opened since the start.
	opener string
	// untilReap is the steps until the room is next asked whether it is deserted.
	untilReap int
	// closed marks a room that stays in the list until the end of the tick.
	closed bool
	// panicked is what the room is about to be closed for.
	panicked *caughtPanic
	// running is true while the loop is inside the room. Any goroutine may read it.
	running atomic.Bool
}

// A caughtPanic is kept with its stack until the goroutine that ticks can deal with it.
type caughtPanic struct {
	cause any
	stack []byte
}

// A registry is the rooms. It belongs to the goroutine that ticks.
type registry struct {
	config    Config
	admission *admission.Controller
	random    *rand.Rand
	// hostlessBots is the plan of a room that Play opens.
	hostlessBots room.BotPlan
	// list is in order of opening, which is the order of every tick.
	list    []*entry
	byCode  map[string]*entry
	dormant dormantRooms
	// allocations are by tournament.
	allocations map[string]*heldAllocation

	// step counts all the steps that have been run, and opened the rooms.
	step, opened   int
	counts         match.Counts
	reaped, panics int64
	last           lastCensus
	watched        watchlist
}

func newRegistry(config Config, controller *admission.Controller) *registry {
	random := room.SecureRandom()
	if config.Seed != 0 {
		var key [32]byte
		binary.LittleEndian.PutUint64(key[:], config.Seed)
		random = rand.New(rand.NewChaCha8(key))
	}
	hostless := options.Hostless(config.Options.Bots, config.Options.RoundSeconds)
	return &registry{
		config: config, admission: controller, random: random,
		hostlessBots: room.HostlessBots(&hostless, 1), byCode: map[string]*entry{}, allocations: map[string]*heldAllocation{},
	}
}

// each visits every open room. One that panics is closed, and the rest are still visited.
func (g *registry) each(visit func(*entry)) {
	for _, e := range g.list {
		if !e.closed {
			e.catchPanic(visit)
			g.closeIfPanicked(e)
		}
	}
}

// call visits one room. If that panics, it is closed.
func (g *registry) call(e *entry, visit func(*entry) error) error {
	err := ErrRoomFailed
	e.catchPanic(func(e *entry) { err = visit(e) })
	g.closeIfPanicked(e)
	return err
}

// catchPanic only notes a panic, so a worker may call it.
func (e *entry) catchPanic(visit func(*entry)) {
	e.running.Store(true)
	defer func() {
		e.running.Store(false)
		if cause := recover(); cause != nil {
			e.panicked = &caughtPanic{cause, debug.Stack()}
		}
	}()
	visit(e)
}

func (g *registry) closeIfPanicked(e *entry) {
	p := e.panicked
	if p == nil {
		return
	}
	e.panicked = nil
	g.panics++
	g.config.Log.Error("a room panicked and was closed", "room", e.Code, "cause", p.cause, "stack", string(p.stack))
	g.close(e, closedByFault)
}

func (g *registry) close(e *entry, why *protocol.Goodbye) {
	e.closed = true
	g.counts.Take(e.Counts)
	if g.byCode[e.Code] == e {
		delete(g.byCode, e.Code)
		g.config.Checkpoints.Delete(e.Lease)
	}
	e.Close(why)
	g.watched.remove(e)
}

// site returns what a new room is made with: the lease or, if that has no code, an unused one.
func (g *registry) site(held lease.Lease) room.Site {
	for held.Code == "" {
		code := room.NewCode(g.random)
		if !g.dormant.has(code) && g.byCode[code] == nil {
			held.Code = code
		}
	}
	return room.Site{
		Lease: held, Seed: g.random.Uint64(), FirstStep: 1 + (g.step+g.opened*staggerStride)%longestCycle,
		Options: g.config.Options, Log: g.config.Log, Counts: new(match.Counts),
	}
}

func (g *registry) add(e *entry) {
	e.untilReap = reapEvery - e.FirstStep%reapEvery
	g.list = append(g.list, e)
	g.byCode[e.Code] = e
	g.watched.add(e, e.Code)
	g.opened++
	g.config.Log.Debug("room opened", "room", e.Code)
}

// reapDeserted follows the steps that the rooms have just run.
func (g *registry) reapDeserted(steps int) {
	g.step += steps
	g.each(func(e *entry) {
		e.untilReap -= steps
		if e.untilReap > 0 {
			return
		}
		e.untilReap += reapEvery
		if e.Deserted() {
			g.reap(e)
		}
	})
	g.list = slices.DeleteFunc(g.list, func(e *entry) bool { return e.closed })
	if len(g.dormant.reserved) > 0 {
		g.dormant.endReservations(g.config.Now().UnixMilli())
	}
	g.dormant.expire(g.step, g.config.Checkpoints)
}

// reap closes an empty room. A lobby that has been used becomes dormant.
func (g *registry) reap(e *entry) {
	g.close(e, nil)
	if record, keep := e.Dormant(); keep {
		g.keepDormant(e.Lease, record)
	}
	g.reaped++
	g.config.Log.Debug("room reaped", "room", e.Code)
}

func (g *registry) keepDormant(held lease.Lease, record room.Dormant) {
	g.config.Checkpoints.Save(held, &room.Saved{Dormant: record})
	if !g.config.ForgetDormant {
		g.dormant.put(held.Code, record, g.step)
	}
}
