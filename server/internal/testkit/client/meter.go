package client

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/shared/protocol"
)

// gapLength is the wait for a frame that counts as a gap: one that a player sees as a freeze.
const gapLength = 250 * time.Millisecond

// A meter is what the players of a Load count together. It is safe from any goroutine.
type meter struct {
	// lastIn is when a player was last let in.
	lastIn      atomic.Pointer[time.Time]
	connected   atomic.Int64
	from, until atomic.Pointer[time.Time] // the measurement; nil until known
	waits       histogram                 // from each frame to the next

	mu       sync.Mutex
	failures map[string]int
}

func newMeter() *meter { return &meter{failures: map[string]int{}} }

func (m *meter) start() time.Time { return mark(&m.from) }
func (m *meter) stop() time.Time  { return mark(&m.until) }

func mark(moment *atomic.Pointer[time.Time]) time.Time {
	now := time.Now()
	moment.Store(&now)
	return now
}

func (m *meter) covers(now time.Time) bool {
	from, until := m.from.Load(), m.until.Load()
	return from != nil && !now.Before(*from) && (until == nil || now.Before(*until))
}

// finish counts the gap that a player was in when the measurement ended, which no frame will close.
func (m *meter) finish(lastFrame time.Time) {
	if until := m.until.Load(); until != nil && until.Sub(lastFrame) >= gapLength {
		m.waits.add(until.Sub(lastFrame))
	}
}

// fail counts an error by its cause, without the addresses that would make each one differ.
func (m *meter) fail(err error) {
	cause := err.Error()
	if goodbye, ok := errors.AsType[*GoodbyeError](err); ok {
		cause = fmt.Sprintf("goodbye (%v): %s", goodbye.Reason, goodbye.Text)
	} else if failure, ok := errors.AsType[*net.OpError](err); ok {
		cause = failure.Err.Error()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failures[cause]++
}

func (m *meter) causes() map[string]int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.failures)
}

func (m *meter) errors() (count int) {
	for _, n := range m.causes() {
		count += n
	}
	return count
}

// A tally is what one player counts during the measurement. Only a host counts the play, for its whole room.
type tally struct {
	frames, bytesIn, bytesOut int
	gathered, hits, rounds    int
}

func (t *tally) countPlay(frame *protocol.Frame) {
	for _, taken := range frame.Taken {
		if taken.By != 0 {
			t.gathered++
		}
	}
	for _, event := range frame.Events {
		if event.Kind == protocol.EventHit {
			t.hits++
		}
	}
}

// complete fills in the report, once the players have left. One who was lost still counts in each average.
func (m *meter) complete(r *Report, rooms []*loadRoom) {
	bytesIn, bytesOut, fewest := 0, 0, math.MaxInt
	for _, t := range rooms {
		for _, s := range t.seats {
			r.Frames += s.tally.frames
			r.Gathered += s.tally.gathered
			r.Hits += s.tally.hits
			r.Rounds += s.tally.rounds
			bytesIn, bytesOut, fewest = bytesIn+s.tally.bytesIn, bytesOut+s.tally.bytesOut, min(fewest, s.tally.frames)
		}
	}
	seconds := max(m.until.Load().Sub(*m.from.Load()), time.Millisecond).Seconds()
	each := func(total int) float64 { return round(float64(total) / seconds / float64(r.Players)) }
	r.ReceivedHz, r.SlowestHz = each(r.Frames), round(float64(fewest)/seconds)
	r.BytesInPerSecond, r.BytesOutPerSecond = each(bytesIn), each(bytesOut)
	r.Gaps = int(m.waits.atLeast(gapLength))
	r.MedianWaitMs, r.P99WaitMs, r.MaxWaitMs = m.waits.quantile(0.5), m.waits.quantile(0.99), m.waits.quantile(1)
	r.Errors, r.ErrorCauses = m.errors(), m.causes()
}

// A histogram counts durations by the whole millisecond. Its last bucket takes all that are longer.
type histogram [silenceLimit/time.Millisecond + 1]atomic.Int64

func (h *histogram) add(d time.Duration) { h[min(max(d, 0), silenceLimit).Milliseconds()].Add(1) }

func (h *histogram) total() int64 { return h.atLeast(0) }

func (h *histogram) atLeast(d time.Duration) (count int64) {
	for ms := int(d.Milliseconds()); ms < len(h); ms++ {
		count += h[ms].Load()
	}
	return count
}

// quantile returns the milliseconds that the given part of the durations did not exceed.
func (h *histogram) quantile(part float64) (ms int) {
	for left := int64(math.Ceil(part*float64(h.total()))) - h[0].Load(); left > 0; left -= h[ms].Load() {
		ms++
	}
	return ms
}
