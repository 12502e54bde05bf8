package loop

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"glimwick/server/internal/engine/room"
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
	// gone marks a room that was closed while the list was being walked.
	gone bool
	// fault is a panic that the room is about to be closed for.
	fault *fault
}

// A fault is a panic, kept with its stack until the goroutine that ticks can deal with it.
type fault struct {
	cause any
	stack []byte
}

// A registry is the rooms. It belongs to the goroutine that ticks.
type registry struct {
	config Config
	random *rand.Rand
	// list is in order of opening, which is the order of every tick.
	list    []*entry
	byCode  map[string]*entry
	dormant dormitory

	// step counts all the steps that have been run, and opened the rooms.
	step, opened   int
	counts         room.Counts
	reaped, panics int64
}

func newRegistry(config Config) *registry {
	var key [32]byte
	if config.Seed == 0 {
		_, _ = cryptorand.Read(key[:]) // documented never to fail
	} else {
		binary.LittleEndian.PutUint64(key[:], config.Seed)
	}
	return &registry{config: config, random: rand.New(rand.NewChaCha8(key)), byCode: map[string]*entry{}}
}

// each visits every open room.
func (g *registry) each(visit func(*entry)) {
	for _, e := range g.list {
		if !e.gone {
			g.guard(e, visit)
		}
	}
}

var errRoomFailed = &protocol.Goodbye{
	Reason: protocol.ReasonRoomClosed, Text: "This room was closed by a fault in the server. It has been logged.",
}

// guard contains a panic to the room that it happened in, and reports whether there was none.
func (g *registry) guard(e *entry, visit func(*entry)) (ok bool) {
	e.attempt(visit)
	return !g.closeIfFaulty(e)
}

// attempt is the half of guard that a worker may do.
func (e *entry) attempt(visit func(*entry)) {
	defer func() {
		if cause := recover(); cause != nil {
			e.fault = &fault{cause, debug.Stack()}
		}
	}()
	visit(e)
}

func (g *registry) closeFaulty() {
	for _, e := range g.list {
		g.closeIfFaulty(e)
	}
}

func (g *registry) closeIfFaulty(e *entry) bool {
	f := e.fault
	if f == nil {
		return false
	}
	e.fault = nil
	g.panics++
	g.config.Log.Error("a room panicked and was closed", "room", e.Code, "cause", f.cause, "stack", string(f.stack))
	g.close(e, errRoomFailed)
	return true
}

func (g *registry) close(e *entry, why *protocol.Goodbye) {
	e.gone = true
	g.counts.Take(e.Counts)
	if g.byCode[e.Code] == e {
		delete(g.byCode, e.Code)
		g.config.Keeper.Forget(e.Lease)
	}
	e.Close(why)
}

// site returns the place for a new room, under the claim's code or, when that is empty, an unused one.
func (g *registry) site(claim lease.Lease) room.Site {
	for claim.Code == "" {
		code := room.NewCode(g.random)
		if _, asleep := g.dormant.get(code); !asleep && g.byCode[code] == nil {
			claim.Code = code
		}
	}
	return room.Site{
		Lease: claim, Seed: g.random.Uint64(), FirstStep: 1 + (g.step+g.opened*staggerStride)%longestCycle,
		Options: g.config.Room, Log: g.config.Log, Counts: new(room.Counts),
	}
}

func (g *registry) add(e *entry) {
	e.untilReap = reapEvery - e.FirstStep%reapEvery
	g.list = append(g.list, e)
	g.byCode[e.Code] = e
	g.opened++
	g.config.Log.Debug("room opened", "room", e.Code)
}

// advance follows the steps that the rooms have just run: those that are deserted are reaped.
func (g *registry) advance(steps int) {
	g.step += steps
	g.each(func(e *entry) {
		if e.untilReap -= steps; e.untilReap > 0 {
			return
		}
		if e.untilReap += reapEvery; e.Deserted() {
			g.close(e, nil)
			if record, keep := e.Dormant(); keep {
				g.config.Keeper.Keep(e.Lease, &room.Saved{Dormant: record})
				if !g.config.Clustered { // where it may wake on any node
					g.dormant.put(e.Code, record, g.step)
				}
			}
			g.reaped++
			g.config.Log.Debug("room reaped", "room", e.Code)
		}
	})
	g.list = slices.DeleteFunc(g.list, func(e *entry) bool { return e.gone })
	g.dormant.expire(g.step, g.config.Keeper.Forget)
}

func (g *registry) census() Census {
	c := Census{Rooms: len(g.byCode), DormantRooms: g.dormant.order.Len(), RoomsReaped: g.reaped, RoomPanics: g.panics}
	var sim, send ranking
	g.each(func(e *entry) {
		g.counts.Take(e.Counts)
		e.CountHeads(&c.Headcount)
		sim.add(e.Code, e.sim)
		send.add(e.Code, e.send)
	})
	c.Counts, c.CostliestSim, c.CostliestBroadcast = g.counts, sim.first(), send.first()
	return c
}
