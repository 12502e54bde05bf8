//go:build linux

package main

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"slices"
	"time"

	"glimwick/shared/protocol"
)

// The servers, and the other series of windows.
const (
	glimwick  = "Glimwick"
	floorName = "Floor"
	socketIO  = "Socket.IO"
	colyseus  = "Colyseus"

	portable    = "Glimwick, portable path"
	unrecorded  = "Glimwick, not recording"
	scripted    = "Glimwick, with a script"
	paddedFloor = "Floor, frames twice the size"
)

var (
	contenders   = []string{glimwick, floorName, socketIO, colyseus}
	defaultParts = []string{"idle", "long", "overheads", "cost", "capacity"}

	usual           = variant{name: glimwick}
	portablePath    = variant{name: portable, flags: []string{"--sockets", "library"}}
	withoutReplays  = variant{name: unrecorded, flags: []string{"--replay-mb", "0"}}
	withAHouseRule  = variant{name: scripted, script: "hot-potato"}
	broadcastSeries = []string{glimwick, "Glimwick, every 2 ticks", "Glimwick, every 3 ticks"}
)

const (
	// settleTime follows each change of load.
	settleTime = 500 * time.Millisecond
	// compileTime is for Node to optimise what it runs, after seating has warmed it.
	compileTime = 2500 * time.Millisecond
)

// A bench is one whole run.
type bench struct {
	options
	cores   cores
	scratch string
	results *results
	// sizes are Glimwick's, as last measured, for the floor.
	sizes sizes
	// guesses are where each server's next search for its capacity begins.
	guesses map[string]int
}

func (b *bench) has(part string) bool { return slices.Contains(b.parts, part) }

func (b *bench) runPlan() {
	b.guesses = map[string]int{}
	if b.has("idle") {
		b.stage("Idle", b.idle)
	}
	if b.has("long") {
		b.stage("The long run", b.long)
	}
	for run := 1; run <= min(b.runs, overheadRuns) && b.has("overheads"); run++ {
		b.stage(fmt.Sprint("Overheads, run ", run), b.overheads)
	}
	if b.has("cost") { // once, as no target rests on it
		b.stage("The portable path", b.portablesCost)
	}
	// The repeated parts come last, so that a run that is cut short has every figure, from fewer runs.
	order := slices.Clone(b.servers)
	for run := 1; run <= b.runs && (b.has("cost") || b.has("capacity")); run++ {
		began := time.Now()
		for _, name := range order {
			b.stage(fmt.Sprintf("Run %d of %d: %s", run, b.runs, name), func() error {
				if name == glimwick {
					return b.glimwicksTurn()
				}
				return b.rivalsTurn(name)
			})
		}
		slices.Reverse(order)
		if b.within > 0 && time.Since(b.results.began)+time.Since(began) > b.within {
			break
		}
	}
	if b.has("baseline") {
		b.stage("Beside the baseline", b.againstBaseline)
	}
	if b.has("restart") {
		b.stage("Stop and start", b.restart)
	}
	if b.has("overload") {
		b.stage("Overload", b.overload)
	}
	if b.has("profile") {
		b.stage("Profile", b.profile)
	}
}

// stage notes a failure and goes on, and saves what there is, so that a run that is cut short is not lost.
func (b *bench) stage(title string, measure func() error) {
	fmt.Printf("%s  %s\n", time.Time{}.Add(time.Since(b.results.began)).Format("04:05"), title)
	if err := measure(); err != nil {
		b.results.fail(title, err)
	}
	if b.write {
		if err := b.results.publish("docs"); err != nil {
			b.results.fail("Writing the results", err)
		}
	}
}

// A subject is a session of any server.
type subject interface {
	measure(time.Duration) (window, error)
}

// take measures one window, and files it under a part and a series.
func (b *bench) take(s subject, part, series string, length time.Duration) (window, error) {
	w, err := s.measure(length)
	if err != nil {
		return w, err
	}
	w.name = series
	b.file(part, w)
	return w, nil
}

func (b *bench) file(part string, w window) {
	fmt.Println("      ", w)
	b.results.add(part, w)
	if w.name == glimwick && w.players > 0 && w.rate > 0 && (part == "cost" || part == "long" || b.sizes.frame == 0) {
		b.sizes = sizes{int(math.Round(w.bytesIn / w.rate)), int(math.Round(w.bytesOut / w.offered))}
	}
}

// brief is the length of the lesser windows: a whole number of broadcasts, at every 1, 2 or 3 ticks.
func (b *bench) brief() time.Duration { return (b.window * 3 / 5).Round(6 * period) }

// roundFor returns the length of a round that has so much play left once its moths are out.
func roundFor(play time.Duration) int {
	seconds := (play + startSpread).Seconds() + nestSteps/60
	return min(max(int(math.Ceil(seconds*3/2)), protocol.MinRoundSeconds), protocol.MaxRoundSeconds)
}

// awake returns Glimwick with its moths out, and so much play ahead.
func (b *bench) awake(v variant, players int, play time.Duration) (*gameSession, error) {
	g, err := b.startGlimwick(v, players, roundFor(play))
	if err != nil {
		return nil, err
	}
	g.begin()
	if err := g.awaitMoths(); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

func (b *bench) idle() error {
	g, err := b.startGlimwick(usual, 0, 0)
	if err != nil {
		return err
	}
	defer g.close()
	time.Sleep(settleTime)
	for run := 0; run < b.runs && err == nil; run++ {
		_, err = b.take(g, "idle", glimwick, time.Second)
	}
	return err
}

type step = func() error

func settle() error {
	time.Sleep(settleTime)
	return nil
}

func inOrder(steps ...step) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) long() error {
	length := time.Duration(b.ticks) * period
	g, err := b.awake(usual, 2*b.players, length+time.Second)
	if err != nil {
		return err
	}
	_, err = b.take(g, "long", glimwick, length)
	g.close()
	if err != nil || !slices.Contains(b.servers, floorName) {
		return err
	}
	return b.takeRival("long", floorName, 2*b.players, length)
}

// profile saves a CPU profile of the long run's load, for `go tool pprof`.
func (b *bench) profile() error {
	const file, seconds = "bin/cpu.pprof", 10
	g, err := b.awake(usual, 2*b.players, seconds*time.Second+b.window)
	if err != nil {
		return err
	}
	defer g.close()
	if _, err := b.take(g, "profile", glimwick, b.window); err != nil {
		return err
	}
	out, err := os.Create(file)
	if err != nil {
		return err
	}
	defer out.Close()
	fmt.Println("       Writing", file)
	return request(http.MethodGet, fmt.Sprint(g.api.URL, "/debug/pprof/profile?seconds=", seconds), g.api.AdminToken, "", out)
}
