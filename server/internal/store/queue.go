package store

import (
	"slices"
	"sync"

	"glimwick/server/internal/lease"
)

const (
	// maxQueued bounds the queue. Past it, an entry for another round or profile is refused.
	maxQueued = 50_000
	// reserved is the part of that which is kept for finished results.
	reserved = maxQueued / 2
)

// Stats says how the writer is doing. The counts are since the start.
type Stats struct {
	// Queued is the results that wait, or are being written.
	Queued int `json:"queued"`
	// Written is the results committed, in so many Batches, of which the last took LastBatchMs.
	Written     int64   `json:"written"`
	Batches     int64   `json:"batches"`
	LastBatchMs float64 `json:"lastBatchMs"`
	// Retries is the batches that failed, and Failures the results that were given up or refused.
	Retries  int64 `json:"retries"`
	Failures int64 `json:"failures"`
	// Stale is the results that were left out because their room had moved to another node.
	Stale int64 `json:"stale"`
	// LastError is why the last batch failed, and empty if it did not.
	LastError string `json:"lastError"`
}

// A queue holds the entries that wait for the writer: the latest for each round, key and owner. Its lock
// is never held over anything slow, since the loop takes it.
type queue struct {
	mu sync.Mutex
	// order is oldest first, and byRound the same entries.
	order   []*waiting
	byRound map[slot]*waiting
	// taken is the batch that is being written.
	taken []*waiting
	stats Stats
	// urgent wakes the writer for a finished result, which somebody is waiting to see saved.
	urgent chan struct{}
	// settling wakes it for the entries that Settle waits for, and no others.
	settling chan struct{}
}

type slot struct {
	round string
	key   Key
	owner lease.Lease
}

type waiting struct {
	Entry
	// settling is true once Settle waits for it.
	settling bool
	// warned is true once it has had a Delayed receipt.
	warned bool
}

func (w *waiting) slot() slot { return slot{w.Round, w.Key, w.Lease} }

// Record hands an entry to the writer, and never waits. It reports false if the queue is full.
func (s *Results) Record(e Entry) bool {
	e.PlayedAt = s.now()
	q, w := &s.queue, &waiting{Entry: e}
	q.mu.Lock()
	defer q.mu.Unlock()
	switch before := q.byRound[w.slot()]; {
	case before != nil && !before.Finished:
		before.Entry = e
	case before != nil:
	case len(q.order) >= maxQueued || !e.Finished && len(q.order) >= maxQueued-reserved:
		q.stats.Failures++
		return false
	default:
		q.order, q.byRound[w.slot()] = append(q.order, w), w
	}
	if e.Finished {
		wake(q.urgent)
	}
	return true
}

func wake(writer chan<- struct{}) {
	select {
	case writer <- struct{}{}:
	default:
	}
}

// hurry has the writer take the entries of some rooms ahead of their time, and reports whether any is still to be written.
func (q *queue) hurry(rooms map[lease.Lease]bool) (unwritten bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, w := range q.order {
		if rooms[w.Lease] {
			w.settling, unwritten = true, true
		}
	}
	if unwritten {
		wake(q.settling)
	}
	return unwritten || slices.ContainsFunc(q.taken, func(w *waiting) bool { return rooms[w.Lease] })
}

// Stats returns a copy of the writer's figures.
func (s *Results) Stats() Stats {
	q := &s.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	stats := q.stats
	stats.Queued = len(q.order) + len(q.taken)
	return stats
}

// The writer takes any entry, or only those that Settle waits for.
func anyEntry(*waiting) bool     { return true }
func isSettling(w *waiting) bool { return w.settling }

// take removes up to limit of the wanted entries, oldest first. They count as queued until committed.
func (q *queue) take(limit int, wanted func(*waiting) bool) (batch []*waiting) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.order = slices.DeleteFunc(q.order, func(w *waiting) bool {
		taken := len(batch) < limit && wanted(w)
		if taken {
			batch = append(batch, w)
			delete(q.byRound, w.slot())
		}
		return taken
	})
	q.taken = batch
	return batch
}

// committed counts a batch that has been committed.
func (q *queue) committed(tookMs float64, stale int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.stats.Written += int64(len(q.taken) - stale)
	q.stats.Stale += int64(stale)
	q.stats.Batches++
	q.taken, q.stats.LastBatchMs, q.stats.LastError = nil, tookMs, ""
}

// putBack returns a batch that has failed, and gives up every entry from the deadline or before.
// The receipts are for those, and for each finished result that has not been delayed before.
func (q *queue) putBack(batch []*waiting, cause error, deadline int64) (receipts []Receipt, lost int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch = slices.DeleteFunc(batch, func(w *waiting) bool {
		newer := q.byRound[w.slot()]
		switch {
		case newer == nil:
			q.byRound[w.slot()] = w
		case w.Finished:
			*newer = *w
		}
		return newer != nil
	})
	q.order = slices.DeleteFunc(append(batch, q.order...), func(w *waiting) bool {
		expired := w.PlayedAt <= deadline
		if expired {
			lost++
			delete(q.byRound, w.slot())
		}
		switch {
		case w.Finished && expired:
			receipts = append(receipts, Receipt{Entry: w.Entry, Outcome: Lost})
		case w.Finished && !w.warned:
			receipts, w.warned = append(receipts, Receipt{Entry: w.Entry, Outcome: Delayed}), true
		}
		return expired
	})
	q.stats.Retries++
	q.stats.Failures += int64(lost)
	q.taken, q.stats.LastError = nil, cause.Error()
	return receipts, lost
}
