package loop

// This file reckons how much the loop can hold, from what it has been measured to spend. Rooms and people are
// counted in one unit, a weight, in which one person at play is 1.

import (
	"slices"
	"time"
)

const (
	// The other weights are rough. An error in one is mended by the next measurement, as the price of a weight follows it.
	botWeight, roomWeight = 0.3, 3.0
	// restingWeight is somebody outside a round. They cost about 0.85 of a player, and the rest is for the round's start.
	restingWeight = 0.75

	// firstPrice is the share of a core that one player is taken to cost, until there is trustedWeight to measure.
	// It is on the dear side.
	firstPrice, trustedWeight = 0.0006, 100.0
	// caution marks up the price of those who are still to come, since a fuller server pays more for each. So the door
	// closes in on the limit in a few steps, and does not leap to it from a light load.
	caution = 1.5
	// leastLoad stands in for a load too small for the clock.
	leastLoad = 0.001
	// leastCapacity is held however slow ticks are. So little is not the cause, and refusing it would help nobody.
	leastCapacity = 100.0

	// The capacity is the median of the last few estimates, so that a hiccup, which spoils one or two, changes nothing.
	estimateEvery = time.Second
	estimates     = 5
)

// weight is what the rooms cost now, and what they will once everybody who has a seat is back and at play.
func (c Census) weight() (now, ahead float64) {
	scenery := float64(c.Rooms)*roomWeight + float64(c.Bots)*botWeight
	present := float64(c.Players + c.Spectators)
	return scenery + present - float64(c.Resting)*(1-restingWeight) + float64(c.Away)*botWeight, scenery + present + float64(c.Away)
}

// spending is running totals of time, as they stood at one moment.
type spending struct {
	at                          time.Time
	ticks, delivery, drift, cpu time.Duration
}

// loadSince is the share of the time that was used, by the loop or by the whole process, whichever is tighter.
func (s spending) loadSince(was spending, cores int) float64 {
	// Delivery includes the writes that go on after a tick.
	work := max(s.ticks-was.ticks, s.delivery-was.delivery)
	// Drift is others' use of the processor, but it can only double the work: short ticks that begin late stay short.
	work += min(s.drift-was.drift, work)
	return max(work, (s.cpu-was.cpu)/time.Duration(cores)).Seconds() / s.at.Sub(was.at).Seconds()
}

// A gauge belongs to the goroutine that ticks.
type gauge struct {
	// capacity is the weight at which the load would be Config.MaxLoad.
	capacity float64
	recent   [estimates]float64
	// since is when the estimate in hand was begun, and weights is the sum over its ticks.
	since   spending
	weights float64
	ticks   int
}

// weigh follows each tick.
func (l *Loop) weigh(now time.Time, weight float64) {
	g, cores := &l.gauge, max(l.config.Workers, 1)
	if g.since.at.IsZero() {
		g.since, g.capacity = l.spent(now), estimate(0, 0, l.config.MaxLoad, cores)
		for i := range g.recent {
			g.recent[i] = g.capacity
		}
		return
	}
	g.weights, g.ticks = g.weights+weight, g.ticks+1
	if now.Sub(g.since.at) < estimateEvery {
		return
	}
	spent := l.spent(now)
	copy(g.recent[:], g.recent[1:])
	g.recent[estimates-1] = estimate(spent.loadSince(g.since, cores), g.weights/float64(g.ticks), l.config.MaxLoad, cores)
	sorted := g.recent
	slices.Sort(sorted[:])
	g.capacity, g.since, g.weights, g.ticks = sorted[estimates/2], spent, 0, 0
}

func (l *Loop) spent(now time.Time) spending {
	s := spending{at: now}
	if l.config.CPU != nil {
		s.cpu = l.config.CPU()
	}
	l.meter.mu.Lock()
	defer l.meter.mu.Unlock()
	r := &l.meter.readings
	s.ticks, s.delivery, s.drift = r.total.sum, r.delivery.sum, r.drift.sum
	return s
}

// estimate is the weight that would make the load maxLoad, given the load that one weight has made.
func estimate(load, weight, maxLoad float64, cores int) float64 {
	if load > maxLoad {
		return max(weight*maxLoad/load, leastCapacity)
	}
	unmeasured := max(trustedWeight-weight, 0)
	price := max(load+unmeasured*firstPrice/float64(cores), leastLoad) / (weight + unmeasured)
	return max(weight+(maxLoad-load)/(price*caution), leastCapacity)
}
