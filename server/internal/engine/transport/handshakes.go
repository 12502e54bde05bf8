package transport

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// longestTurn is several times what the slowest signature takes. A handshake that needs more is waiting
	// for something, such as a certificate that is being issued, and goes on without keeping the others back.
	longestTurn = 20 * time.Millisecond
	// turnTimeout is how long a handshake may queue. It is less than the HTTP server allows the whole of one,
	// so that no work is done for a connection that is about to be cut.
	turnTimeout = 8 * time.Second
)

var errHandshakeQueue = errors.New("too many TLS handshakes are waiting for their turn")

// Handshakes keeps TLS handshakes out of the loop's time. Go's scheduler has no priorities: it interrupts a
// tick after 10 ms, and puts it behind every goroutine that is ready to run, which after a restart is a thousand
// handshakes. So they queue here, and compute a few at a time, between ticks. None holds its turn while it
// waits for its peer.
type Handshakes struct {
	turns        chan struct{} // has an element for each turn that is held
	awaitTickEnd func()
	spent        atomic.Int64 // a duration
}

// NewHandshakes takes a function that returns once the tick that is running, if any, has ended.
func NewHandshakes(awaitTickEnd func()) *Handshakes {
	return &Handshakes{turns: make(chan struct{}, (runtime.GOMAXPROCS(0)+1)/2), awaitTickEnd: awaitTickEnd}
}

// Spent is the time that all turns so far have taken.
func (h *Handshakes) Spent() time.Duration { return time.Duration(h.spent.Load()) }

// A turn is one handshake's permission to compute.
type turn struct {
	release func()
	expiry  *time.Timer
}

func (h *Handshakes) awaitTurn(ctx context.Context) (*turn, error) {
	select {
	case h.turns <- struct{}{}:
	case <-time.After(turnTimeout):
		return nil, errHandshakeQueue
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	h.awaitTickEnd()
	began := time.Now()
	release := sync.OnceFunc(func() {
		h.spent.Add(int64(min(time.Since(began), longestTurn)))
		<-h.turns
	})
	return &turn{release: release, expiry: time.AfterFunc(longestTurn, release)}, nil
}

func (t *turn) end() {
	t.expiry.Stop()
	t.release()
}
