package loop

import (
	"slices"
	"sync"
	"time"
)

// Window is how many of the last ticks the averages, percentiles and maxima cover.
const Window = 600

// A tick is the measurements of one.
type tick struct {
	drift, total, read, sim, broadcast time.Duration
	steps, droppedSteps, skippedSlots  int
	lenient, broadcasted               bool
	overran, panicked                  bool
}

// A series is the last samples of one measurement, in a fixed ring.
type series struct {
	samples [Window]time.Duration
	count   int
	// sum is of every sample that there has been.
	sum time.Duration
}

func (s *series) add(sample time.Duration) {
	s.samples[s.count%Window] = sample
	s.count++
	s.sum += sample
}

// spread is a series in milliseconds.
type spread struct{ last, average, p95, p99, highest float64 }

// spread sorts, so it is called on a copy, off the loop. Percentiles are by nearest rank.
func (s *series) spread(last int) spread {
	sorted := s.since(max(s.count-last, 0))
	n := len(sorted)
	if n == 0 {
		return spread{}
	}
	slices.Sort(sorted)
	var sum time.Duration
	for _, sample := range sorted {
		sum += sample
	}
	rank := func(percent int) float64 { return millis(sorted[(n*percent+99)/100-1]) }
	return spread{millis(s.samples[(s.count-1)%Window]), millis(sum) / float64(n), rank(95), rank(99), rank(100)}
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// A meter is the loop's figures, which any goroutine may read. Its lock is held only to add or to copy.
type meter struct {
	mu       sync.Mutex
	readings readings
}

type readings struct {
	totals                                       Totals
	total, read, sim, broadcast, drift, delivery series
}

func (m *meter) record(t tick) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := &m.readings
	r.total.add(t.total)
	r.read.add(t.read)
	r.sim.add(t.sim)
	r.drift.add(t.drift)

	sums := &r.totals
	sums.Ticks++
	sums.Steps += int64(t.steps)
	sums.DroppedSteps += int64(t.droppedSteps)
	sums.SkippedSlots += int64(t.skippedSlots)
	sums.ReadSeconds += t.read.Seconds()
	sums.SimSeconds += t.sim.Seconds()
	sums.BroadcastSeconds += t.broadcast.Seconds()
	if t.broadcasted {
		sums.Broadcasts++
		r.broadcast.add(t.broadcast)
	}
	if t.overran {
		sums.OverrunTicks++
	}
	if t.panicked {
		sums.TickPanics++
	}
}

func (m *meter) recordDelivery(took time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.readings.delivery.add(took)
}

// Totals count up from the start.
type Totals struct {
	Ticks      int64 `json:"ticks"`
	Broadcasts int64 `json:"broadcasts"`
	Steps      int64 `json:"steps"`
	// OverrunTicks took longer than the budget, or were so late that a slot was skipped.
	OverrunTicks int64 `json:"overrunTicks"`
	SkippedSlots int64 `json:"skippedSlots"`
	// DroppedSteps were owed after a stall, beyond the second that is caught up.
	DroppedSteps int64 `json:"droppedSteps"`
	// TickPanics are those outside any room.
	TickPanics       int64   `json:"tickPanics"`
	ReadSeconds      float64 `json:"readSeconds"`
	SimSeconds       float64 `json:"simSeconds"`
	BroadcastSeconds float64 `json:"broadcastSeconds"`
}

// Usage is the time that ticks have taken, that their broadcasts took to deliver, and that they began late, since the start.
type Usage struct{ Ticks, Delivery, Drift time.Duration }

// Usage does not wait for the loop.
func (l *Loop) Usage() Usage {
	l.meter.mu.Lock()
	defer l.meter.mu.Unlock()
	r := &l.meter.readings
	return Usage{Ticks: r.total.sum, Delivery: r.delivery.sum, Drift: r.drift.sum}
}

// Stats is the loop's health. Times are in milliseconds, over the last 600 ticks; those of
// broadcast and delivery, over the last 600 that broadcast.
type Stats struct {
	TickRate       int     `json:"tickRate"`
	BroadcastEvery int     `json:"broadcastEvery"`
	BudgetMs       float64 `json:"budgetMs"`
	Totals

	LastTickMs float64 `json:"lastTickMs"`
	AvgTickMs  float64 `json:"avgTickMs"`
	P95TickMs  float64 `json:"p95TickMs"`
	P99TickMs  float64 `json:"p99TickMs"`
	MaxTickMs  float64 `json:"maxTickMs"`

	LastReadMs float64 `json:"lastReadMs"`
	AvgReadMs  float64 `json:"avgReadMs"`
	MaxReadMs  float64 `json:"maxReadMs"`

	LastSimMs float64 `json:"lastSimMs"`
	AvgSimMs  float64 `json:"avgSimMs"`
	MaxSimMs  float64 `json:"maxSimMs"`

	LastBroadcastMs float64 `json:"lastBroadcastMs"`
	AvgBroadcastMs  float64 `json:"avgBroadcastMs"`
	MaxBroadcastMs  float64 `json:"maxBroadcastMs"`

	// Drift is how late a tick began.
	LastDriftMs float64 `json:"lastDriftMs"`
	AvgDriftMs  float64 `json:"avgDriftMs"`
	MaxDriftMs  float64 `json:"maxDriftMs"`

	// Delivery is from the beginning of a tick until its last write was done. On the library's
	// path a broadcast only queues its writes, so the tick time alone would flatter the server.
	LastDeliveryMs float64 `json:"lastDeliveryMs"`
	AvgDeliveryMs  float64 `json:"avgDeliveryMs"`
	P95DeliveryMs  float64 `json:"p95DeliveryMs"`
	MaxDeliveryMs  float64 `json:"maxDeliveryMs"`
}

// Stats has the times of the last ticks, up to Window of them. It does not wait for the loop, so it answers
// even when a tick is stuck.
func (l *Loop) Stats(last int) Stats {
	l.meter.mu.Lock()
	r := l.meter.readings
	l.meter.mu.Unlock()

	total, read, sim := r.total.spread(last), r.read.spread(last), r.sim.spread(last)
	broadcast, drift, delivery := r.broadcast.spread(last), r.drift.spread(last), r.delivery.spread(last)
	return Stats{
		TickRate: l.config.TickRate, BroadcastEvery: int(l.broadcastEvery.Load()), BudgetMs: 1000 / float64(l.config.TickRate),
		Totals:     r.totals,
		LastTickMs: total.last, AvgTickMs: total.average, P95TickMs: total.p95, P99TickMs: total.p99, MaxTickMs: total.highest,
		LastReadMs: read.last, AvgReadMs: read.average, MaxReadMs: read.highest,
		LastSimMs: sim.last, AvgSimMs: sim.average, MaxSimMs: sim.highest,
		LastBroadcastMs: broadcast.last, AvgBroadcastMs: broadcast.average, MaxBroadcastMs: broadcast.highest,
		LastDriftMs: drift.last, AvgDriftMs: drift.average, MaxDriftMs: drift.highest,
		LastDeliveryMs: delivery.last, AvgDeliveryMs: delivery.average, P95DeliveryMs: delivery.p95, MaxDeliveryMs: delivery.highest,
	}
}
