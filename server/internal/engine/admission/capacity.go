package admission

// This file estimates how much weight the loop can hold, from the time that it has been measured to take.

import (
	"slices"
	"time"

	"glimwick/server/internal/engine/loop"
)

const (
	// assumedCost is the share of a core that one player is taken to cost, until there is trustedWeight to measure.
	// It errs on the high side.
	assumedCost, trustedWeight = 0.0006, 100.0
	// caution marks up the cost of those who are still to come, since each costs more on a fuller server. So admission
	// approaches the limit in a few steps, and does not leap to it from a light load.
	caution = 1.5
	// leastLoad stands in for a load that is too small for the clock to measure.
	leastLoad = 0.001
	// leastCapacity is admitted however slow ticks are. So little is not the cause, and refusing it would help nobody.
	leastCapacity = 100.0

	// The capacity is the median of the last few estimates, so that a hiccup, which spoils one or two, changes nothing.
	estimateEvery = time.Second
	estimates     = 5
)

// usage is running totals of time, as they stood at one moment.
type usage struct {
	at time.Time
	loop.Usage
	cpu time.Duration
}

func (c *Controller) usage(now time.Time) usage {
	u := usage{at: now, Usage: c.loop.Usage()}
	if c.limits.CPU != nil {
		u.cpu = c.limits.CPU()
	}
	return u
}

// loadSince is the share of the time that was used, by the loop or by the whole process, whichever is tighter.
func (u usage) loadSince(was usage, cores int) float64 {
	// Delivery includes the writes that go on after a tick.
	work := max(u.Ticks-was.Ticks, u.Delivery-was.Delivery)
	// Drift is other programs' use of the processor. It counts for no more than the work itself, since short ticks
	// that begin late still keep up.
	work += min(u.Drift-was.Drift, work)
	return max(work, (u.cpu-was.cpu)/time.Duration(cores)).Seconds() / u.at.Sub(was.at).Seconds()
}

// capacity is the running estimate.
type capacity struct {
	// weight is that at which the load would be Limits.MaxLoad.
	weight float64
	recent [estimates]float64
	// since is when the measurement for the next estimate began, and weightSum is over its ticks.
	since     usage
	weightSum float64
	ticks     int
}

// measure follows each tick.
func (c *Controller) measure(now time.Time, weight float64) {
	e, cores := &c.capacity, c.loop.Workers()
	if e.since.at.IsZero() {
		e.since, e.weight = c.usage(now), estimate(0, 0, c.limits.MaxLoad, cores)
		for i := range e.recent {
			e.recent[i] = e.weight
		}
		return
	}
	e.weightSum += weight
	e.ticks++
	if now.Sub(e.since.at) < estimateEvery {
		return
	}
	used := c.usage(now)
	copy(e.recent[:], e.recent[1:])
	e.recent[estimates-1] = estimate(used.loadSince(e.since, cores), e.weightSum/float64(e.ticks), c.limits.MaxLoad, cores)
	sorted := e.recent
	slices.Sort(sorted[:])
	e.weight, e.since, e.weightSum, e.ticks = sorted[estimates/2], used, 0, 0
}

// estimate is the weight that would make the load maxLoad, given the load that was measured at some weight.
func estimate(load, weight, maxLoad float64, cores int) float64 {
	if load > maxLoad {
		return max(weight*maxLoad/load, leastCapacity)
	}
	unmeasured := max(trustedWeight-weight, 0)
	unitCost := max(load+unmeasured*assumedCost/float64(cores), leastLoad) / (weight + unmeasured)
	return max(weight+(maxLoad-load)/(unitCost*caution), leastCapacity)
}
