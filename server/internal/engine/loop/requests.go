package loop

import (
	"context"
	"errors"
	"sync/atomic"

	"glimwick/shared/protocol"
)

const (
	// maxRequests bounds the queue. Past it, a request is refused at once.
	maxRequests = 4096
	// requestsPerTick keeps a rush of newcomers from delaying those who are playing.
	requestsPerTick = 128
)

var (
	errBusy     = &protocol.Goodbye{Reason: protocol.ReasonServerFull, Text: "The server is too busy just now. Try again soon."}
	errPanicked = errors.New("the server failed while handling this; it has been logged")
)

// A request is a function to be run on the loop.
type request struct {
	run func() error
	// claimed is set by whoever is first: the loop, to run it, or the caller, to give up. So a
	// caller that gets an error of its own knows that nothing was done.
	claimed atomic.Bool
	done    chan error
}

// do runs a function as the next tick begins, and waits for it.
func (l *Loop) do(ctx context.Context, run func() error) error {
	r := &request{run: run, done: make(chan error, 1)}
	select {
	case l.requests <- r:
	default:
		l.CountRefusal(LimitQueue)
		return errBusy
	}
	var err error
	select {
	case err = <-r.done:
		return err
	case <-ctx.Done():
		err = ctx.Err()
	case <-l.stopped:
		err = errStopping
	}
	if r.claimed.CompareAndSwap(false, true) {
		return err
	}
	return <-r.done
}

// Waiting returns how many requests are queued, for a test that ticks by hand.
func (l *Loop) Waiting() int { return len(l.requests) }

func (l *Loop) serveRequests() {
	for range min(len(l.requests), requestsPerTick) {
		if r := <-l.requests; r.claimed.CompareAndSwap(false, true) {
			r.serve()
		}
	}
}

// serve answers the caller even if the function panics.
func (r *request) serve() {
	err := errPanicked
	defer func() { r.done <- err }()
	err = r.run()
}
