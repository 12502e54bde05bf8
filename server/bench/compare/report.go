//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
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
	old, after, marked := strings.Cut(rest, closeMark)
	if !marked {
		return fmt.Errorf("%s lacks the lines %q and %q", file, openMark, closeMark)
	}
	err = os.WriteFile(file, []byte(before+openMark+"\n"+r.markdown(old)+closeMark+after), 0o644)
	if r.done["capacity"] {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, chartFile), r.chart(), 0o644))
	}
	return err
}

// markdown is the results. Parts that have not been run keep their rows and sections from old, unless another machine measured those.
func (r *results) markdown(old string) string {
	if !strings.Contains(old, machine()) {
		old = ""
	}
	var d, sections document
	d.paragraph("%s A figure with brackets is the median and the range of several runs.", machine())
	d.paragraph("### Targets")
	d.head("Part", "Figure", "Target", "Measured", "Met")
	for _, p := range parts {
		mark := fmt.Sprintf("<!-- part %s -->\n\n", p.name)
		if !r.done[p.name] {
			d.WriteString(strings.Join(regexp.MustCompile("(?m)^\\| `"+p.name+"` .*\n").FindAllString(old, -1), ""))
			if _, rest, found := strings.Cut(old, mark); found {
				section, _, _ := strings.Cut(rest, "<!-- part ")
				sections.WriteString(mark + section)
			}
		} else if p.targets != nil {
			for _, t := range p.targets(r) {
				d.row("`"+p.name+"`", t.what, t.wanted, cmp.Or(t.measured, "not measured"), t.verdict())
			}
			sections.WriteString(mark)
			r.section(&sections, p)
		}
	}
	return d.String() + "\n" + sections.String()
}

func (r *results) section(d *document, p part) {
	if p.title != nil {
		d.paragraph("### %s", p.title(r.options))
		p.describe(r, d)
	}
	for _, failure := range r.failures[p.name] {
		d.paragraph("**Failed.** %s", failure)
	}
	others := series(r.windows[p.name]).figure(func(w window) float64 { return 100 * w.otherCPU })
	if others.median() > 100*disturbed {
		d.paragraph("**Disturbed.** During the part `%s`, other programs used %s%% of a core.", p.name, others.show(0))
	}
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

func (q quantity) show(s series) string { return s.figure(q.of).show(q.decimals) }

var (
	memoryRow     = quantity{"Peak memory, MB", 0, megabytes}
	memoryEachRow = quantity{"Memory for each player, KB", 1, kilobytesEach}
	frameCostRow  = quantity{"CPU for each frame delivered, µs", 2, frameCost}
	cpuRow        = quantity{"CPU, % of a core", 1, cpuPercent}
	rateRow       = quantity{"Frames a second received", 2, frameRate}
	trafficRow    = quantity{"KB a second to each player", 1, kilobytesIn}
	everyRow      = []quantity{
		cpuRow, rateRow,
		{"Wait for a frame, p99, ms", 0, func(w window) float64 { return w.p99Wait }},
		{"Gaps of 250 ms", 0, func(w window) float64 { return w.gaps }},
		{"Tick, mean, ms", 1, func(w window) float64 { return w.ticks.average }},
		{"Tick, p95, ms", 1, func(w window) float64 { return w.ticks.p95 }},
		{"Tick, longest, ms", 1, func(w window) float64 { return w.ticks.greatest }},
		{"Overruns", 0, func(w window) float64 { return w.ticks.overruns }},
		memoryRow, memoryEachRow,
		trafficRow,
		{"KB a second from each player", 2, func(w window) float64 { return w.bytesOut / 1000 }},
		{"The load's CPU, % of a core", 0, func(w window) float64 { return 100 * w.loadCPU }},
	}
)

// table has a column for each of the series that was measured.
func (r *results) table(d *document, part string, rows []quantity, names ...string) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return len(r.of(part, name)) == 0 })
	if len(names) == 0 {
		return
	}
	d.head(append([]string{""}, names...)...)
	for _, q := range rows {
		cells := []string{q.label}
		for _, name := range names {
			cells = append(cells, q.show(r.of(part, name)))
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

func describePlay(d *document, s series) {
	var p play
	for _, w := range s {
		p.add(w.play)
	}
	if seconds := p.frames / tickRate; seconds > 0 {
		d.paragraph("Glimwick's average room had %.1f moths, weather for %.0f%% of the time, and each second %.1f pickups and %.1f hits. "+
			"Of its players, %.0f%% were hidden, and bots stood in for %.1f%%.",
			p.moths/p.frames, 100*p.weather/p.frames, p.gathered/seconds, p.hits/seconds, 100*p.hidden/p.frames/roomSize, 100*p.standIns/p.frames/roomSize)
	}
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
	return fmt.Sprintf("Measured on two cores of %s, with Linux %s, Go %s, Bun %s, Node %s, Socket.IO %s and Colyseus %s.", model,
		find(`(\d+\.\d+)`, kernel), strings.TrimPrefix(runtime.Version(), "go"), version("bun"), find(`v(\S+)`, node), version("socket.io"), version("@colyseus/core"))
})
