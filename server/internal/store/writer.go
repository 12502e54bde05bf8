package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"
)

const (
	// writeEvery is how long the totals of a round that is still on may wait, so that several pulses share a commit.
	writeEvery = 4 * time.Second
	// maxBatch is the most entries in one transaction.
	maxBatch = 500
	// After a failure the writer waits firstRetry, and twice as long each time up to lastRetry.
	firstRetry = 50 * time.Millisecond
	lastRetry  = 3 * time.Second
	// patience is how long an entry is tried for.
	patience = 5 * time.Minute
	// stopTimeout is how long what is queued gets when the server stops.
	stopTimeout = 3 * time.Second
)

// Outcome is what has become of a finished result.
type Outcome int

// The outcomes.
const (
	// Saved means that it is committed.
	Saved Outcome = iota
	// Delayed means that a write has failed. Another receipt follows.
	Delayed
	// Lost means that it has been given up, or that its profile is gone.
	Lost
)

// Receipt answers an entry with a finished result.
type Receipt struct {
	Ticket  any
	Outcome Outcome
	// XP is the profile's, with a saved result in it.
	XP int
}

// Run is the one writer of results, and expires what is old. It calls tell with receipts, between
// transactions. When the context ends, it tries once more to write what is queued, and returns.
func (s *Store) Run(ctx context.Context, tell func([]Receipt)) {
	var expiring sync.WaitGroup
	expiring.Go(func() { s.keepExpiring(ctx) })
	defer expiring.Wait()

	writing, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	context.AfterFunc(ctx, func() {
		pause(writing, stopTimeout)
		abandon()
	})
	for ctx.Err() == nil {
		select {
		case <-ticker.C:
		case <-s.queue.urgent:
		case <-ctx.Done():
			continue
		}
		for wait := firstRetry; !s.drain(writing, patience, tell) && pause(ctx, wait); {
			wait = min(2*wait, lastRetry)
		}
	}
	s.drain(writing, 0, tell)
}

// drain writes until the queue is empty, and reports whether it got that far. If not, entries as old as keep are given up.
func (s *Store) drain(ctx context.Context, keep time.Duration, tell func([]Receipt)) bool {
	for {
		failing := s.Stats().LastError
		batch := s.queue.take(maxBatch)
		if len(batch) == 0 {
			return true
		}
		began := time.Now()
		receipts, err := s.commit(ctx, batch)
		if err != nil {
			receipts, lost := s.queue.putBack(batch, err, s.now()-keep.Milliseconds())
			if lost > 0 {
				s.config.Log.Error("results could not be saved, and are given up", "results", lost, "error", err)
			} else if failing != err.Error() {
				s.config.Log.Warn("results cannot be saved, and are being retried", "for", keep, "error", err, "database", s.path())
			}
			tell(receipts)
			return false
		}
		s.queue.settle(time.Since(began).Seconds() * 1000)
		if failing != "" {
			s.config.Log.Info("results are being saved again")
		}
		tell(receipts)
		if len(batch) < maxBatch {
			return true // what has come since can wait to share a commit
		}
	}
}

// commit writes a batch in one transaction. The receipts hold only if there is no error.
func (s *Store) commit(ctx context.Context, batch []*waiting) (receipts []Receipt, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		once := batchTx{tx, map[string]*sql.Stmt{}}
		for _, w := range batch {
			receipt := Receipt{Ticket: w.Ticket, Outcome: Saved}
			if receipt.XP, err = s.save(ctx, once, w.Entry); errors.Is(err, ErrRevoked) {
				receipt.Outcome = Lost
			} else if err != nil {
				return err
			}
			if w.Finished {
				receipts = append(receipts, receipt)
			}
		}
		return nil
	})
	return receipts, err
}

// pause reports false if the context ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
