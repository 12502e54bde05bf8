//go:build linux

package main

// This file is the parts that compare two Glimwicks. They play at the same time on the one core, so a machine
// whose speed drifts does so alike for both.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	releaseBinary = "bin/releases/42eb0e8/glimwick"
	baselineName  = "Baseline"
	// fewRuns is the most runs of the parts tls and overheads. Each order of starting has one.
	fewRuns = 2
)

func (b *bench) againstBaseline() {
	for run := range b.runs {
		b.stage(fmt.Sprintf("Beside %s, run %d of %d", b.baseline, run+1, b.runs), func() error {
			today, err := b.copyBinary(glimwick, b.binary)
			if err != nil {
				return err
			}
			baseline, err := b.copyBinary(baselineName, b.baseline)
			if err != nil {
				return err
			}
			return b.playPair(run, today, baseline)
		})
	}
}

// copyBinary returns a variant that runs a copy. The kernel maps 5 MB more of a binary that is fresh from the linker, which counts as its memory.
func (b *bench) copyBinary(name, binary string) (variant, error) {
	v := variant{name: name, binary: filepath.Join(b.scratch, name)}
	content, err := os.ReadFile(binary)
	if err != nil {
		return v, err
	}
	return v, os.WriteFile(v.binary, content, 0o700)
}

func (b *bench) againstTLS() {
	for run := range min(b.runs, fewRuns) {
		b.stage(fmt.Sprint("TLS beside plain, run ", run+1), func() error { return b.playPair(run, usual, underTLS) })
	}
}

func (b *bench) playPair(run int, pair ...variant) error {
	length := max(b.window, savingCycle)
	games, err := b.startTogether(run, pair, b.players, roundFor(length+2*time.Second))
	defer games.close()
	if err != nil {
		return err
	}
	if err := inOrder(games[0].awaitMoths, games[1].awaitMoths); err != nil {
		return err
	}
	if !games[0].playsFor(length) || !games[1].playsFor(length) {
		return fmt.Errorf("a round ended before it could be measured: the core is too slow for %d players twice over", b.players)
	}
	return b.takeTogether(games, length)
}

// A group is servers that play side by side.
type group []*gameSession

func (games group) close() {
	for _, g := range games {
		g.close()
	}
}

// startTogether seats the players of each variant, in reverse on odd runs, and then has all rounds begin.
// The group has those that could be started, even with an error, and the caller closes it.
func (b *bench) startTogether(run int, variants []variant, players, roundSeconds int) (games group, err error) {
	variants = slices.Clone(variants)
	if run%2 == 1 {
		slices.Reverse(variants)
	}
	for _, v := range variants {
		if g, failure := b.startGlimwick(v, players, roundSeconds); failure == nil {
			games = append(games, g)
		} else {
			err = errors.Join(err, failure)
		}
	}
	for _, g := range games {
		g.begin()
	}
	return games, err
}

// takeTogether files one window of each server, or none, so that windows with the same index are always of the same time.
func (b *bench) takeTogether(games group, length time.Duration) error {
	windows := make([]window, len(games))
	var measuring errgroup.Group
	for i, g := range games {
		measuring.Go(func() (err error) {
			windows[i], err = g.measure(length)
			return err
		})
	}
	if err := measuring.Wait(); err != nil {
		return err
	}
	// Each has counted its companions among the other programs.
	var together float64
	for _, w := range windows {
		together += w.cpu
	}
	for _, w := range windows {
		w.otherCPU = max(w.otherCPU+w.cpu-together, 0)
		b.file(b.part, w)
	}
	return nil
}

func (r *results) describeBaseline(d *document) {
	r.describePair(d, "baseline", glimwick, baselineName)
}
func (r *results) describeTLS(d *document) { r.describePair(d, "tls", secure, glimwick) }

func (r *results) describePair(d *document, part, first, second string) {
	if len(r.windows[part]) == 0 {
		return
	}
	d.head("", first, second, "Ratio")
	for _, q := range []quantity{frameCostRow, rateRow, trafficRow, memoryRow, memoryEachRow} {
		d.row(q.label, q.show(r.of(part, first)), q.show(r.of(part, second)), r.ratio(part, first, second, q.of).show(3))
	}
	d.WriteString("\n")
	r.noteIfBehind(d, part)
}

func (r *results) noteIfBehind(d *document, part string) {
	if behind := slices.DeleteFunc(slices.Clone(r.windows[part]), window.keepsUp); len(behind) > 0 {
		d.paragraph("In %d of %d windows a server or the load fell behind, which makes the ratios of CPU less exact. Fewer `-players` would avoid that.",
			len(behind), len(r.windows[part]))
	}
}
