//go:build linux

package main

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// maxPlayers keeps a search within common limits on descriptors and ports.
	maxPlayers = 16_000
	// A search ends when its bounds are within fineStep of each other. Far from them, it moves by coarseStep.
	fineStep, coarseStep = 1.07, 1.2
	// disturbed is the share of a core that other programs must take for a failure to be put down to them.
	disturbed = 0.5
	// maxProbes bounds a search on a machine too noisy to give one answer.
	maxProbes = 10
)

// A capacity is the most players for whom a server kept up in one search.
type capacity struct {
	players int
	// atLeast is true unless the server was seen to fail just above that, with neither the load nor other programs to blame.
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
	return capacity{passed.players, failed.players == 0 || failed.loadLimited() || failed.otherCPU > disturbed}, nil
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
	case !s.slowToGrow && min(w.rate, w.offered) < 15:
		return min(wholeRooms(float64(high)/coarseStep), high-roomSize)
	}
	return min(wholeRooms(float64(high)/fineStep), high-roomSize)
}

// firstGuess is where a server's cost, or the load's, would fill a core if it grew in proportion.
func (b *bench) firstGuess(name string) int {
	cost := append(b.results.of("long", name), b.results.of("cost", name)...)
	if len(cost) == 0 {
		return 2 * b.players
	}
	return wholeRooms(float64(cost[0].players) / max(cost[0].cpu, cost[0].loadCPU))
}

func (b *bench) find(name string, s search) error {
	found, err := s.from(cmp.Or(b.guesses[name], b.firstGuess(name)))
	if err != nil {
		return err
	}
	fmt.Printf("       %s keeps up with %s players\n", name, found)
	b.results.capacities[name] = append(b.results.capacities[name], found)
	guess := b.results.capacity(name).median()
	if s.slowToGrow {
		guess *= fineStep * fineStep
	}
	b.guesses[name] = wholeRooms(guess)
	return nil
}

func (c capacity) String() string {
	if c.atLeast {
		return "at least " + number(float64(c.players), 0)
	}
	return number(float64(c.players), 0)
}

func (b *bench) rivalsCapacity(s *session) error {
	probe := func(players int) (window, error) {
		if err := inOrder(func() error { return s.resizeQuietly(players) }, settle); err != nil {
			return window{}, err
		}
		return b.take(s, "capacity", s.name, b.brief())
	}
	if err := b.find(s.name, search{probe: probe}); err != nil {
		return err
	}
	// Once, a peer is pushed well past its limit, for the chart to show how it gives way.
	found := b.results.capacities[s.name]
	if len(found) > 1 || s.name == floorName {
		return nil
	}
	w, err := probe(wholeRooms(1.4 * float64(found[0].players)))
	if err != nil || !w.keepsUp() {
		return err
	}
	// It did not, so the search was misled.
	b.results.capacities[s.name], b.guesses[s.name] = nil, w.players
	return b.find(s.name, search{probe: probe})
}

func (b *bench) glimwicksCapacity() error {
	var g *gameSession
	defer func() {
		if g != nil {
			g.close()
		}
	}()
	probeTime := b.brief() + 2*settleTime
	return b.find(glimwick, search{slowToGrow: true, probe: func(players int) (w window, err error) {
		if g != nil && players <= g.players() && g.playsFor(probeTime) {
			err = inOrder(func() error { return g.shrink(players) }, settle)
		} else {
			if g != nil {
				g.close()
			}
			g, err = b.awake(usual, players, 5*probeTime)
		}
		if err != nil {
			return w, err
		}
		return b.take(g, "capacity", glimwick, b.brief())
	}})
}

// atLeast reports whether any of a server's searches ended before the server did.
func (r *results) atLeast(name string) bool {
	return slices.ContainsFunc(r.capacities[name], func(c capacity) bool { return c.atLeast })
}
