//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"
)

// savingCycle is how often the store writes running totals. A shorter window would mostly miss that, and so would a median of them.
const savingCycle = 8 * time.Second

const paddedFloor = "Floor, frames twice the size"

var broadcastSeries = []string{glimwick, "Glimwick, every 2 ticks", "Glimwick, every 3 ticks"}

// cost measures each server alone on the core, one straight after another.
func (b *bench) cost() {
	rivals := b.rivals()
	for run := 1; run <= b.runs; run++ {
		title := fmt.Sprintf("Cost, run %d of %d: ", run, b.runs)
		b.stage(title+glimwick, func() error { return b.glimwicksCost(run == 1) })
		for _, name := range rivals {
			// The peers on Node are so far behind that one run is enough.
			if run == 1 || peers[name].runtime != "node" {
				b.stage(title+name, func() error { return b.takeRival("cost", name, b.players, b.window) })
			}
			if run == 1 && name == floorName {
				b.stage(title+paddedFloor, func() error { return b.takeRival("cost", paddedFloor, b.players, b.brief()) })
			}
		}
		slices.Reverse(rivals)
	}
}

func (b *bench) glimwicksCost(withFewerBroadcasts bool) error {
	whole := max(b.window, savingCycle)
	g, err := b.awake(usual, b.players, whole+2*b.brief()+4*settleTime)
	if err != nil {
		return err
	}
	defer g.close()
	window := func(series string, length time.Duration) step {
		return func() error {
			if !g.playsFor(length) {
				return fmt.Errorf("a round ended before %s could be measured", series)
			}
			_, err := b.take(g, "cost", series, length)
			return err
		}
	}
	every := func(ticks int) step {
		return func() error { defer time.Sleep(4 * period); return g.broadcastEvery(ticks) }
	}
	steps := []step{window(glimwick, whole)}
	if withFewerBroadcasts {
		steps = append(steps, every(2), window(broadcastSeries[1], b.brief()), every(3), window(broadcastSeries[2], b.brief()))
	}
	return inOrder(steps...)
}

// startRival returns the floor or a peer, with its players in and playing.
func (b *bench) startRival(name string, players int) (s *session, err error) {
	warmUp, size := settleTime, b.sizes
	switch {
	case peers[name].file != "":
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

func (r *results) describeCost(d *document) {
	r.table(d, "cost", everyRow, contenders...)
	describePlay(d, r.of("cost", glimwick))
	// The experiments were made in the first run, so they are shown beside its windows.
	d.paragraph("What a message's count and its size cost, from the first run:")
	d.head("", cpuRow.label, rateRow.label, trafficRow.label)
	for _, name := range slices.Concat(broadcastSeries, []string{floorName, paddedFloor}) {
		if s := r.of("cost", name); len(s) > 0 {
			d.row(name, cpuRow.show(s[:1]), rateRow.show(s[:1]), trafficRow.show(s[:1]))
		}
	}
	d.WriteString("\n")
}
