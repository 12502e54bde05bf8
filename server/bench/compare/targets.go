//go:build linux

package main

import (
	"fmt"
	"math"
	"slices"
)

// A target is one row of the first table.
type target struct {
	what, wanted string
	// judge returns what was measured, or "" if it was not.
	judge func() (measured string, met bool)
}

func atMost(f figure, limit float64, decimals int, unit string) (string, bool) {
	if len(f) == 0 {
		return "", false
	}
	return f.show(decimals) + unit, f.median() <= limit
}

// ifServed keeps a server from meeting a target for CPU by sending less than it should.
func (s series) ifServed(measured string, met bool) (string, bool) {
	if measured != "" && s.figure(frameRate).median() < goodRate {
		return measured + ", but frames were missed", false
	}
	return measured, met
}

func (r *results) targets() []target {
	cost, long, longFloor := r.of("cost", glimwick), r.of("long", glimwick), r.of("long", floorName)
	cpu := func(name string) figure { return r.of("cost", name).figure(cpuPercent) }
	players, many := number(float64(r.players), 0), number(float64(2*r.players), 0)
	longRun := fmt.Sprintf("%d rooms of %d, for %d ticks", 2*r.players/roomSize, roomSize, r.ticks)
	// worse takes the worse of the cost part's median and the long run.
	worse := func(of func(window) float64, limit float64) (string, bool) {
		f := cost.figure(of)
		if g := long.figure(of); len(f) == 0 || g.median() > f.median() {
			f = g
		}
		return atMost(f, limit, 1, " KB")
	}
	return []target{
		{"CPU at " + players + " players, over the floor's", "at most 1.4", func() (string, bool) {
			return cost.ifServed(atMost(cpu(glimwick).over(cpu(floorName)), 1.4, 2, ""))
		}},
		{"The same, over the better peer's", "at most 0.5", func() (string, bool) {
			peer := betterPeer(cpu, -1)
			return cost.ifServed(atMost(cpu(glimwick).over(cpu(peer)), 0.5, 2, ", "+peer))
		}},
		{"Most players at 19.5 frames a second, over the better peer's", "at least 2", r.judgeCapacity},
		{longRun + ": frames a second", "at least 19.7", func() (string, bool) {
			return long.figure(frameRate).show(2), len(long) > 0 && long[0].rate >= 19.7 && long[0].offered >= goodRate
		}},
		{"The same: overruns", "none if the floor has none, else at most 1% of ticks more", func() (string, bool) {
			if len(long) == 0 || len(longFloor) == 0 {
				return "", false
			}
			ours, floors := long[0].ticks.overruns, longFloor[0].ticks.overruns
			return fmt.Sprintf("%.0f; the floor, %.0f", ours, floors), ours == 0 || floors > 0 && ours <= floors+0.01*float64(r.ticks)
		}},
		{"The same: simulation and encoding, over the floor's tick", "at most 0.2", func() (string, bool) {
			simulation := long.figure(func(w window) float64 { return w.ticks.simulation })
			tick := longFloor.figure(func(w window) float64 { return w.ticks.average })
			return atMost(simulation.over(tick), 0.2, 2, fmt.Sprintf(": %s ms of %s", simulation.show(1), tick.show(1)))
		}},
		{"Memory for each player, rooms included", "at most 40 KB", func() (string, bool) { return worse(kilobytesEach, 40) }},
		{"Traffic to each player, a second", "at most 10 KB", func() (string, bool) { return worse(kilobytesIn, 10) }},
		{fmt.Sprintf("CPU for each player at %s, over that at %d", many, r.players/5), "at most 1.2", func() (string, bool) {
			few := r.of("few", glimwick).figure(microsecondsEach)
			return long.ifServed(atMost(slices.Repeat(long.figure(microsecondsEach), len(few)).over(few), 1.2, 2, ""))
		}},
		{"CPU of an idle server", "under 1% of a core", func() (string, bool) {
			return atMost(r.of("idle", glimwick).figure(cpuPercent), math.Nextafter(1, 0), 2, "%")
		}},
		{"CPU added by recording replays", "at most 10%", func() (string, bool) { return r.judgeOverhead(glimwick, unrecorded, 10) }},
		{"CPU added by a script in every room", "at most 5%", func() (string, bool) { return r.judgeOverhead(scripted, glimwick, 5) }},
	}
}

// betterPeer is the one with the greater figure, or with a sign of -1 the lesser.
func betterPeer(of func(name string) figure, sign float64) string {
	if len(of(socketIO)) == 0 || sign*of(colyseus).median() > sign*of(socketIO).median() {
		return colyseus
	}
	return socketIO
}

func (r *results) judgeCapacity() (string, bool) {
	peer := betterPeer(r.capacity, 1)
	ratio := r.capacity(glimwick).over(r.capacity(peer))
	switch measured := ratio.show(2) + ", " + peer; {
	case len(ratio) == 0:
		return "", false
	case r.atLeast(peer):
		return measured + ", whose limit was not always found", false
	case r.atLeast(glimwick):
		return "at least " + measured, ratio.median() >= 2
	default:
		return measured, ratio.median() >= 2
	}
}

func (r *results) judgeOverhead(with, without string, limit float64) (string, bool) {
	more := r.of("overheads", with)
	added := more.figure(cpuPercent).over(r.of("overheads", without).figure(cpuPercent))
	for i, ratio := range added {
		added[i] = 100 * (ratio - 1)
	}
	return more.ifServed(atMost(added, limit, 1, "%"))
}
