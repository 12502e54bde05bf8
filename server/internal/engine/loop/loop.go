// Package loop is the one clock. It ticks every room: read, simulate, broadcast.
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
)

const (
	// DefaultTickRate is in ticks a second.
	DefaultTickRate = 20
	// MaxBroadcastEvery keeps frames closer together than the silence that gets a client skipped.
	MaxBroadcastEvery = 10

	// A tick is late when it begins lateAfter past its time. It and the next lenientTicks then make
	// allowances: input that seems to be missing may only be waiting to be read.
	lateAfter    = 25 * time.Millisecond
	lenientTicks = 2
)

// Config is what a loop is made with. The zero value of each field is its default.
type Config struct {
	TickRate, BroadcastEvery int
	Log                      *slog.Logger
	// Flush is called after each broadcast. It calls done, on any goroutine, once the last write of
	// that broadcast has been made.
	Flush func(done func())
	// Workers is the most cores that a tick uses. With 0, Run uses all that Go does, and Tick by hand uses one.
	// With more than one, Now, the connections and the rooms' subscribers are called from several goroutines.
	Workers int
	// Now is the clock. Only differences between its readings are used, so time.Now is monotonic here.
	Now func() time.Time
}

// Loop ticks the rooms. Except for Tick and Stop, its methods may be called from any goroutine.
type Loop struct {
	config         Config
	started        atomic.Bool
	broadcastEvery atomic.Int32
	requests       chan *request
	stopped        chan struct{}
	meter          meter
	tickEnd        tickEnd
	overflowed     atomic.Int64
	delivered      atomic.Pointer[delivery]

	// The rest belongs to the goroutine that ticks.

	schedule schedule
	workers  workers
	rooms    Rooms
	// sinceBroadcast counts ticks, and leniency is how many more of them are lenient.
	sinceBroadcast, leniency int
}

// New returns a loop that is not running yet.
func New(config Config) *Loop {
	config.TickRate = cmp.Or(config.TickRate, DefaultTickRate)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Flush == nil {
		config.Flush = func(done func()) { done() }
	}
	l := &Loop{
		config:   config,
		requests: make(chan *request, maxRequests),
		stopped:  make(chan struct{}),
		schedule: schedule{rate: config.TickRate},
	}
	l.broadcastEvery.Store(int32(max(config.BroadcastEvery, 1)))
	return l
}

// Drive gives the loop its rooms. It must be called before the first tick.
func (l *Loop) Drive(rooms Rooms) { l.rooms = rooms }

// Run ticks until the context ends, and then stops the rooms. A second call starts
// nothing, and returns when the first does.
func (l *Loop) Run(ctx context.Context) {
	running := l.started.Swap(true)
	if running {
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
	l.tickEnd.begin()
	defer l.tickEnd.end()
	began := l.config.Now()
	due := l.schedule.begin(began)
	t := tick{drift: due.drift, steps: due.steps, droppedSteps: due.dropped}
	l.work(&t, began)

	ended := l.config.Now()
	t.total = ended.Sub(began)
	next, t.skippedSlots = l.schedule.end(ended)
	t.skippedSlots += due.missed
	t.overran = t.total > l.schedule.budget() || t.skippedSlots > 0
	l.meter.record(t)
	l.rooms.Ticked(ended)
	return next
}

// Stop has the rooms save themselves and say goodbye. Like Tick, it is for Run, and for a test that owns the clock.
func (l *Loop) Stop() { l.rooms.Stop() }

// Now reads the loop's clock.
func (l *Loop) Now() time.Time { return l.config.Now() }

// Workers is the most cores that a tick uses. Only the goroutine that ticks may ask.
func (l *Loop) Workers() int { return max(l.config.Workers, 1) }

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
	l.sinceBroadcast++
	if l.sinceBroadcast >= int(l.broadcastEvery.Load()) {
		l.sinceBroadcast, t.broadcasted = 0, true
	}
	watch := Stopwatch{now: l.config.Now, last: began}

	l.serveRequests()
	t.read = watch.Lap()

	l.playRooms(t)
	watch.Lap() // the workers have accounted for it
	l.rooms.Played()
	if t.broadcasted {
		l.config.Flush(l.timeDelivery(began))
		t.broadcast += watch.Lap()
	}

	l.rooms.Advance(t.steps)
	t.sim += watch.Lap()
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

// A Stopwatch times the parts of a tick.
type Stopwatch struct {
	now  func() time.Time
	last time.Time
}

// Stopwatch starts one on the loop's clock.
func (l *Loop) Stopwatch() Stopwatch { return Stopwatch{now: l.config.Now, last: l.config.Now()} }

// Lap returns the time since the previous lap.
func (s *Stopwatch) Lap() time.Duration {
	before := s.last
	s.last = s.now()
	return s.last.Sub(before)
}
