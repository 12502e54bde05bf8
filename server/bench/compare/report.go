//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"glimwick/shared/protocol"
)

const (
	page, chartFile     = "performance.md", "performance.svg"
	openMark, closeMark = "<!-- make bench writes from here -->\n", "<!-- to here -->\n"
)

// publish replaces what is between the marks in the page, and draws the chart beside it.
func (r *results) publish(folder string) error {
	file := filepath.Join(folder, page)
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(text), openMark)
	_, after, marked := strings.Cut(rest, closeMark)
	if !marked {
		return fmt.Errorf("%s lacks the lines %q and %q", file, openMark, closeMark)
	}
	return errors.Join(
		os.WriteFile(file, []byte(before+openMark+"\n"+r.markdown()+closeMark+after), 0o644),
		os.WriteFile(filepath.Join(folder, chartFile), r.chart(), 0o644),
	)
}

// A document is Markdown that leaves out what was not measured.
type document struct{ strings.Builder }

func (d *document) paragraph(format string, args ...any) { fmt.Fprintf(d, format+"\n\n", args...) }

func (d *document) row(cells ...string) { fmt.Fprintf(d, "| %s |\n", strings.Join(cells, " | ")) }

func (d *document) head(cells ...string) {
	d.row(cells...)
	d.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
}

// A quantity is a row of a table of series.
type quantity struct {
	label    string
	decimals int
	of       func(window) float64
}

var (
	cpuRow     = quantity{"CPU, % of a core", 1, cpuPercent}
	rateRow    = quantity{"Frames a second received", 2, frameRate}
	trafficRow = quantity{"KB a second to each player", 1, kilobytesIn}
	everyRow   = []quantity{
		cpuRow, rateRow,
		{"Wait for a frame, p99, ms", 0, func(w window) float64 { return w.p99Wait }},
		{"Gaps of 250 ms", 0, func(w window) float64 { return w.gaps }},
		{"Tick, mean, ms", 1, func(w window) float64 { return w.ticks.average }},
		{"Tick, p95, ms", 1, func(w window) float64 { return w.ticks.p95 }},
		{"Tick, longest, ms", 1, func(w window) float64 { return w.ticks.greatest }},
		{"Overruns", 0, func(w window) float64 { return w.ticks.overruns }},
		{"Memory, MB", 0, func(w window) float64 { return w.memory / 1e6 }},
		{"Memory for each player, KB", 1, kilobytesEach},
		trafficRow,
		{"KB a second from each player", 2, func(w window) float64 { return w.bytesOut / 1000 }},
		{"The load's CPU, % of a core", 0, func(w window) float64 { return 100 * w.loadCPU }},
	}
)

// table has a column for each of the series that was measured.
func (r *results) table(d *document, title, part string, rows []quantity, names ...string) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return len(r.of(part, name)) == 0 })
	if len(names) == 0 {
		return
	}
	d.paragraph("### %s", title)
	d.head(append([]string{""}, names...)...)
	for _, q := range rows {
		cells := []string{q.label}
		for _, name := range names {
			cells = append(cells, r.of(part, name).figure(q.of).show(q.decimals))
		}
		d.row(cells...)
	}
	d.WriteString("\n")
	for _, name := range names {
		if slices.ContainsFunc(r.of(part, name), window.loadLimited) {
			d.paragraph("The load was at its own limit in some of these windows: %s.", name)
		}
	}
}

func (r *results) markdown() string {
	var d document
	all := series(slices.Concat(slices.Collect(maps.Values(r.windows))...))
	d.paragraph("%s Meanwhile other programs and the kernel used %s%% of a core.",
		machine(), all.figure(func(w window) float64 { return 100 * w.otherCPU }).show(0))
	if runs := max(len(r.of("cost", glimwick)), len(r.capacities[glimwick])); runs > 1 {
		d.paragraph("A figure with brackets is a median and its range. Those of cost and capacity are of %d runs.", runs)
	}
	for _, failure := range r.failures {
		d.paragraph("**Failed.** %s", failure)
	}

	d.paragraph("### Targets")
	d.head("", "Target", "Measured", "Met")
	for _, t := range r.targets() {
		switch measured, met := t.judge(); {
		case measured == "":
			d.row(t.what, t.wanted, "not measured", "")
		case met:
			d.row(t.what, t.wanted, measured, "yes")
		default:
			d.row(t.what, t.wanted, measured, "**no**")
		}
	}
	d.WriteString("\n")

	players, many := number(float64(r.players), 0)+" players", number(float64(2*r.players), 0)+" players"
	r.table(&d, "Cost at "+players, "cost", everyRow, glimwick, portable, floorName, socketIO, colyseus)
	describePlay(&d, r.of("cost", glimwick))
	r.describeCapacity(&d)
	r.table(&d, fmt.Sprintf("%s for %d ticks", many, r.ticks), "long", everyRow, glimwick, floorName)
	describePlay(&d, r.of("long", glimwick))
	brief := []quantity{cpuRow, rateRow, trafficRow}
	r.table(&d, "Fewer messages, at "+players, "cost", brief, broadcastSeries...)
	r.table(&d, "Larger messages, at "+players, "cost", brief, floorName, paddedFloor)
	r.table(&d, fmt.Sprintf("Replays and scripts, side by side with %d players each", r.overheadPlayers()), "overheads", brief, unrecorded, glimwick, scripted)
	if len(r.replayKB) > 0 {
		d.paragraph("The replay of a round of %d players and %d s takes %s KB.", roomSize, protocol.MinRoundSeconds, r.replayKB.show(0))
	}
	return d.String()
}

func describePlay(d *document, s series) {
	var p play
	for _, w := range s {
		p.add(w.play)
	}
	if seconds := p.frames / tickRate; seconds > 0 {
		d.paragraph("Glimwick's average room had %.1f moths, weather for %.0f%% of the time, and each second %.1f pickups and %.1f hits. "+
			"Bots stood in for %.1f%% of its players.",
			p.moths/p.frames, 100*p.weather/p.frames, p.gathered/seconds, p.hits/seconds, 100*p.standIns/p.frames/roomSize)
	}
}

func (r *results) describeCapacity(d *document) {
	if len(r.capacities) == 0 {
		return
	}
	d.paragraph("### Capacity")
	d.head("", "Most players who receive 19.5 frames a second")
	for _, name := range contenders {
		if f := r.capacity(name); r.atLeast(name) {
			d.row(name, "at least "+f.show(0)+"; the load or the machine gave out first")
		} else if len(f) > 0 {
			d.row(name, f.show(0))
		}
	}
	d.paragraph("\n![Frames a second received, against the number of players, for the four servers](%s)", chartFile)
}

// machine says what the run was made on, as far as that can be found out.
var machine = sync.OnceValue(func() string {
	cpus, _ := os.ReadFile("/proc/cpuinfo")
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	node, _ := exec.Command("node", "--version").Output()
	find := func(pattern string, text []byte) string {
		if found := regexp.MustCompile(pattern).FindSubmatch(text); found != nil {
			return string(found[1])
		}
		return "unknown"
	}
	version := func(name string) string {
		var manifest struct{ Version string }
		text, _ := os.ReadFile(filepath.Join(peersFolder, "node_modules", name, "package.json"))
		if json.Unmarshal(text, &manifest) != nil {
			return "unknown"
		}
		return manifest.Version
	}
	model := find(`model name\s*: (.*)`, cpus)
	if strings.Contains(string(cpus), " hypervisor") {
		model += " (a virtual machine)"
	}
	return fmt.Sprintf("Measured on two cores of %s, with Linux %s, Go %s, Node %s, Socket.IO %s and Colyseus %s.", model,
		find(`(\d+\.\d+)`, kernel), strings.TrimPrefix(runtime.Version(), "go"), find(`v(\S+)`, node), version("socket.io"), version("@colyseus/core"))
})
