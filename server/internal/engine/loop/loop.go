// Package loop is the one clock. It owns every room, and ticks them all: read, simulate, broadcast.
//
// One timer means one budget and one health figure, drift: how late a tick began. Nothing in a
// tick waits for a socket, a disk or the network. Other goroutines reach the rooms through a
// bounded queue of requests, and get copies back.
package loop

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/shared/protocol"
)

const (
	// DefaultTickRate is in ticks a second.
	DefaultTickRate = 20
	// DefaultMaxRooms is the limit on open rooms.
	DefaultMaxRooms = 1000
	// MaxBroadcastEvery keeps frames closer together than the silence that gets a client skipped.
	MaxBroadcastEvery = 10

	// A tick is late when it begins lateAfter past its time. It and the next lenientTicks then make
	// allowances: input that seems to be missing may only be waiting to be read.
	lateAfter    = 25 * time.Millisecond
	lenientTicks = 2
)

// Config is what a loop is made with. The zero value of each field is its default.
type Config struct {
	TickRate, BroadcastEvery, MaxRooms int
	Room                               room.Options
	Log                                *slog.Logger
	// MaxLoad is the share of the budget, or of the cores, that newcomers may fill. MaxConnections is the most people
	// in rooms, and Descriptors is how many the process has sockets for. Each is no limit at 0.
	MaxLoad                     float64
	MaxConnections, Descriptors int
	// CPU returns the processor time that the whole process has used. It may be nil.
	CPU func() time.Duration
	// Flush is called after each broadcast. It calls done, on any goroutine, once the last write of
	// that broadcast has been made.
	Flush func(done func())
	// Workers is the most cores that a tick uses. With 0, Run uses all that Go does, and Tick by hand uses one.
	// With more than one, Now, the connections and the hooks in Room are called from several goroutines.
	Workers int
	// Keeper is given the rooms' checkpoints.
	Keeper Keeper
	// Clustered leaves the opening of rooms to the caller, who must claim their codes: see claims.go.
	Clustered bool
	// Now is the clock. Only differences between its readings are used, so time.Now is monotonic here.
	Now func() time.Time
	// Seed makes codes and games repeatable, for tests. With 0 they are unguessable.
	Seed uint64
}

// Loop ticks the rooms. Except for Tick and Stop, its methods may be called from any goroutine.
type Loop struct {
	config         Config
	started        atomic.Bool
	broadcastEvery atomic.Int32
	requests       chan *request
	stopped        chan struct{}
	meter          meter
	door           door
	delivered      atomic.Pointer[delivery]

	// The rest belongs to the goroutine that ticks.

	schedule schedule
	shift    shift
	gauge    gauge
	rooms    *registry
	// sinceBroadcast counts ticks, and leniency is how many more of them are lenient.
	sinceBroadcast, leniency int
}

// New returns a loop that is not running yet.
func New(config Config) *Loop {
	config.TickRate = cmp.Or(config.TickRate, DefaultTickRate)
	config.MaxRooms = cmp.Or(config.MaxRooms, DefaultMaxRooms)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Room.RoundSeconds = cmp.Or(config.Room.RoundSeconds, room.DefaultOptions().RoundSeconds)
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Keeper == nil {
		config.Keeper = forgetful{}
	}
	if config.Flush == nil {
		config.Flush = func(done func()) { done() }
	}
	l := &Loop{
		config:   config,
		requests: make(chan *request, maxRequests),
		stopped:  make(chan struct{}),
		schedule: schedule{rate: config.TickRate},
		rooms:    newRegistry(config),
		door:     door{refused: map[Limit]int64{}},
	}
	l.broadcastEvery.Store(int32(max(config.BroadcastEvery, 1)))
	return l
}

// Run ticks until the context ends, and then saves the rooms and says goodbye. A second call starts
// nothing, and returns when the first does.
func (l *Loop) Run(ctx context.Context) {
	if !l.started.CompareAndSwap(false, true) {
		<-l.stopped
		return
	}
	defer close(l.stopped)
	l.config.Workers = cmp.Or(l.config.Workers, runtime.GOMAXPROCS(0))
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
			timer.Reset(l.Tick().Sub(l.config.Now()))
		case <-ctx.Done():
			l.Stop()
			return
		}
	}
}

// Tick runs one tick now, and returns when the next is due. It is for Run, and for a test that
// owns the clock and calls it instead.
func (l *Loop) Tick() (next time.Time) {
	began := l.config.Now()
	due := l.schedule.begin(began)
	t := tick{drift: due.drift, steps: due.steps, droppedSteps: due.dropped}
	l.work(&t, began)

	ended := l.config.Now()
	t.total = ended.Sub(began)
	next, t.skippedSlots = l.schedule.end(ended)
	t.skippedSlots += due.missed
	t.overran = t.total > l.schedule.budget() || t.skippedSlots > 0
	census := l.rooms.census()
	l.meter.record(t, census)
	l.reckon(ended, census)
	return next
}

// work is all that a tick does. A room's panic is caught nearer to the room; this catches the rest.
func (l *Loop) work(t *tick, began time.Time) {
	defer func() {
		if cause := recover(); cause != nil {
			t.panicked = true
			l.config.Log.Error("a tick panicked", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	if t.drift >= lateAfter {
		l.leniency = 1 + lenientTicks
	}
	t.lenient, l.leniency = l.leniency > 0, max(l.leniency-1, 0)
	if l.sinceBroadcast++; l.sinceBroadcast >= int(l.broadcastEvery.Load()) {
		l.sinceBroadcast, t.broadcasted = 0, true
	}
	watch := stopwatch{now: l.config.Now, last: began}

	l.serveRequests()
	t.read = watch.lap()

	l.playRooms(t)
	watch.lap() // the workers have accounted for it
	l.rooms.closeFaulty()
	if t.broadcasted {
		l.config.Flush(l.timeDelivery(began))
		t.broadcast += watch.lap()
	}

	l.rooms.advance(t.steps)
	l.rooms.checkpoint()
	t.sim += watch.lap()
}

// A delivery times one broadcast until its last write. Once done it is used again, so that a tick makes no garbage.
type delivery struct {
	began time.Time
	done  func()
}

func (l *Loop) timeDelivery(began time.Time) (done func()) {
	d := l.delivered.Swap(nil)
	if d == nil {
		fresh := new(delivery)
		fresh.done = func() {
			l.meter.recordDelivery(l.config.Now().Sub(fresh.began))
			l.delivered.Store(fresh)
		}
		d = fresh
	}
	d.began = began
	return d.done
}

// SetBroadcastEvery changes how many ticks there are to a broadcast, from the next tick on.
func (l *Loop) SetBroadcastEvery(n int) error {
	if n < 1 || n > MaxBroadcastEvery {
		return fmt.Errorf("broadcast-every must be from 1 to %d, not %d", MaxBroadcastEvery, n)
	}
	l.broadcastEvery.Store(int32(n))
	return nil
}

var errStopping = &protocol.Goodbye{Reason: protocol.ReasonStopping, Text: "The server is stopping. Your seat is kept for when it is back."}

type stopwatch struct {
	now  func() time.Time
	last time.Time
}

// lap returns the time since the previous lap.
func (s *stopwatch) lap() time.Duration {
	before := s.last
	s.last = s.now()
	return s.last.Sub(before)
}
