//go:build linux

package main

import (
	"fmt"
	"math"
)

// A target is one row of the first table.
type target struct {
	what, wanted string
	// measured is empty if it was not.
	measured string
	met      bool
}

func (t target) verdict() string {
	switch {
	case t.measured == "":
		return ""
	case t.met:
		return "yes"
	}
	return "**no**"
}

func atMost(what string, f figure, limit float64, decimals int, unit string) target {
	t := target{what: what, wanted: fmt.Sprint("at most ", limit, unit), met: f.median() <= limit}
	if len(f) > 0 {
		t.measured = f.show(decimals) + unit
	}
	return t
}

// ifServed keeps a server from meeting a target for CPU by sending less than it should.
func (t target) ifServed(s series) target {
	if t.measured != "" && s.figure(frameRate).median() < goodRate {
		t.measured, t.met = t.measured+", but frames were missed", false
	}
	return t
}

func (r *results) baselineTargets() []target {
	what := fmt.Sprintf("CPU at %s players, over the first release's", number(float64(r.players), 0))
	return []target{atMost(what, r.ratio("baseline", glimwick, baselineName, frameCost), 0.88, 2, "")}
}

func (r *results) costTargets() []target {
	ours := r.of("cost", glimwick)
	over := func(what, name string, limit float64) target {
		return atMost(what, r.ratio("cost", glimwick, name, cpuPercent), limit, 2, "").ifServed(ours)
	}
	onNode := betterOnNode(func(name string) float64 { return -r.of("cost", name).figure(cpuPercent).median() })
	return []target{
		over(fmt.Sprintf("CPU at %s players, over the floor's", number(float64(r.players), 0)), floorName, 1.25),
		over("The same, over Bun's", bun, 0.8),
		over("The same, over that of the better peer on Node, "+onNode, onNode, 0.5),
		atMost("Memory for each player, rooms included", ours.figure(kilobytesEach), 40, 1, " KB"),
		atMost("Traffic to each player, a second", ours.figure(kilobytesIn), 10, 1, " KB"),
	}
}

// betterOnNode is the peer with the greater score, which is NaN for one that was not measured.
func betterOnNode(score func(name string) float64) string {
	if math.IsNaN(score(socketIO)) || score(colyseus) > score(socketIO) {
		return colyseus
	}
	return socketIO
}

func (r *results) tlsTargets() []target {
	return []target{
		atMost("CPU under TLS, over plain", r.ratio("tls", secure, glimwick, frameCost), 1.25, 2, ""),
		atMost("Memory for each player under TLS", r.of("tls", secure).figure(kilobytesEach), 50, 1, " KB"),
	}
}

func (r *results) longTargets() []target {
	const leastRate = 19.9
	ours, floors := r.of("long", glimwick), r.of("long", floorName)
	rate := target{what: r.longRun() + ": frames a second", wanted: fmt.Sprint("at least ", leastRate)}
	overruns := target{what: "The same: overruns", wanted: "at most 1% of ticks more than the floor"}
	if len(ours) > 0 {
		rate.measured, rate.met = number(ours[0].rate, 2), ours[0].rate >= leastRate && ours[0].offered >= goodRate
	}
	if len(ours) > 0 && len(floors) > 0 {
		our, floor := ours[0].ticks.overruns, floors[0].ticks.overruns
		overruns.measured, overruns.met = fmt.Sprintf("%.0f; the floor, %.0f", our, floor), our <= floor+0.01*float64(r.ticks)
	}
	return []target{rate, overruns}
}

func (r *results) capacityTargets() []target {
	onNode := betterOnNode(func(name string) float64 { return float64(r.capacities[name].players) })
	ours, peers := r.capacities[glimwick], r.capacities[onNode]
	t := target{what: "Most players at 19.5 frames a second, over those of the better peer on Node, " + onNode, wanted: "at least 2"}
	if ours.players == 0 || peers.players == 0 {
		return []target{t}
	}
	ratio := float64(ours.players) / float64(peers.players)
	t.measured, t.met = number(ratio, 2), ratio >= 2
	if peers.atLeast {
		t.measured, t.met = t.measured+", but the peer's limit was not found", false
	} else if ours.atLeast {
		t.measured = "at least " + t.measured
	}
	return []target{t}
}

func (r *results) overloadTargets() []target {
	const leastAdmitted, leastRate = 0.8, 19.0
	t := target{what: "Twice the capacity, under TLS: the share of it that gets in", wanted: fmt.Sprintf("at least %.0f%%, at %.0f frames a second", 100*leastAdmitted, leastRate)}
	if rush := r.rush; rush != nil {
		t.measured, t.met = fmt.Sprintf("%.0f%%, at %.2f", 100*rush.admitted(), rush.lowestRate), rush.admitted() >= leastAdmitted && rush.lowestRate >= leastRate
		if rush.capacity.atLeast {
			t.measured, t.met = t.measured+", but the capacity may be higher", false
		}
	}
	return []target{t}
}

func (r *results) overheadTargets() (targets []target) {
	for _, o := range overheads {
		with, without := o.name, glimwick
		if o.on {
			with, without = without, with
		}
		added := r.ratio("overheads", with, without, frameCost)
		for i, ratio := range added {
			added[i] = 100 * (ratio - 1)
		}
		targets = append(targets, atMost("CPU added by "+o.what, added, o.limit, 1, "%").ifServed(r.of("overheads", with)))
	}
	return targets
}

func (r *results) idleTargets() []target {
	return []target{atMost("CPU of an idle server, of a core", r.of("idle", glimwick).figure(cpuPercent), 1, 2, "%")}
}
