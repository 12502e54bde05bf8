//go:build linux

package main

import (
	"fmt"
	"time"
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

func (b *bench) glimwicksCost() error {
	whole := max(b.window, savingCycle)
	g, err := b.awake(usual, b.players, whole+3*b.brief()+4*settleTime+3*time.Second)
	if err != nil {
		return err
	}
	defer g.close()
	window := func(part, series string, length time.Duration) step {
		return func() error {
			if !g.playsFor(length) {
				return fmt.Errorf("a round ended before %s could be measured", series)
			}
			_, err := b.take(g, part, series, length)
			return err
		}
	}
	every := func(ticks int) step {
		return func() error { defer time.Sleep(4 * period); return g.broadcastEvery(ticks) }
	}
	return inOrder(
		settle, window("cost", glimwick, whole),
		every(2), window("cost", broadcastSeries[1], b.brief()),
		every(3), window("cost", broadcastSeries[2], b.brief()),
		every(1), func() error { return g.shrink(b.players / 5) }, settle, window("few", glimwick, b.brief()),
	)
}

func (b *bench) portablesCost() error {
	g, err := b.awake(portablePath, b.players, b.window+2*time.Second)
	if err != nil {
		return err
	}
	defer g.close()
	_, err = b.take(g, "cost", portable, b.window)
	return err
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
