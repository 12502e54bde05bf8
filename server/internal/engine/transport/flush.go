package transport

import (
	"sync"
	"sync/atomic"
	"time"
)

// writeGrace is how long a broadcast waits for writes that have begun. A write takes microseconds
// unless its socket is full, and then it says how slow one client is, not how slow the server is.
const writeGrace = 2 * time.Millisecond

// A broadcast counts the writes of all that was sent between two calls of Flush. Both counts
// start at one, which Flush takes away, so that neither reaches zero while the loop is still sending.
type broadcast struct {
	unbegun, unfinished atomic.Int32
	done                func()
	once                sync.Once
}

func newBroadcast() *broadcast {
	b := new(broadcast)
	b.expect()
	return b
}

// Flush calls done, on any goroutine, when what has been sent since the last Flush has been written.
// It waits for every writer to get its turn, however busy the machine is, but not for a peer to read.
func (h *Hub) Flush(done func()) {
	if h.broadcast.Load().unfinished.Load() == 1 { // nothing was left to a writer, as on the tuned path
		done()
		return
	}
	b := h.broadcast.Swap(newBroadcast())
	b.done = done
	b.finish()
	b.begin()
}

func (b *broadcast) expect() {
	b.unbegun.Add(1)
	b.unfinished.Add(1)
}

func (b *broadcast) begin() {
	left := b.unbegun.Add(-1)
	if left == 0 && b.unfinished.Load() > 0 {
		time.AfterFunc(writeGrace, b.report)
	}
}

func (b *broadcast) finish() {
	left := b.unfinished.Add(-1)
	if left == 0 {
		b.report()
	}
}

func (b *broadcast) report() { b.once.Do(b.done) }
