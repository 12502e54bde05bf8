// Package outage follows one kind of write that may keep failing, as on a full disk, for the log and the metrics.
package outage

import (
	"log/slog"
	"sync"
	"time"
)

// quietFor spaces the log's complaints. On a disk that is all but full, writes fail and work by turns, many times a second.
const quietFor = time.Minute

// Watch is safe from any goroutine.
type Watch struct {
	Log *slog.Logger
	// Down and Up are the log's lines for when writes fail, and for when they work again.
	Down, Up string

	mu         sync.Mutex
	state      State
	complained time.Time
	// upOwed is true from a Down until its Up.
	upOwed bool
}

// State is how the writes have gone.
type State struct {
	Failures int64
	// Cause is that of the latest failure, and Failing says that nothing has worked since.
	Cause   string
	Failing bool
}

// Note takes the outcome of a write.
func (w *Watch) Note(err error, now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.state.Failing = err != nil; w.state.Failing {
		w.state.Failures++
		w.state.Cause = err.Error()
	}
	switch {
	case err != nil && !w.upOwed && now.Sub(w.complained) >= quietFor:
		w.Log.Error(w.Down, "error", err)
		w.complained, w.upOwed = now, true
	case err == nil && w.upOwed:
		w.Log.Info(w.Up)
		w.upOwed = false
	}
}

// State of a nil Watch is that nothing has failed.
func (w *Watch) State() State {
	if w == nil {
		return State{}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state
}
