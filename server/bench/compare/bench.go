//go:build linux

package main

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"glimwick/shared/protocol"
)

// The servers, and the other series of windows.
const (
	glimwick  = "Glimwick"
	secure    = "Glimwick, TLS"
	floorName = "Floor"
	bun       = "Bun"
	socketIO  = "Socket.IO"
	colyseus  = "Colyseus"
)

var (
	contenders = []string{glimwick, floorName, bun, socketIO, colyseus}

	usual    = variant{name: glimwick}
	underTLS = variant{name: secure, secure: true}
)

const (
	// settleTime follows each change of load.
	settleTime = 500 * time.Millisecond
	// compileTime is for a peer to optimise what it runs, after seating has warmed it.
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
	// part is the name of the one that is running.
	part string
}

// runParts saves what there is after each part, so that a run that is cut short is not lost.
func (b *bench) runParts() {
	for _, p := range parts {
		if !slices.Contains(b.parts, p.name) {
			continue
		}
		b.part = p.name
		p.measure(b)
		b.results.done[p.name] = true
		if !b.write {
			continue
		}
		if err := b.results.publish("docs"); err != nil {
			b.results.fail(p.name, "Writing the results", err)
		}
	}
}

// stage is a piece of a part. It notes a failure, and the run goes on.
func (b *bench) stage(title string, measure func() error) {
	fmt.Printf("%s  %s\n", time.Time{}.Add(time.Since(b.results.began)).Format("04:05"), title)
	defer func() {
		if cause := recover(); cause != nil {
			debug.PrintStack()
			b.results.fail(b.part, title, fmt.Errorf("panic: %v", cause))
		}
	}()
	if err := measure(); err != nil {
		b.results.fail(b.part, title, err)
	}
}

// rivals are the servers to compare Glimwick with.
func (b *bench) rivals() []string {
	return slices.DeleteFunc(slices.Clone(b.servers), func(name string) bool { return name == glimwick })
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
	_, err = b.take(g, "idle", glimwick, b.window)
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

func (r *results) describeLong(d *document) {
	r.table(d, "long", everyRow, glimwick, floorName)
	describePlay(d, r.of("long", glimwick))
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
