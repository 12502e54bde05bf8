// Package logqueue stands between a log and its destination, so that whoever logs never waits. Rooms log
// inside a tick, and a write to standard error can block for ever: on a full pipe, or after Ctrl+S.
package logqueue

import (
	"io"
	"slices"
	"sync"
	"time"
)

const (
	// maxBytes bounds the lines that wait. A line that does not fit is dropped.
	maxBytes = 1 << 20
	// closeTimeout is how long Close waits for the destination.
	closeTimeout = time.Second
)

// Queue is an io.Writer that takes one line with each call, and writes it on a goroutine of its own.
type Queue struct {
	to     io.Writer
	report func(dropped int64) error
	done   chan struct{}

	mu sync.Mutex
	// changed is signalled for a new line, and by Close.
	changed sync.Cond
	lines   []line
	bytes   int
	closed  bool
	// dropped counts all lines that were lost, and gap those that did not fit since the last that did.
	dropped, gap int64
}

type line struct {
	text []byte
	// gap is how many lines were dropped just before this one.
	gap int64
}

// New starts a queue. report writes a line about lost lines straight to the destination, and is called
// at the place where they are missing.
func New(to io.Writer, report func(dropped int64) error) *Queue {
	q := &Queue{to: to, report: report, done: make(chan struct{})}
	q.changed.L = &q.mu
	go q.run()
	return q
}

// Write never waits for the destination, and never fails.
func (q *Queue) Write(text []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed || q.bytes+len(text) > maxBytes {
		q.dropped++
		q.gap++
	} else {
		q.lines = append(q.lines, line{slices.Clone(text), q.gap})
		q.bytes += len(text)
		q.gap = 0
	}
	q.changed.Signal()
	return len(text), nil
}

// Dropped returns how many lines have been lost, because they did not fit or the destination failed.
func (q *Queue) Dropped() int64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.dropped
}

// Close waits until all that is queued has been written, or for a second if the destination is stalled.
func (q *Queue) Close() {
	q.mu.Lock()
	q.closed = true
	q.changed.Signal()
	q.mu.Unlock()
	select {
	case <-q.done:
	case <-time.After(closeTimeout):
	}
}

func (q *Queue) run() {
	defer close(q.done)
	var unreported int64
	for next, ok := q.take(); ok; next, ok = q.take() {
		unreported += next.gap
		if unreported > 0 && q.report(unreported) == nil {
			unreported = 0
		}
		if next.text == nil {
			continue
		}
		if _, err := q.to.Write(next.text); err != nil {
			unreported++
			q.mu.Lock()
			q.dropped++
			q.mu.Unlock()
		}
	}
}

// take waits for the next line. A gap with nothing after it yet comes as a line with no text. ok is false
// once the queue is closed and empty.
func (q *Queue) take() (next line, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.lines) == 0 && q.gap == 0 && !q.closed {
		q.changed.Wait()
	}
	if len(q.lines) == 0 {
		next.gap, q.gap = q.gap, 0
		return next, next.gap > 0
	}
	next, q.lines[0] = q.lines[0], line{}
	q.lines = q.lines[1:]
	q.bytes -= len(next.text)
	return next, true
}
