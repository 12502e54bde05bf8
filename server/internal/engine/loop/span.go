package loop

import "time"

// A Span is each measurement that was made between two looks, oldest first. It is how a reader
// that looks once a second finds that second's worst tick, at no cost to the loop.
type Span struct {
	Ticks, Drifts, Deliveries []time.Duration
	Totals                    Totals

	deliveryCount int
}

// Since returns the span that follows an earlier one, or the zero Span. Of more than 600 ticks,
// only the last 600 are listed. Like Stats, it does not wait for the loop.
func (l *Loop) Since(before Span) Span {
	l.meter.mu.Lock()
	defer l.meter.mu.Unlock()
	r, ticks := &l.meter.readings, int(before.Totals.Ticks)
	return Span{
		Ticks: r.total.since(ticks), Drifts: r.drift.since(ticks), Deliveries: r.delivery.since(before.deliveryCount),
		Totals: r.totals, deliveryCount: r.delivery.count,
	}
}

func (s *series) since(count int) (samples []time.Duration) {
	for i := max(count, s.count-Window); i < s.count; i++ {
		samples = append(samples, s.samples[i%Window])
	}
	return samples
}
