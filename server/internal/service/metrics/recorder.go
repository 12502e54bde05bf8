// Package metrics keeps the server's health over time, for the admin page and for Prometheus.
//
// A Recorder looks at the counters of the loop, the sockets and the store once a second, from a
// goroutine of its own. It never waits for the loop, so it goes on recording when a tick is stuck.
package metrics

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/service/backup"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
)

const (
	sampleEvery = time.Second
	// Kept is how many samples there are at most: an hour's.
	Kept = 3600
	// maxMarks bounds the marks. Past it, the oldest is forgotten.
	maxMarks = 100
)

// Sources are what a Recorder looks at.
type Sources struct {
	Engine *engine.Engine
	Hub    *transport.Hub
	Store  *store.Store
	// Cluster returns the figures of a cluster.Node, or of a cluster.Lone.
	Cluster func() cluster.Stats
	// Checkpoints, Replays and ReplayStore may be nil.
	Checkpoints, Replays *outage.Watch
	ReplayStore          *replay.Store
	// Webhooks and Backups may be nil.
	Backups  *backup.Schedule
	Webhooks *webhook.Service
	// Certificate is nil for a server that speaks plain http.
	Certificate func() certificate.Stats
	// LogDropped returns how many lines the log has lost. It may be nil.
	LogDropped func() int64
	// Log is told when the server becomes full, and when it has space again. It may be nil.
	Log *slog.Logger
}

// Mark is a moment at which the operator changed something.
type Mark struct {
	At   int64  `json:"at"`
	Text string `json:"text"`
}

// Recorder is safe from any goroutine.
type Recorder struct {
	sources    Sources
	started    time.Time
	histograms histograms

	mu      sync.Mutex
	last    reading
	samples []Sample // oldest first
	marks   []Mark
	closure closure
}

// NewRecorder returns a recorder whose first sample will begin at now.
func NewRecorder(sources Sources, now time.Time) *Recorder {
	sources.Log = cmp.Or(sources.Log, slog.New(slog.DiscardHandler))
	return &Recorder{sources: sources, started: now, histograms: newHistograms(), last: sources.read(now, loop.Span{})}
}

// Run takes a sample each second until the context ends.
func (r *Recorder) Run(ctx context.Context) {
	ticker := time.NewTicker(sampleEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			r.Take(time.Now()) // not the ticker's reading, which is stale after a stall
		case <-ctx.Done():
			return
		}
	}
}

// Take adds the sample that ends now. It is for Run, and for a test that owns the clock.
func (r *Recorder) Take(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A ticker's late turn can be followed at once by its next. Rates over so short a time are noise.
	if now.Sub(r.last.at) < sampleEvery/4 {
		return
	}
	next := r.sources.read(now, r.last.span)
	sample := between(r.last, next)
	sample.At = r.stamp(now)
	r.histograms.observe(next.span)
	r.watchAdmission(now, sample)
	r.last, r.samples = next, append(tail(r.samples, Kept-1), sample)
}

// Mark notes a change, to be shown on the charts.
func (r *Recorder) Mark(now time.Time, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.marks = append(tail(r.marks, maxMarks-1), Mark{r.stamp(now), text})
}

// stamp is Unix milliseconds, counted on from the start, so that samples keep their order when the system's clock is set.
func (r *Recorder) stamp(now time.Time) int64 {
	return r.started.UnixMilli() + now.Sub(r.started).Milliseconds()
}

// History is what the admin page draws.
type History struct {
	// StartedAt tells a reader that the server has restarted, and that what it holds is another run's.
	StartedAt      int64   `json:"startedAt"`
	TickRate       int     `json:"tickRate"`
	BroadcastEvery int     `json:"broadcastEvery"`
	BudgetMs       float64 `json:"budgetMs"`
	Verdict        Verdict `json:"verdict"`
	// StoreError is why the database last refused results, while it does.
	StoreError string        `json:"storeError"`
	Backups    backup.Status `json:"backups"`
	Samples    []Sample      `json:"samples"`
	Marks      []Mark        `json:"marks"`
}

// History returns the last samples, and of those only the ones that ended after a moment.
func (r *Recorder) History(last int, after int64) History {
	stats := r.sources.Engine.Stats()
	r.mu.Lock()
	defer r.mu.Unlock()
	samples := tail(r.samples, last)
	first, _ := slices.BinarySearchFunc(samples, after, func(s Sample, after int64) int {
		if s.At > after {
			return 1
		}
		return -1
	})
	verdict := Judge(tail(r.samples, judged), stats.BudgetMs)
	r.last.tellOfStorage(&verdict, tail(r.samples, judged))
	r.closure.tell(&verdict, r.last.at)
	return History{
		StartedAt: r.started.UnixMilli(), TickRate: stats.TickRate, BroadcastEvery: stats.BroadcastEvery, BudgetMs: stats.BudgetMs,
		Verdict: verdict, StoreError: r.last.store.LastError, Backups: r.last.backups,
		Samples: append([]Sample{}, samples[first:]...), Marks: append([]Mark{}, r.marks...),
	}
}

func tail[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
