package moderation

import (
	"context"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/service/outage"
)

const (
	// retryEvery is the wait after a write has failed.
	retryEvery = time.Second
	// writeTimeout bounds one write, and so how long it can hold up a request or a stop.
	writeTimeout = 4 * time.Second
)

// A backlog holds records until the database has taken them, in order. It is safe from any goroutine.
type backlog[T any] struct {
	// write stores all of a batch or none of it.
	write  func(context.Context, []T) error
	outage outage.Watch
	wake   chan struct{}

	// flushing is held over a write, and mu never is.
	flushing sync.Mutex
	mu       sync.Mutex
	waiting  []T
}

// add never waits, so a tick may call it.
func (b *backlog[T]) add(record T) {
	b.mu.Lock()
	b.waiting = append(b.waiting, record)
	b.mu.Unlock()
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

func (b *backlog[T]) len() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.waiting)
}

// records returns a copy of those that are waiting.
func (b *backlog[T]) records() []T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.waiting)
}

// flush tries once to write what is waiting, and reports whether it did.
func (b *backlog[T]) flush() bool {
	b.flushing.Lock()
	defer b.flushing.Unlock()
	return b.flushLocked()
}

// flushUnlessFailing is flush for a caller who must wait for one failed write at most.
func (b *backlog[T]) flushUnlessFailing() {
	if b.outage.State().Failing {
		return
	}
	b.flushing.Lock()
	defer b.flushing.Unlock()
	if !b.outage.State().Failing { // the write that held the lock may have failed
		b.flushLocked()
	}
}

func (b *backlog[T]) flushLocked() bool {
	batch := b.records()
	if len(batch) == 0 {
		return true
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	err := b.write(ctx, batch)
	b.outage.Note(err, time.Now())
	if err != nil {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = slices.Delete(b.waiting, 0, len(batch))
	return true
}

// run writes records until the context ends, tries once more, and returns how many are left unwritten.
func (b *backlog[T]) run(ctx context.Context) (unwritten int) {
	for ctx.Err() == nil {
		wake, retry := b.wake, (<-chan time.Time)(nil)
		if !b.flush() {
			wake, retry = nil, time.After(retryEvery)
		}
		select {
		case <-wake:
		case <-retry:
		case <-ctx.Done():
		}
	}
	b.flush()
	return b.len()
}
