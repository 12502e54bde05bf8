//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/shared/protocol"
)

// overheadRuns is the most runs of this part, each of which takes a whole round.
const overheadRuns = 2

// overheads has three servers play a round side by side on the one core, each with a quarter of the
// long run's rooms. The machine drifts by more than the differences sought, and so it drifts alike for all.
func (b *bench) overheads() error {
	var games []*gameSession
	for _, v := range []variant{withoutReplays, usual, withAHouseRule} {
		g, err := b.startGlimwick(v, b.overheadPlayers(), protocol.MinRoundSeconds)
		if err != nil {
			return err
		}
		defer g.close()
		games = append(games, g)
	}
	for _, g := range games {
		g.begin()
	}
	// The window holds every room's round from its first step to its results, and so the writing of both its ends.
	if err := games[0].await(func(t *table) bool { return t.host.Frame.Phase != protocol.PhaseLobby }); err != nil {
		return err
	}
	windows, err := measureTogether(games, protocol.MinRoundSeconds*time.Second+countdown+startSpread/2)
	if err != nil {
		return err
	}
	for _, w := range windows {
		b.file("overheads", w)
	}
	return inOrder(
		func() error {
			return games[1].await(func(t *table) bool { return t.host.Frame.Phase == protocol.PhaseResults })
		},
		settle, games[2].checkScripts, func() error { return b.weighReplays(games[1]) },
	)
}

func (o options) overheadPlayers() int { return wholeRooms(float64(o.players) / 2) }

func measureTogether(games []*gameSession, length time.Duration) ([]window, error) {
	windows := make([]window, len(games))
	var measuring errgroup.Group
	for i, g := range games {
		measuring.Go(func() (err error) {
			windows[i], err = g.measure(length)
			return err
		})
	}
	err := measuring.Wait()
	// Each has counted its companions among the other programs.
	var together float64
	for _, w := range windows {
		together += w.cpu
	}
	for i := range windows {
		w := &windows[i]
		w.otherCPU = max(w.otherCPU+w.cpu-together, 0)
	}
	return windows, err
}

// weighReplays notes the size of each room's replay.
func (b *bench) weighReplays(g *gameSession) error {
	files, _ := filepath.Glob(filepath.Join(g.data, "replays", "*.replay")) // fails only for a bad pattern
	if len(files) != len(g.rooms) {
		return fmt.Errorf("%d rooms left %d replays", len(g.rooms), len(files))
	}
	for _, file := range files {
		info, err := os.Stat(file)
		if err != nil {
			return err
		}
		b.results.replayKB = append(b.results.replayKB, float64(info.Size())/1000)
	}
	return nil
}
