//go:build linux

package main

import (
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/child"
)

// TestMain lets the test binary be the floor, as the real one is.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == floorCommand {
		main()
		return
	}
	m.Run()
}

func TestTheCrowdCountsWhatCrossesTheSocketsAndNoticesALoss(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s, err := cores{}.startFloor(floorName, sizes{frame: 300, input: 30})
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	if err := s.resize(2 * roomSize); err != nil {
		t.Fatal(err)
	}
	await := func(what string, done func() bool) {
		for reached, deadline := false, time.Now().Add(time.Minute); !reached; time.Sleep(slotTime) {
			s.crowd.with(func() { reached = done() })
			if time.Now().After(deadline) {
				t.Fatalf("no %s came", what)
			}
		}
	}
	await("traffic", func() bool { return s.crowd.tally.frames >= 200 && s.crowd.tally.inputs >= 200 })
	got, lost := s.crowd.takeTally()
	if spare := got.bytesIn - 300*got.frames; lost != nil || spare < 0 || spare >= 300*s.players() || got.bytesOut != 30*got.inputs {
		t.Errorf("%d frames in %d bytes, %d inputs in %d bytes; lost: %v", got.frames, got.bytesIn, got.inputs, got.bytesOut, lost)
	}
	if got.timedFrames >= got.frames {
		t.Errorf("all %d frames went to the seats in the epoll set", got.frames)
	}
	if ticks, err := s.server.ticks(); err != nil || ticks.count == 0 || child.CPUTime(s.process.command.Process.Pid) <= 0 || s.process.memory("VmHWM") <= 0 {
		t.Errorf("the floor gave no account of itself: %+v, %v", ticks, err)
	}
	s.process.kill()
	await("loss", func() bool { return s.crowd.lost != nil && len(s.crowd.seats) == 0 })
}

func TestAStarvedPlayerLowersTheRate(t *testing.T) {
	var counted tally
	for range 40 {
		counted.addFrame(period, true)
	}
	counted.addOpenWait(period / 2)
	if counted.rate() != 20 || counted.gaps != 0 || counted.p99Wait() != 50 {
		t.Errorf("a steady player: %v a second, %d gaps, p99 %v", counted.rate(), counted.gaps, counted.p99Wait())
	}
	counted.addOpenWait(2 * time.Second)
	if counted.rate() != 10 || counted.gaps != 1 {
		t.Errorf("beside one who got nothing: %v a second, %d gaps", counted.rate(), counted.gaps)
	}
}

func TestASearchEndsJustBelowTheLimitAndKnowsWhoseItWas(t *testing.T) {
	for _, slowToGrow := range []bool{false, true} {
		for _, start := range []int{2000, 2900, 3000, 3400, 4500} {
			for _, limit := range []struct{ server, load int }{{3000, 9000}, {9000, 3000}} {
				found, err := search{slowToGrow: slowToGrow, probe: func(players int) (window, error) {
					server, load := float64(players)/float64(limit.server), float64(players)/float64(limit.load)
					w := window{players: players, cpu: min(server, 1), loadCPU: min(load, 1), rate: 20, offered: 20}
					if server > 1 {
						w.rate = 19 / server
					} else if load > 1 {
						w.offered = 19 / load
					}
					return w, nil
				}}.from(start)
				if err != nil || found.players > 3000 || found.players < 2780 || found.atLeast != (limit.load == 3000) {
					t.Errorf("from %d, with limits %+v and slowToGrow %v: %v, %v", start, limit, slowToGrow, found, err)
				}
			}
		}
	}
}

// publishIn writes results into a page that has the given text between its marks, and returns what is there afterwards.
func publishIn(t *testing.T, folder, old string, r *results) string {
	t.Helper()
	file := filepath.Join(folder, page)
	if err := errors.Join(os.WriteFile(file, []byte("above\n"+openMark+old+closeMark+"below\n"), 0o600), r.publish(folder)); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadFile(file)
	inner, above := strings.CutPrefix(string(written), "above\n"+openMark)
	inner, below := strings.CutSuffix(inner, closeMark+"below\n")
	if !above || !below {
		t.Fatalf("the text around the marks has changed:\n%s", written)
	}
	return inner
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, piece := range wanted {
		if !strings.Contains(text, piece) {
			t.Fatalf("wanted %q in:\n%s", piece, text)
		}
	}
}

func someResults() *results {
	r := newResults(options{players: 1000, ticks: 811})
	for name, cpus := range map[string][]float64{glimwick: {0.28, 0.6, 0.32}, floorName: {0.2, 0.2, 0.2}, bun: {0.5, 0.5, 0.5}, socketIO: {0.9}, colyseus: {0.8}} {
		for _, cpu := range cpus {
			r.add("cost", window{name: name, players: 1000, cpu: cpu, rate: 20, offered: 20})
		}
	}
	r.capacities = map[string]capacity{glimwick: {3000, true}, socketIO: {1200, false}, colyseus: {1000, false}}
	r.rush = &rushResult{capacity{2000, true}, window{players: 1700}, 20}
	r.add("overheads", window{name: glimwick, players: 300, cpu: 0.5, rate: 20})
	r.add("overheads", window{name: overheads[1].name, players: 300, cpu: 0.3825, rate: 15})
	r.fail("long", "The long run", errors.New("a player was lost"))
	for _, name := range partNames(true) {
		r.done[name] = true
	}
	return r
}

func TestThePageGetsMissesAndFailuresAsWellAsSuccesses(t *testing.T) {
	folder := t.TempDir()
	wantAll(t, publishIn(t, folder, "", someResults()),
		"| 1.60 (1.40–3.00) | **no** |", "| 0.64 (0.56–1.20) | yes |", "Colyseus | at most 0.5 | 0.35 | yes |",
		"Socket.IO | at least 2 | at least 2.50 | yes |", "| at least 19.9 | not measured |  |", "**Failed.** The long run: a player was lost",
		"| 85%, at 20.00, but the capacity may be higher | **no** |", "| 2.0%, but frames were missed | **no** |",
	)
	chart, _ := os.ReadFile(filepath.Join(folder, chartFile))
	var svg struct {
		Lines []struct{} `xml:"polyline"`
	}
	if err := xml.Unmarshal(chart, &svg); err != nil || len(svg.Lines) != len(searched) {
		t.Errorf("the chart has %d lines: %v", len(svg.Lines), err)
	}
}

func TestAPartThatRunsAloneRewritesOnlyWhatIsItsOwn(t *testing.T) {
	whole, alone := someResults(), newResults(options{players: 1000, ticks: 811})
	old := publishIn(t, t.TempDir(), "", whole)
	for _, r := range []*results{whole, alone} {
		r.add("long", window{name: glimwick, players: 2000, rate: 19.95, offered: 20})
		r.done["long"], r.failures = true, nil
	}
	got := publishIn(t, t.TempDir(), old, alone)
	if wanted := publishIn(t, t.TempDir(), "", whole); got != wanted || got == old {
		t.Errorf("got:\n%s\nwanted:\n%s", got, wanted)
	}
	if got := publishIn(t, t.TempDir(), strings.Replace(old, "Linux ", "Linux 0", 1), alone); strings.Contains(got, "Bun's") {
		t.Errorf("another machine's figures were kept:\n%s", got)
	}
}

func TestAPairIsComparedWindowByWindowAndByTheFrame(t *testing.T) {
	r := newResults(options{})
	report := func(cpu, rate, baselineCPU float64) string {
		r.add("baseline", window{name: glimwick, players: 1000, cpu: cpu, rate: rate, offered: 20, memory: 54e6})
		r.add("baseline", window{name: baselineName, players: 1000, cpu: baselineCPU, rate: 20, offered: 20, memory: 60e6})
		var d document
		r.describeBaseline(&d)
		return d.String()
	}
	report(0.33, 20, 0.30)
	slower := report(0.44, 20, 0.40) // the machine has slowed down
	wantAll(t, slower, "| 1.100 |", "| 54 | 60 | 0.900 |")
	if strings.Contains(slower, "fell behind") {
		t.Errorf("with time to spare:\n%s", slower)
	}
	wantAll(t, report(0.5, 16, 0.5), "| 1.100 (1.100–1.250) |", "In 1 of 6 windows")
}

func TestTheRealPageHasItsMarks(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("../../../docs", page))
	if _, rest, _ := strings.Cut(string(text), openMark); err != nil || !strings.Contains(rest, closeMark) {
		t.Errorf("the marks are missing: %v", err)
	}
}
