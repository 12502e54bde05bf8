//go:build linux

package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// results are all that a run has measured so far.
type results struct {
	options
	began      time.Time
	windows    map[string][]window // by part
	capacities map[string]capacity
	replayKB   figure
	rush       *rushResult
	// failures has the parts in which something failed, and done those that have been run.
	failures map[string][]string
	done     map[string]bool
}

func newResults(o options) *results {
	return &results{
		options: o, began: time.Now(), windows: map[string][]window{}, capacities: map[string]capacity{},
		failures: map[string][]string{}, done: map[string]bool{},
	}
}

func (r *results) add(part string, w window) { r.windows[part] = append(r.windows[part], w) }

func (r *results) fail(part, title string, err error) {
	fmt.Println("       FAILED:", err)
	r.failures[part] = append(r.failures[part], title+": "+strings.Join(strings.Fields(err.Error()), " "))
}

// A series is windows of one kind, in the order of the runs.
type series []window

func (r *results) of(part, name string) series {
	return slices.DeleteFunc(slices.Clone(r.windows[part]), func(w window) bool { return w.name != name })
}

// A figure is one quantity, as each run measured it. It is empty if none did.
type figure []float64

func (s series) figure(of func(window) float64) (f figure) {
	for _, w := range s {
		f = append(f, of(w))
	}
	return f
}

func cpuPercent(w window) float64    { return 100 * w.cpu }
func frameRate(w window) float64     { return w.rate }
func kilobytesIn(w window) float64   { return w.bytesIn / 1000 }
func kilobytesEach(w window) float64 { return w.memoryEach / 1000 }
func megabytes(w window) float64     { return w.memory / 1e6 }

// frameCost is the microseconds of CPU for each frame that was delivered. Servers that share a full core each get an equal
// part of it, and the costlier one sends fewer frames. So those that play side by side are compared by this.
func frameCost(w window) float64 { return 1e6 * w.cpu / float64(w.players) / w.rate }

// over divides run by run, since the machine drifts between runs.
func (f figure) over(g figure) (ratios figure) {
	for i := range min(len(f), len(g)) {
		ratios = append(ratios, f[i]/g[i])
	}
	return ratios
}

// median is NaN for an empty figure, which then meets no target.
func (f figure) median() float64 {
	if len(f) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(f))
	return (sorted[(len(f)-1)/2] + sorted[len(f)/2]) / 2
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

func number(v float64, decimals int) string {
	return message.NewPrinter(language.English).Sprintf("%.*f", decimals, v)
}

// show is the median, and the range unless there is none to speak of.
func (f figure) show(decimals int) string {
	if len(f) == 0 {
		return ""
	}
	low, high := number(slices.Min(f), decimals), number(slices.Max(f), decimals)
	if low == high {
		return low
	}
	return fmt.Sprintf("%s (%s–%s)", number(f.median(), decimals), low, high)
}

// ratio is a quantity of one series over that of another, run by run.
func (r *results) ratio(part, above, below string, of func(window) float64) figure {
	return r.of(part, above).figure(of).over(r.of(part, below).figure(of))
}
