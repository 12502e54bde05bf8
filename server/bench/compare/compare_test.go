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
	if ticks, err := s.server.ticks(); err != nil || ticks.count == 0 || cpuTime(s.process.command.Process.Pid) <= 0 || s.process.memory("VmHWM") <= 0 {
		t.Errorf("the floor gave no account of itself: %+v, %v", ticks, err)
	}
	s.process.kill()
	await("loss", func() bool { return s.crowd.lost != nil && len(s.crowd.seats) == 0 })
}

func TestAStarvedPlayerLowersTheRate(t *testing.T) {
	var counted tally
	for range 40 {
		counted.addFrame(period)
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

func TestThePageGetsMissesAndOmissionsAsWellAsSuccesses(t *testing.T) {
	r := newResults(options{players: 1000, ticks: 811})
	for name, cpus := range map[string][]float64{glimwick: {0.28, 0.6, 0.32}, floorName: {0.2, 0.2, 0.2}, socketIO: {0.9, 0.9, 0.9}, colyseus: {0.8, 0.8, 0.8}} {
		for _, cpu := range cpus {
			r.add("cost", window{name: name, players: 1000, cpu: cpu, rate: 20, offered: 20})
		}
	}
	r.capacities = map[string][]capacity{glimwick: {{3000, true}}, socketIO: {{1200, false}}, colyseus: {{1000, false}}}
	folder := t.TempDir()
	file := filepath.Join(folder, page)
	if err := errors.Join(os.WriteFile(file, []byte("above\n"+openMark+"stale\n"+closeMark+"below\n"), 0o600), r.publish(folder)); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadFile(file)
	for _, wanted := range []string{
		"above\n" + openMark, closeMark + "below\n", "| 1.60 (1.40–3.00) | **no** |", "| 0.40 (0.35–0.75), Colyseus | yes |",
		"| at least 2.50, Socket.IO | yes |", "| at least 19.7 | not measured |  |",
	} {
		if !strings.Contains(string(written), wanted) || strings.Contains(string(written), "stale") {
			t.Fatalf("wanted %q and nothing stale in:\n%s", wanted, written)
		}
	}
	r.add("overheads", window{name: glimwick, cpu: 1, rate: 20})
	r.add("overheads", window{name: scripted, cpu: 1, rate: 15})
	if measured, met := r.judgeOverhead(scripted, glimwick, 5); met {
		t.Errorf("a server on a full core met its target with %s", measured)
	}
	chart, _ := os.ReadFile(filepath.Join(folder, chartFile))
	var svg struct {
		Lines []struct{} `xml:"polyline"`
	}
	if err := xml.Unmarshal(chart, &svg); err != nil || len(svg.Lines) != len(contenders) {
		t.Errorf("the chart has %d lines: %v", len(svg.Lines), err)
	}
}

func TestTheBaselineIsComparedWindowByWindowAndByTheFrame(t *testing.T) {
	at := func(cpu, rate, memory float64) series {
		return series{{players: 1000, cpu: cpu, rate: rate, offered: 20, memory: memory, memoryEach: memory / 2000}}
	}
	var p pairing
	p.add(at(0.33, 20, 54e6), at(0.30, 20, 60e6))
	p.add(at(0.44, 20, 54e6), at(0.40, 20, 60e6)) // the machine has slowed down
	if got := baselineReport(p, p); !strings.Contains(got, "| 1.100 |") || !strings.Contains(got, "| 54.0 | 60.0 | 0.900 |") || strings.Contains(got, "fell behind") {
		t.Errorf("with time to spare:\n%s", got)
	}
	p.add(at(0.5, 16, 54e6), at(0.5, 20, 60e6))
	if got := baselineReport(p, p); !strings.Contains(got, "| 1.100 (1.100–1.250) |") || !strings.Contains(got, "In 1 of 3 windows") {
		t.Errorf("with a full core:\n%s", got)
	}
}

func TestTheRealPageHasItsMarks(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("../../../docs", page))
	if _, rest, _ := strings.Cut(string(text), openMark); err != nil || !strings.Contains(rest, closeMark) {
		t.Errorf("the marks are missing: %v", err)
	}
}
