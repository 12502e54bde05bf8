//go:build linux

package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

const (
	// maxPlayers keeps a search within common limits on descriptors and ports.
	maxPlayers = 16_000
	// A search ends when its bounds are within fineStep of each other. Far from them, it moves by coarseStep.
	fineStep, coarseStep = 1.07, 1.2
	// farBehind is the frames a second below which a search comes down faster.
	farBehind = 14
	// disturbed is the share of a core that other programs must take for a failure to be put down to them.
	disturbed = 0.5
	// maxProbes bounds a search on a machine too noisy to give one answer.
	maxProbes = 10
)

// A capacity is the most players for whom a server kept up in one search.
type capacity struct {
	players int
	// atLeast is true unless the server was seen to be at its own limit, and not at that of the load or of a busy machine.
	atLeast bool
}

// A search closes in on a capacity from both sides.
type search struct {
	// probe measures a number of players.
	probe func(players int) (window, error)
	// slowToGrow is for Glimwick, whose new rooms must wait for their moths. It overshoots and comes
	// down, and settles for the first success on the way.
	slowToGrow bool
}

func wholeRooms(players float64) int {
	return min(max(int(players/roomSize+0.5)*roomSize, roomSize), maxPlayers)
}

// try pools a near miss with a second window, since in so short a one a single hiccup of the machine is a miss.
func (s search) try(players int) (window, error) {
	const nearMiss = 19
	first, err := s.probe(players)
	if err != nil || first.keepsUp() || min(first.rate, first.offered) < nearMiss {
		return first, err
	}
	w, err := s.probe(players)
	w.rate, w.offered, w.loadCPU = (first.rate+w.rate)/2, (first.offered+w.offered)/2, max(first.loadCPU, w.loadCPU)
	w.seconds, w.ticks.count = first.seconds+w.seconds, first.ticks.count+w.ticks.count
	w.otherCPU = max(first.otherCPU, w.otherCPU)
	return w, err
}

func (s search) from(players int) (capacity, error) {
	var passed, failed window
	for probes := range maxProbes {
		w, err := s.try(players)
		if err != nil {
			return capacity{}, err
		}
		if w.keepsUp() {
			passed = w
		} else {
			failed = w
		}
		next := s.next(w, probes == 0, passed.players, failed.players)
		if next <= passed.players || failed.players > 0 && next >= failed.players {
			break
		}
		players = next
	}
	// Glimwick's work grows with its players, so where it fills its core it has no space for another step.
	full := s.slowToGrow && passed.cpu >= fullCore
	return capacity{passed.players, failed.players == 0 || !full && (failed.loadLimited() || failed.otherCPU > disturbed)}, nil
}

// next is the number to try after a window, or one that is not between the bounds if the search is over.
func (s search) next(w window, first bool, low, high int) int {
	switch {
	case high == 0 && (s.slowToGrow || !first):
		return max(wholeRooms(float64(low)*coarseStep), min(low+roomSize, maxPlayers))
	case high == 0:
		return max(wholeRooms(float64(low)*fineStep), min(low+roomSize, maxPlayers))
	case s.slowToGrow && w.keepsUp() || float64(high) <= float64(low)*fineStep+roomSize:
		return low
	case !s.slowToGrow && low > 0:
		return wholeRooms(float64(low+high) / 2)
	case !s.slowToGrow && min(w.rate, w.offered) < farBehind:
		return min(wholeRooms(float64(high)/coarseStep), high-roomSize)
	}
	step := fineStep
	if w.rate < farBehind {
		step *= fineStep
	}
	return min(wholeRooms(float64(high)/step), high-roomSize)
}

// searched are the servers whose capacity is found.
var searched = slices.Concat(contenders, []string{secure})

func (b *bench) capacity() {
	for _, v := range []variant{usual, underTLS} {
		b.stage("The capacity of "+v.name, func() error { return b.glimwicksCapacity(v) })
	}
	for _, name := range b.rivals() {
		b.stage("The capacity of "+name, func() error { return b.rivalsCapacity(name) })
	}
}

// guess is where a server's cost, or the load's, would fill a core if it grew in proportion.
func guess(w window) float64 { return float64(w.players) / max(w.cpu, w.loadCPU, 0.01) }

func (b *bench) find(name string, s search, first float64) error {
	found, err := s.from(wholeRooms(first))
	if err == nil {
		fmt.Printf("       %s keeps up with %s players\n", name, found)
		b.results.capacities[name] = found
	}
	return err
}

func (c capacity) String() string {
	if c.atLeast {
		return "at least " + number(float64(c.players), 0)
	}
	return number(float64(c.players), 0)
}

// probe is one window of a search. The load collects its garbage first: on its full core, doing so in the window would make it miss turns.
func (b *bench) probe(s subject, name string) (window, error) {
	runtime.GC()
	time.Sleep(settleTime)
	return b.take(s, "capacity", name, b.brief())
}

func (b *bench) rivalsCapacity(name string) error {
	s, err := b.startRival(name, b.players)
	if err != nil {
		return err
	}
	defer s.close()
	probe := func(players int) (window, error) {
		if err := s.resizeQuietly(players); err != nil {
			return window{}, err
		}
		return b.probe(s, name)
	}
	first, err := b.take(s, "capacity", name, b.brief())
	if err != nil {
		return err
	}
	return b.find(name, search{probe: probe}, guess(first))
}

// glimwicksGuess is meant to be just above the capacity, from where the search can come down without a new server.
// That is below a proportional guess, as players cost about a tenth more on a full core.
func (b *bench) glimwicksGuess(v variant) (float64, error) {
	const share = 0.95
	if known := slices.Concat(b.results.of("tls", v.name), b.results.of("cost", v.name), b.results.of("long", v.name)); len(known) > 0 {
		w := known[len(known)-1]
		return share * float64(w.players) / w.cpu, nil
	}
	g, err := b.awake(v, b.players, b.window)
	if err != nil {
		return 0, err
	}
	defer g.close()
	w, err := b.take(g, "capacity", v.name, b.brief())
	return share * guess(w), err
}

func (b *bench) glimwicksCapacity(v variant) error {
	first, err := b.glimwicksGuess(v)
	if err != nil {
		return err
	}
	var g *gameSession
	defer func() {
		if g != nil {
			g.close()
		}
	}()
	probeTime := b.brief() + 2*settleTime
	return b.find(v.name, search{slowToGrow: true, probe: func(players int) (w window, err error) {
		if g != nil && players <= g.players() && g.playsFor(probeTime) {
			err = g.shrink(players)
		} else {
			if g != nil {
				g.close()
			}
			g, err = b.awake(v, players, 5*probeTime)
		}
		if err != nil {
			return w, err
		}
		return b.probe(g, v.name)
	}}, first)
}

func (r *results) describeCapacity(d *document) {
	d.head("", "Most players who receive 19.5 frames a second")
	for _, name := range searched {
		if c, found := r.capacities[name]; c.atLeast {
			d.row(name, c.String()+"; the load or the machine gave out first")
		} else if found {
			d.row(name, c.String())
		}
	}
	d.paragraph("\n![Frames a second received, against the number of players, for each server](%s)", chartFile)
}
