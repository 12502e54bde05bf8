package loop

import (
	"time"

	"glimwick/shared/motion"
)

// maxDebt is the most steps that one tick catches up. After a longer stall, such as a laptop's
// sleep, running them all would only start the next stall.
const maxDebt = motion.StepsPerSecond

// A schedule says when ticks are due, and how many steps each owes. Both are counted from one
// fixed start, never from the tick before, so that lateness cannot add up.
type schedule struct {
	rate  int
	start time.Time
	// slot is the number of the tick that is due next.
	slot int64
	// steps is how many have been run or dropped.
	steps int64
}

// owed is what a tick finds as it begins.
type owed struct {
	drift time.Duration
	// steps are to be run, and dropped are past maxDebt.
	steps, dropped int
	// missed is the later slots that have come too, which this one tick stands for.
	missed int
}

func (s *schedule) budget() time.Duration { return time.Second / time.Duration(s.rate) }

func (s *schedule) begin(now time.Time) owed {
	if s.start.IsZero() {
		s.start = now
	}
	slot, steps := max(s.count(now, s.rate), s.slot), max(s.count(now, motion.StepsPerSecond), s.steps)
	debt := int(steps - s.steps)
	o := owed{drift: max(now.Sub(s.due()), 0), steps: min(debt, maxDebt), dropped: max(debt-maxDebt, 0), missed: int(slot - s.slot)}
	s.slot, s.steps = slot, steps
	return o
}

// end returns when the next tick is due. If slots came during this one, the last of them is due at
// once and the rest are skipped: a tick that runs a millisecond over must not cost a whole frame.
func (s *schedule) end(now time.Time) (next time.Time, skipped int) {
	slot := max(s.count(now, s.rate), s.slot+1)
	skipped, s.slot = int(slot-s.slot-1), slot
	return s.due(), skipped
}

// due rounds up, so that a tick which begins exactly on time is owed all of its steps.
func (s *schedule) due() time.Time {
	rate := int64(s.rate)
	whole, part := time.Duration(s.slot/rate), time.Duration(s.slot%rate)
	return s.start.Add(whole*time.Second + (part*time.Second+time.Duration(rate-1))/time.Duration(rate))
}

// count returns how many periods of a rate have passed. Whole seconds go apart, or years would overflow.
func (s *schedule) count(now time.Time, rate int) int64 {
	elapsed := now.Sub(s.start)
	return int64(elapsed/time.Second)*int64(rate) + int64(elapsed%time.Second)*int64(rate)/int64(time.Second)
}
