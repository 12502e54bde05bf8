package store

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// wednesday is when tests begin: noon in UTC.
var wednesday = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

// A rig is a store on a clock that stands still until told.
type rig struct {
	*Store
	t        *testing.T
	elapsed  atomic.Int64
	receipts chan Receipt

	mu  sync.Mutex
	log strings.Builder
}

func newRig(t *testing.T, dir string) *rig {
	t.Helper()
	r := &rig{t: t, receipts: make(chan Receipt, 2*maxBatch)}
	r.Store = open(t, Config{
		Dir: dir, BusyTimeout: 10 * time.Millisecond, Log: slog.New(slog.NewTextHandler(r, nil)),
		Now: func() time.Time { return wednesday.Add(time.Duration(r.elapsed.Load())) },
	})
	return r
}

func (r *rig) advance(d time.Duration) { r.elapsed.Add(int64(d)) }

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *rig) logged(text string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Count(r.log.String(), text)
}

// run starts the writer, and returns what stops it.
func (r *rig) run() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		r.Run(ctx, func(receipts []Receipt) {
			for _, receipt := range receipts {
				r.receipts <- receipt
			}
		})
	})
	stop = func() { cancel(); running.Wait() }
	r.t.Cleanup(stop)
	return stop
}

func (r *rig) expectReceipt(want Outcome) Receipt {
	r.t.Helper()
	select {
	case got := <-r.receipts:
		if got.Outcome != want {
			r.t.Fatalf("got %+v, want outcome %d", got, want)
		}
		return got
	case <-time.After(time.Minute):
		r.t.Fatal("no receipt came")
		return Receipt{}
	}
}

// store writes entries at once, with no writer running.
func (r *rig) store(entries ...Entry) (receipts []Receipt) {
	r.t.Helper()
	for _, e := range entries {
		r.Record(e)
	}
	if !r.drain(r.t.Context(), patience, func(more []Receipt) { receipts = append(receipts, more...) }) {
		r.t.Fatal(r.Stats().LastError)
	}
	return receipts
}

// played is a new, finished round in a hostless room. A player's secret is their name.
func played(name string, score int) Entry {
	return Entry{Key: KeyOf(name), Name: name, Ticket: name, Result: Result{
		Round: rand.Text(), Mode: "solo", Finished: true, Ranked: true, Place: 2, Sides: 6, Score: score, Banked: score, XP: 10,
	}}
}

func (r *rig) profile(secret string) Profile { return must(r.Profile(r.t.Context(), KeyOf(secret))) }
