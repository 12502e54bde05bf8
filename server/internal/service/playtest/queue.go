package playtest

// This file runs playtests on a server: one at a time, and between the loop's ticks.

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"glimwick/server/internal/game/arena"
)

const (
	// MaxQueued is the most playtests that run or wait.
	MaxQueued = 12
	// MaxQueuedEach is the most of those from one network.
	MaxQueuedEach = 6
	// longestWait and longestRun are together less than the time that the HTTP server gives a reply.
	longestWait, longestRun = 60 * time.Second, 30 * time.Second
	// fewestRounds is what a playtest that runs out of time must have played, to be worth a report.
	fewestRounds = 12
	keptReports  = 32

	// slice is the longest that a playtest keeps a core from a tick that is due.
	slice = 500 * time.Microsecond
	// After slicesPerRest it sleeps. While any goroutine is ready to run, Go looks at its sockets only every 10 ms.
	slicesPerRest = 10
)

// The errors of a Queue.
var (
	ErrBusy    = errors.New("the server has no time for another playtest")
	ErrTooMany = errors.New("the network has too many playtests waiting")
)

// A Queue runs playtests so that no room pays for them. Go's scheduler has no priorities, so a playtest works in short
// slices, steps aside after each, and begins none during a tick. It is safe from any goroutine.
type Queue struct {
	awaitTickEnd func()
	turn         chan struct{} // has an element while a playtest runs
	stopping     context.Context
	stop         context.CancelFunc
	spent        atomic.Int64 // a duration
	// reports has the latest whole ones, by the rows of their maps.
	reports *lru.Cache[string, *Report]

	mu     sync.Mutex
	total  int
	queued map[string]int // by network
}

// NewQueue takes a function that returns once the tick that is running, if any, has ended.
func NewQueue(awaitTickEnd func()) *Queue {
	q := &Queue{awaitTickEnd: awaitTickEnd, turn: make(chan struct{}, 1), queued: map[string]int{}}
	q.stopping, q.stop = context.WithCancel(context.Background())
	q.reports, _ = lru.New[string, *Report](keptReports) // fails only on a size below 1
	return q
}

// Stop ends every playtest, now and later, with ErrBusy.
func (q *Queue) Stop() { q.stop() }

// Spent is the processor time that all playtests so far have taken.
func (q *Queue) Spent() time.Duration { return time.Duration(q.spent.Load()) }

func keyOf(m *arena.Map) string { return strings.Join(m.Draft().Rows, "\n") }

// Known returns the report of a map whose rows were tested lately, or nil.
func (q *Queue) Known(m *arena.Map) *Report {
	kept, found := q.reports.Get(keyOf(m))
	if !found {
		return nil
	}
	r := *kept
	r.Name, r.Author, r.Theme = m.Name(), m.Author(), arena.ThemeNames[m.Theme()]
	return &r
}

// Test waits for its turn, and plays on the caller's goroutine until ctx ends. On a server too busy
// to finish in longestRun, the report is of the rounds that there was time for.
func (q *Queue) Test(ctx context.Context, network string, m *arena.Map) (*Report, error) {
	if err := q.enter(network); err != nil {
		return nil, err
	}
	defer q.leave(network)
	select {
	case q.turn <- struct{}{}:
		defer func() { <-q.turn }()
	case <-time.After(longestWait):
		return nil, ErrBusy
	case <-q.stopping.Done():
		return nil, ErrBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// The same map may have been ahead in the queue, after a double click.
	if r := q.Known(m); r != nil {
		return r, nil
	}

	t := New(m)
	err := t.Play(t.Rounds(), q.pacer(ctx))
	if err != nil && (!errors.Is(err, errOutOfTime) || t.played < fewestRounds) {
		return nil, err
	}
	r := t.Report()
	if err == nil {
		q.reports.Add(keyOf(m), r)
	}
	return r, nil
}

var errOutOfTime = errors.Join(ErrBusy, errors.New("the playtest ran out of time"))

// pacer returns the pause of one playtest.
func (q *Queue) pacer(ctx context.Context) func() error {
	q.awaitTickEnd()
	began, slices := time.Now(), 0
	deadline := began.Add(longestRun)
	return func() error {
		worked := time.Since(began)
		if worked < slice {
			return nil
		}
		// A slice that took much longer was interrupted, and that time was somebody else's.
		q.spent.Add(int64(min(worked, 2*slice)))
		slices++
		if slices%slicesPerRest == 0 {
			time.Sleep(slice)
		} else {
			runtime.Gosched()
		}
		q.awaitTickEnd()
		began = time.Now()
		switch {
		case q.stopping.Err() != nil:
			return ErrBusy
		case began.After(deadline):
			return errOutOfTime
		}
		return ctx.Err()
	}
}

func (q *Queue) enter(network string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.queued[network] >= MaxQueuedEach:
		return ErrTooMany
	case q.total >= MaxQueued:
		return ErrBusy
	}
	q.total++
	q.queued[network]++
	return nil
}

func (q *Queue) leave(network string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.total--
	q.queued[network]--
	if q.queued[network] == 0 {
		delete(q.queued, network)
	}
}
