package loop

// This file takes the rooms through a tick. Rooms share nothing, so several cores can take them in any order.

import (
	"sync"
	"sync/atomic"
	"time"
)

// roomsPerWorker is the fewest rooms that are worth waking another core for.
const roomsPerWorker = 8

// Rooms is what the loop ticks, with its methods in the order of a tick. All but Play are called on the
// goroutine that ticks, which also runs the requests.
type Rooms interface {
	// Len is how many rooms this tick plays.
	Len() int
	// Play reads, simulates and broadcasts one room. Workers call it side by side, once for each index.
	Play(index int, turn Turn) Parts
	// Played follows the last Play, before the broadcast is flushed.
	Played()
	// Advance does the rooms' housekeeping for the steps that they have just run.
	Advance(steps int)
	// Ticked follows the tick's measurement, even that of a tick which panicked.
	Ticked(ended time.Time)
	// Stop is called once, after the last tick.
	Stop()
}

// A Turn is what every room does in one tick.
type Turn struct {
	Steps int
	// Lenient is true just after a late tick, when input that seems to be missing may only be waiting to be read.
	Lenient   bool
	Broadcast bool
}

// Parts is the time that a room took for each part of its turn.
type Parts struct{ Read, Sim, Broadcast time.Duration }

// workers is what the workers of one tick share.
type workers struct {
	turn  Turn
	rooms int

	// taken counts the rooms that a worker has begun.
	taken atomic.Int64
	// read, sim and broadcast are durations, summed over the rooms.
	read, sim, broadcast atomic.Int64
	extra                sync.WaitGroup
}

// playRooms returns when every room has had its turn, and adds what the average worker spent on
// each part. The caller is the first of the workers.
func (l *Loop) playRooms(t *tick) {
	w := &l.workers
	w.turn, w.rooms = Turn{Steps: t.steps, Lenient: t.lenient, Broadcast: t.broadcasted}, l.rooms.Len()
	w.taken.Store(0)
	count := max(min(l.config.Workers, w.rooms/roomsPerWorker), 1)
	for range count - 1 {
		w.extra.Go(l.takeRooms)
	}
	l.takeRooms()
	w.extra.Wait()

	average := func(sum *atomic.Int64) time.Duration { return time.Duration(sum.Swap(0) / int64(count)) }
	t.read += average(&w.read)
	t.sim += average(&w.sim)
	t.broadcast += average(&w.broadcast)
}

// takeRooms plays rooms until none is left. Taking them one by one evens out large rooms and slow cores.
func (l *Loop) takeRooms() {
	w := &l.workers
	for {
		index := int(w.taken.Add(1)) - 1
		if index >= w.rooms {
			return
		}
		took := l.rooms.Play(index, w.turn)
		w.read.Add(int64(took.Read))
		w.sim.Add(int64(took.Sim))
		w.broadcast.Add(int64(took.Broadcast))
	}
}
