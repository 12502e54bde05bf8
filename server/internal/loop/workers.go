package loop

// This file spreads each part of a tick over the cores. Rooms share nothing, so within a part they
// can run in any order; whatever touches the registry waits until the part is over.

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// roomsPerWorker is the fewest rooms that are worth waking another core for.
const roomsPerWorker = 8

// A shift is what the workers of one tick know and share. They live for one part of it, so
// between the parts the goroutine that ticks is alone.
type shift struct {
	workers, steps int
	lenient        bool

	// claimed counts the rooms that have been taken in this part.
	claimed atomic.Int64
	busy    sync.WaitGroup
	// fault is a worker's panic outside any room.
	fault atomic.Pointer[fault]
}

// A fault is a panic, kept with its stack until the goroutine that ticks can deal with it.
type fault struct {
	cause any
	stack []byte
}

func (f *fault) String() string { return fmt.Sprintf("%v, on a worker:\n%s", f.cause, f.stack) }

// together runs one part of the tick, and returns when all workers have finished it. The caller is the first of them.
func (l *Loop) together(part func(l *Loop, worker int)) {
	s := &l.shift
	s.claimed.Store(0)
	s.busy.Add(s.workers)
	for worker := 1; worker < s.workers; worker++ {
		go l.serve(part, worker)
	}
	l.serve(part, 0)
	s.busy.Wait()

	l.rooms.closeFaulty()
	if f := s.fault.Swap(nil); f != nil {
		panic(f.String())
	}
}

func (l *Loop) serve(part func(l *Loop, worker int), worker int) {
	defer l.shift.busy.Done()
	defer func() {
		if cause := recover(); cause != nil {
			l.shift.fault.Store(&fault{cause, debug.Stack()})
		}
	}()
	part(l, worker)
}

// claim visits rooms until none is left. Taking them one by one evens out large rooms and slow cores.
func (l *Loop) claim(visit func(*entry)) {
	for list := l.rooms.list; ; {
		i := int(l.shift.claimed.Add(1)) - 1
		if i >= len(list) {
			return
		}
		if !list[i].gone {
			list[i].attempt(visit)
		}
	}
}

func (l *Loop) poll(worker int) { l.config.Poll(worker, l.shift.workers) }

func (l *Loop) read(int) { l.claim(func(e *entry) { e.Read() }) }

func (l *Loop) simulate(int) {
	watch := stopwatch{now: l.config.Now, last: l.config.Now()}
	l.claim(func(e *entry) {
		for range l.shift.steps {
			e.Step(l.shift.lenient)
		}
		e.ConsultScripts()
		e.sim.add(watch.lap())
	})
}

func (l *Loop) broadcast(int) {
	watch := stopwatch{now: l.config.Now, last: l.config.Now()}
	l.claim(func(e *entry) {
		e.Broadcast(l.shift.lenient)
		e.send.add(watch.lap())
	})
}
