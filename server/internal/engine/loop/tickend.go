package loop

import "sync"

// tickEnd lets other goroutines wait for the running tick to end. The loop never waits for them: mu is held
// only to read or set the fields.
type tickEnd struct {
	mu      sync.Mutex
	ticking bool
	ended   chan struct{} // made by the first who waits, so that a tick makes no garbage
}

func (t *tickEnd) begin() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ticking = true
}

func (t *tickEnd) end() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended != nil {
		close(t.ended)
	}
	t.ticking, t.ended = false, nil
}

// AwaitTickEnd returns when the tick that is running has ended, or at once between ticks. It is for work that
// would take the processor from a tick. It waits for one tick at most, so an overloaded loop does not starve that work.
func (l *Loop) AwaitTickEnd() {
	t := &l.tickEnd
	t.mu.Lock()
	if t.ticking && t.ended == nil {
		t.ended = make(chan struct{})
	}
	ended := t.ended
	t.mu.Unlock()
	if ended != nil {
		<-ended
	}
}
