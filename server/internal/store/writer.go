package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/rating"
	"glimwick/server/internal/sleep"
)

const (
	// writeEvery is how long the totals of a round that is still on may wait, so that several pulses share a commit.
	// It is as long as between checkpoints, from which a restored room hands them over again.
	writeEvery = 8 * time.Second
	// After a failure the writer waits firstRetry, and twice as long each time up to lastRetry.
	firstRetry = 50 * time.Millisecond
	lastRetry  = 3 * time.Second
	// settleEvery is how often Settle polls the queue.
	settleEvery = 5 * time.Millisecond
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
	// Lost means that it has been given up, that its profile is gone, or that its room has another owner.
	Lost
)

// Receipt answers an entry with a finished result.
type Receipt struct {
	Entry   Entry
	Outcome Outcome
	// XP and Rating are the profile's, with a saved result in them.
	XP     int
	Rating rating.Rating
	// Gained is the saved result's. It is higher than the entry's if higher totals were saved before a kill set the round back.
	Gained int
}

// Run is the one writer of results, and expires what is old. It calls deliver with receipts, between
// transactions. When the context ends, it tries once more to write what is queued, and returns.
func (s *Store) Run(ctx context.Context, deliver func([]Receipt)) {
	var expiring sync.WaitGroup
	expiring.Go(func() { s.keepExpiring(ctx) })
	defer expiring.Wait()

	writing, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	context.AfterFunc(ctx, func() {
		sleep.For(writing, stopTimeout)
		abandon()
	})
	for ctx.Err() == nil {
		wanted := anyEntry
		select {
		case <-ticker.C:
			s.retryWriting(ctx)
		case <-s.Results.queue.urgent:
		case <-s.Results.queue.settling:
			wanted = isSettling
		case <-ctx.Done():
			continue
		}
		for wait := firstRetry; !s.Results.drain(writing, wanted, s.retryFor, deliver) && sleep.For(ctx, wait); {
			wait = min(2*wait, lastRetry)
		}
	}
	s.Results.drain(writing, anyEntry, 0, deliver)
}

// drain writes until no wanted entry is left, and reports whether it got that far. If not, entries as old as keep are given up.
func (s *Results) drain(ctx context.Context, wanted func(*waiting) bool, keep time.Duration, deliver func([]Receipt)) bool {
	for {
		failing := s.Stats().LastError
		batch := s.queue.take(s.maxBatch, wanted)
		if len(batch) == 0 {
			return true
		}
		began := time.Now()
		receipts, stale, err := s.commit(ctx, batch)
		if err != nil {
			receipts, lost := s.queue.putBack(batch, err, s.now()-keep.Milliseconds())
			if lost > 0 {
				s.config.Log.Error("results could not be saved, and are given up", "results", lost, "error", err)
			} else if failing == "" {
				s.config.Log.Warn("results cannot be saved, and are being retried", "for", keep, "error", err, "database", s.String())
			}
			deliver(receipts)
			return false
		}
		s.queue.committed(time.Since(began).Seconds()*1000, stale)
		if failing != "" {
			s.config.Log.Info("results are being saved again")
		}
		deliver(receipts)
		if len(batch) < s.maxBatch {
			return true // what has come since can wait to share a commit
		}
	}
}

// commit writes a batch in one transaction, but for the entries of rooms that have moved, which it
// counts. What it returns holds only if there is no error.
func (s *Results) commit(ctx context.Context, batch []*waiting) (receipts []Receipt, stale int, err error) {
	if s.BeforeFinished != nil && slices.ContainsFunc(batch, func(w *waiting) bool { return w.Finished }) {
		if err := s.BeforeFinished(ctx); err != nil {
			return nil, 0, err
		}
	}
	owners := make([]lease.Lease, len(batch))
	for i, w := range batch {
		owners[i] = w.Lease
	}
	// Nodes that lock profiles in one order do not deadlock. Where a profile's several keys upset that, write tries again.
	byKey := slices.SortedStableFunc(slices.Values(batch), func(a, b *waiting) int { return cmp.Compare(a.Key, b.Key) })
	var saved map[*waiting]Receipt
	err = s.write(ctx, func(tx querier) error {
		saved, stale = map[*waiting]Receipt{}, 0
		moved, err := s.fence(tx, owners)
		if err != nil {
			return err
		}
		for _, w := range byKey {
			runtime.Gosched() // on one core, a batch would otherwise keep a tick waiting for 10 ms at a time
			if slices.Contains(moved, w.Lease) {
				stale++
				continue
			}
			receipt, err := s.save(tx, w.Entry)
			if err == nil {
				saved[w] = receipt
			} else if !errors.Is(err, ErrRevoked) {
				return err
			}
		}
		return nil
	})
	for _, w := range batch {
		receipt, is := saved[w]
		if !is {
			receipt = Receipt{Entry: w.Entry, Outcome: Lost}
		}
		if w.Finished {
			receipts = append(receipts, receipt)
		}
	}
	return receipts, stale, err
}

// Settle returns once the entries of some closed rooms have been written or given up. Others' keep their time. A node
// calls it before it hands a room over, since what it writes for that room afterwards is refused.
func (s *Results) Settle(ctx context.Context, closed ...lease.Lease) error {
	rooms := map[lease.Lease]bool{}
	for _, held := range closed {
		rooms[held] = true
	}
	for s.queue.hurry(rooms) {
		if !sleep.For(ctx, settleEvery) {
			return fmt.Errorf("results are still waiting for the database: %w", ctx.Err())
		}
	}
	return nil
}
