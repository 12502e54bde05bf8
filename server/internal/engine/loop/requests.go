package loop

import (
	"context"
	"errors"
	"sync/atomic"
)

const (
	// maxRequests bounds the queue. Past it, a request is refused at once.
	maxRequests = 4096
	// requestsPerTick keeps a rush of newcomers from delaying those who are playing.
	requestsPerTick = 128
)

// Why a request fails, besides its own error and its context's.
var (
	ErrBusy     = errors.New("request queue is full")
	ErrStopped  = errors.New("loop has stopped")
	ErrPanicked = errors.New("request panicked")
)

// A request is a function to be run on the loop.
type request struct {
	run func() error
	// claimed is set by whoever is first: the loop, to run it, or the caller, to give up. So a
	// caller that gets an error of its own knows that nothing was done.
	claimed atomic.Bool
	done    chan error
}

// Do runs a function as the next tick begins, and waits for it.
func (l *Loop) Do(ctx context.Context, run func() error) error {
	r := &request{run: run, done: make(chan error, 1)}
	select {
	case l.requests <- r:
	default:
		l.overflowed.Add(1)
		return ErrBusy
	}
	var err error
	select {
	case err = <-r.done:
		return err
	case <-ctx.Done():
		err = ctx.Err()
	case <-l.stopped:
		err = ErrStopped
	}
	withdrawn := r.claimed.CompareAndSwap(false, true)
	if withdrawn {
		return err
	}
	return <-r.done
}

// Waiting returns how many requests are queued, for a test that ticks by hand.
func (l *Loop) Waiting() int { return len(l.requests) }

// Overflowed counts the requests that found the queue full.
func (l *Loop) Overflowed() int64 { return l.overflowed.Load() }

func (l *Loop) serveRequests() {
	for range min(len(l.requests), requestsPerTick) {
		r := <-l.requests
		wanted := r.claimed.CompareAndSwap(false, true)
		if wanted {
			r.serve()
		}
	}
}

// serve answers the caller even if the function panics.
func (r *request) serve() {
	err := ErrPanicked
	defer func() { r.done <- err }()
	err = r.run()
}
