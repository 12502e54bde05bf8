//go:build linux

package main

import (
	"fmt"
	"time"

	"glimwick/server/internal/loop"
)

// savingCycle is how often the store writes running totals. A shorter window would mostly miss that, and so would a median of them.
const savingCycle = 8 * time.Second

func (b *bench) glimwicksTurn() error {
	if b.has("cost") {
		if err := b.glimwicksCost(); err != nil {
			return err
		}
	}
	if !b.has("capacity") {
		return nil
	}
	return b.glimwicksCapacity()
}

// glimwicksCost lets both paths wait for their moths together. Then each is frozen while the other is measured.
func (b *bench) glimwicksCost() error {
	var both [2]*garden
	whole := max(b.window, savingCycle)
	round := roundFor(whole + 3*b.brief() + 6*settleTime + 10*time.Second) // two servers on one core answer slowly
	for i, v := range []variant{usual, portablePath} {
		g, err := b.startGlimwick(v, b.players, round)
		if err != nil {
			return err
		}
		defer g.close()
		both[i] = g
	}
	tuned, library := both[0], both[1]
	tuned.begin()
	library.begin()
	window := func(g *garden, part, series string, length time.Duration) step {
		return func() error {
			if !g.playsFor(length) {
				return fmt.Errorf("a round ended before %s could be measured", series)
			}
			_, err := b.take(g, part, series, length)
			return err
		}
	}
	every := func(g *garden, ticks int) step {
		return func() error { defer time.Sleep(4 * period); return g.broadcastEvery(ticks) }
	}
	return inOrder(
		// Together at full rate they would overload the core, and leave a backlog in the figure for memory.
		every(library, loop.MaxBroadcastEvery), tuned.awaitMoths, library.awaitMoths,
		every(library, 1), do(library.freeze), settle, window(tuned, "cost", glimwick, whole), do(tuned.freeze),
		do(library.thaw), settle, window(library, "cost", portable, b.brief()), do(library.close), do(tuned.thaw),
		every(tuned, 2), window(tuned, "cost", broadcastSeries[1], b.brief()),
		every(tuned, 3), window(tuned, "cost", broadcastSeries[2], b.brief()),
		every(tuned, 1), func() error { return tuned.shrink(b.players / 5) }, settle, window(tuned, "few", glimwick, b.brief()),
	)
}

// startRival returns the floor or a peer, with its players in and playing.
func (b *bench) startRival(name string, players int) (s *session, err error) {
	warmUp, size := settleTime, b.sizes
	switch {
	case name == socketIO || name == colyseus:
		warmUp = compileTime
		s, err = b.cores.startPeer(name)
	case size.frame == 0:
		err = fmt.Errorf("%s needs the sizes of Glimwick's messages, which have not been measured", name)
	case name == paddedFloor:
		s, err = b.cores.startFloor(name, sizes{2 * size.frame, size.input})
	default:
		s, err = b.cores.startFloor(name, size)
	}
	if err != nil {
		return nil, err
	}
	if err := s.resizeQuietly(players); err != nil {
		s.close()
		return nil, err
	}
	time.Sleep(warmUp)
	return s, nil
}

// takeRival measures one window in a session of its own.
func (b *bench) takeRival(part, name string, players int, length time.Duration) error {
	s, err := b.startRival(name, players)
	if err != nil {
		return err
	}
	defer s.close()
	_, err = b.take(s, part, name, length)
	return err
}

func (b *bench) rivalsTurn(name string) error {
	if name == floorName && b.has("cost") {
		if err := b.takeRival("cost", paddedFloor, b.players, b.brief()); err != nil {
			return err
		}
	}
	s, err := b.startRival(name, b.players)
	if err != nil {
		return err
	}
	defer s.close()
	if b.has("cost") {
		if _, err := b.take(s, "cost", name, b.window); err != nil {
			return err
		}
	}
	// No target rests on the floor's capacity, which mostly shows the load's.
	if !b.has("capacity") || name == floorName && len(b.results.capacities[name]) > 0 {
		return nil
	}
	return b.rivalsCapacity(s)
}
