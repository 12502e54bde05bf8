package matchmaker

import (
	"slices"
	"sync"
)

// A watchlist lets any goroutine see which rooms' code is running, even while the loop is stuck in it.
type watchlist struct {
	mu    sync.Mutex
	codes map[*entry]string
}

func (w *watchlist) add(e *entry, code string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.codes == nil {
		w.codes = map[*entry]string{}
	}
	w.codes[e] = code
}

func (w *watchlist) remove(e *entry) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.codes, e)
}

// Running returns the codes of the rooms that the loop is inside at this instant, in order. It does not wait for the
// loop. If that has stopped ticking, these are the rooms that hold it up: the other workers have finished theirs.
func (m *Matchmaker) Running() (codes []string) {
	w := &m.rooms.watched
	w.mu.Lock()
	defer w.mu.Unlock()
	for e, code := range w.codes {
		if e.running.Load() {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	return codes
}
