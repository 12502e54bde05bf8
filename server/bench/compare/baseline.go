//go:build linux

package main

// This file compares two Glimwick binaries. They play at the same time on the one core, so a machine
// whose speed drifts does so alike for both.

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	baselineName = "Baseline"
	// baselineRuns is the most runs of this part. It is even, so that each binary is started first equally often.
	baselineRuns = 4
	// baselineWindows is how many windows a run has. Each is a savingCycle long.
	baselineWindows = 2
)

// A pairing is the windows of both binaries. Those with the same index were measured at the same time.
type pairing struct{ today, baseline series }

func (b *bench) againstBaseline() error {
	var all, lastOfRun pairing
	for run := range min(b.runs, baselineRuns) {
		p, err := b.playBesideBaseline(run%2 == 1)
		if err != nil {
			return err
		}
		all.add(p.today, p.baseline)
		lastOfRun.add(p.today[baselineWindows-1:], p.baseline[baselineWindows-1:])
	}
	fmt.Printf("\n%s over %s, with %d players each\n\n%s", b.binary, b.baseline, b.players, baselineReport(all, lastOfRun))
	return nil
}

func (p *pairing) add(today, baseline series) {
	p.today, p.baseline = append(p.today, today...), append(p.baseline, baseline...)
}

// playBesideBaseline is one run, on new processes.
func (b *bench) playBesideBaseline(baselineFirst bool) (p pairing, err error) {
	variants := []variant{usual, {name: baselineName, binary: b.baseline}}
	if baselineFirst {
		slices.Reverse(variants)
	}
	var games []*gameSession
	for _, v := range variants {
		g, err := b.startGlimwick(v, b.players, roundFor(baselineWindows*savingCycle+2*time.Second))
		if err != nil {
			return p, err
		}
		defer g.close()
		games = append(games, g)
	}
	for _, g := range games {
		g.begin()
	}
	if err := inOrder(games[0].awaitMoths, games[1].awaitMoths); err != nil {
		return p, err
	}
	for range baselineWindows {
		if !games[0].playsFor(savingCycle) || !games[1].playsFor(savingCycle) {
			return p, fmt.Errorf("a round ended before it could be measured: the core is too slow for %d players twice over", b.players)
		}
		windows, err := measureTogether(games, savingCycle)
		if err != nil {
			return p, err
		}
		if baselineFirst {
			slices.Reverse(windows)
		}
		fmt.Println("      ", windows[0])
		fmt.Println("      ", windows[1])
		p.add(windows[:1], windows[1:])
	}
	return p, nil
}

// baselineReport takes CPU from every window, and memory, which is a process's peak, from the last of each run.
func baselineReport(all, lastOfRun pairing) string {
	var out strings.Builder
	out.WriteString("| Median (range) | Today | Baseline | Ratio |\n|---|---|---|---|\n")
	row := func(title string, p pairing, of func(window) float64) {
		today, baseline := p.today.figure(of), p.baseline.figure(of)
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", title, today.show(1), baseline.show(1), today.over(baseline).show(3))
	}
	// On a full core each server gets half, and the costlier one sends fewer frames. So CPU is counted by the frame.
	row("CPU for each frame delivered, µs", all, func(w window) float64 { return microsecondsEach(w) / w.rate })
	row("Frames a second", all, frameRate)
	row("Peak memory, MB", lastOfRun, func(w window) float64 { return w.memory / 1e6 })
	row("Memory for each player, KB", lastOfRun, kilobytesEach)

	behind := 0
	for i := range all.today {
		if !all.today[i].keepsUp() || !all.baseline[i].keepsUp() {
			behind++
		}
	}
	if behind > 0 {
		fmt.Fprintf(&out, "\nIn %d of %d windows a server or the load fell behind, which makes the ratio of CPU less exact. Fewer -players would avoid that.\n", behind, len(all.today))
	}
	return out.String()
}
