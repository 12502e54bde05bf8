package loop

// This file takes the rooms through a tick. Each is read, simulated and broadcast in one go, while its
// world and its sockets are in the cache. Rooms share nothing, so several cores can take them in any
// order; whatever touches the registry comes before or after.

import (
	"sync"
	"sync/atomic"
	"time"
)

// roomsPerWorker is the fewest rooms that are worth waking another core for.
const roomsPerWorker = 8

// A shift is what the workers of one tick know and share.
type shift struct {
	steps               int
	lenient, broadcasts bool

	// claimed counts the rooms that have been taken.
	claimed atomic.Int64
	// read, sim and broadcast are durations, summed over the rooms.
	read, sim, broadcast atomic.Int64
	helpers              sync.WaitGroup
}

// playRooms returns when every room has had its turn, and adds what the average worker spent on
// each part. The caller is the first of the workers.
func (l *Loop) playRooms(t *tick) {
	s := &l.shift
	s.steps, s.lenient, s.broadcasts = t.steps, t.lenient, t.broadcasted
	s.claimed.Store(0)
	workers := max(min(l.config.Workers, len(l.rooms.list)/roomsPerWorker), 1)
	for range workers - 1 {
		s.helpers.Go(l.claimRooms)
	}
	l.claimRooms()
	s.helpers.Wait()

	average := func(sum *atomic.Int64) time.Duration { return time.Duration(sum.Swap(0) / int64(workers)) }
	t.read += average(&s.read)
	t.sim += average(&s.sim)
	t.broadcast += average(&s.broadcast)
}

// claimRooms plays rooms until none is left. Taking them one by one evens out large rooms and slow cores.
func (l *Loop) claimRooms() {
	for list := l.rooms.list; ; {
		i := int(l.shift.claimed.Add(1)) - 1
		if i >= len(list) {
			return
		}
		if !list[i].gone {
			list[i].attempt(l.play)
		}
	}
}

// play is one room's tick.
func (l *Loop) play(e *entry) {
	s, watch := &l.shift, stopwatch{now: l.config.Now, last: l.config.Now()}
	e.Read()
	s.read.Add(int64(watch.lap()))

	for range s.steps {
		e.Step(s.lenient)
	}
	e.ConsultScripts()
	took := watch.lap()
	e.sim.add(took)
	s.sim.Add(int64(took))

	if s.broadcasts {
		e.Broadcast(s.lenient)
		took = watch.lap()
		e.send.add(took)
		s.broadcast.Add(int64(took))
	}
}
