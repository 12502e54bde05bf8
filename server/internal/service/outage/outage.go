// Package outage tracks one kind of write that may keep failing, as on a full disk, for the log and the metrics.
package outage

import (
	"log/slog"
	"sync"
	"time"
)

// logEvery is the least time between two errors in the log. On a disk that is all but full, writes fail and work by turns, many times a second.
const logEvery = time.Minute

// A Watch counts failed writes, and logs when they begin and end. It is safe from any goroutine.
type Watch struct {
	Log *slog.Logger
	// Down and Up are the log's lines for when writes fail, and for when they work again.
	Down, Up string

	mu         sync.Mutex
	state      State
	lastLogged time.Time
	// loggedDown is true from logging Down until logging Up.
	loggedDown bool
}

// State is how the writes have gone.
type State struct {
	Failures int64
	// Cause is that of the latest failure, and Failing says that nothing has worked since.
	Cause   string
	Failing bool
}

// Note records the outcome of a write.
func (w *Watch) Note(err error, now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state.Failing = err != nil
	if w.state.Failing {
		w.state.Failures++
		w.state.Cause = err.Error()
	}
	switch {
	case err != nil && !w.loggedDown && now.Sub(w.lastLogged) >= logEvery:
		w.Log.Error(w.Down, "error", err)
		w.lastLogged, w.loggedDown = now, true
	case err == nil && w.loggedDown:
		w.Log.Info(w.Up)
		w.loggedDown = false
	}
}

// State returns a copy of the counts. For a nil Watch, nothing has failed.
func (w *Watch) State() State {
	if w == nil {
		return State{}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state
}
