//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"glimwick/shared/protocol"
)

// An overhead is a feature whose cost has a target. Its variant differs from the defaults in that alone.
type overhead struct {
	what string
	// limit is the percentage that it may add.
	limit float64
	// on is true for a feature that the defaults have, so that the variant is without it.
	on bool
	variant
}

var overheads = []overhead{
	{"recording replays", 10, true, variant{name: "Not recording", flags: []string{"--replay-mb", "0"}}},
	{"a house rule in every room", 5, false, variant{name: "Hot Potato", settings: map[string]any{"rules": "hot-potato"}}},
	{"dimming and hiding", 5, true, variant{name: "No hiding", settings: map[string]any{"light": false}}},
	{"a Lua mode in every room", 10, false, variant{name: "King of the Beacon", settings: map[string]any{"game": "king-of-the-beacon"}}},
}

// scriptSettings are the room settings that name a script.
var scriptSettings = []string{"rules", "game"}

// overheadPlayers is for each server. Together they have one and a half times the players of the part cost.
func (o options) overheadPlayers() int {
	return wholeRooms(1.5 * float64(o.players) / float64(1+len(overheads)))
}

func (o options) overheadsTitle() string {
	return fmt.Sprintf("What features cost, side by side with %d players each", o.overheadPlayers())
}

func overheadVariants() []variant {
	variants := []variant{usual}
	for _, o := range overheads {
		variants = append(variants, o.variant)
	}
	return variants
}

func (b *bench) overheads() {
	for run := range min(b.runs, fewRuns) {
		b.stage(fmt.Sprint("Overheads, run ", run+1), func() error { return b.playOverheads(run) })
	}
}

// playOverheads has the defaults and each variant play a round side by side, since the machine drifts by more than the differences sought.
func (b *bench) playOverheads(run int) error {
	games, err := b.startTogether(run, overheadVariants(), b.overheadPlayers(), protocol.MinRoundSeconds)
	defer games.close()
	i := slices.IndexFunc(games, func(g *gameSession) bool { return g.name == glimwick })
	if i < 0 {
		return err
	} else if err != nil { // the others are still worth measuring
		b.results.fail(b.part, "Starting the servers", err)
	}
	defaults := games[i]
	// The window holds every room's round from its first step to its results, and so the writing of both its ends.
	return inOrder(
		func() error {
			return defaults.await(func(t *table) bool { return t.host.Frame.Phase != protocol.PhaseLobby })
		},
		func() error {
			return b.takeTogether(games, protocol.MinRoundSeconds*time.Second+countdown+startSpread/2)
		},
		func() error {
			return defaults.await(func(t *table) bool { return t.host.Frame.Phase == protocol.PhaseResults })
		},
		settle, games.checkScripts, func() error { return b.weighReplays(defaults) },
	)
}

func (games group) checkScripts() error {
	for _, g := range games {
		for _, setting := range scriptSettings {
			if id, set := g.settings[setting].(string); set {
				if err := g.checkScript(id); err != nil {
					return err
				}
			}
		}
	}
	return nil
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

func (r *results) describeOverheads(d *document) {
	var names []string
	for _, v := range overheadVariants() {
		names = append(names, v.name)
	}
	r.table(d, "overheads", []quantity{frameCostRow, rateRow, trafficRow}, names...)
	r.noteIfBehind(d, "overheads")
	if len(r.replayKB) > 0 {
		d.paragraph("The replay of a round of %d players and %d s takes %s KB.", roomSize, protocol.MinRoundSeconds, r.replayKB.show(0))
	}
}
