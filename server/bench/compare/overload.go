//go:build linux

package main

// This file is two parts: a stop and a start under load, and twice as many players as fit.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/testkit/client"
)

const (
	stopLimit = 5 * time.Second
	// lobbyTime is how long the rush waits before all its rounds begin together, which is the hardest case for
	// admission: the players whom it has measured cost more all at once.
	lobbyTime = 12 * time.Second
	// The page waits between half of these and all of them, and twice as long after each refusal.
	firstRetry, longestRetry = 6 * time.Second, 30 * time.Second
)

// restart stops a server in mid-round and starts it again, with players who take their goodbye and with some who do not.
func (b *bench) restart() error {
	return errors.Join(b.restartWith("answer", false), b.restartWith("do not answer", true))
}

func (b *bench) restartWith(who string, deaf bool) error {
	g, err := b.awake(usual, 2*b.players, 2*b.window)
	if err != nil {
		return err
	}
	defer g.close()
	g.crowd.with(func() { g.crowd.paused = deaf })
	began := time.Now()
	g.process.signal(syscall.SIGTERM)
	cancel := g.process.watch()
	err = g.process.command.Wait()
	stopped := time.Since(began)
	cancel()
	if err != nil {
		return fmt.Errorf("stopping: %w", err)
	}

	began = time.Now()
	again, err := b.cores.launch(b.binary, g.process.command.Args[1:]...)
	if err != nil {
		return err
	}
	defer again.kill()
	g.api.URL = "http://" + again.address
	err = request(http.MethodGet, g.api.URL+"/readyz", "", "", io.Discard)
	restored := time.Since(began)
	time.Sleep(settleTime)
	var stats engine.Stats
	if err := errors.Join(err, g.api.Get(context.Background(), "/api/admin/loop", &stats)); err != nil {
		return err
	}
	fmt.Printf("       %d players who %s: stopped in %.2f s; ready again in %.2f s, with %d rooms and %d seats\n",
		g.players(), who, stopped.Seconds(), restored.Seconds(), stats.Rooms, stats.Away)
	if stopped > stopLimit || stats.Away != g.players() {
		return fmt.Errorf("a stop must take under %v, and keep all %d seats", stopLimit, g.players())
	}
	return nil
}

// A rushResult is what came of twice the capacity.
type rushResult struct {
	capacity capacity
	// last is the window with moths and weather, and lowestRate the frames a second in the worst of all stages.
	last       window
	lowestRate float64
}

func (r *rushResult) admitted() float64 { return float64(r.last.players) / float64(r.capacity.players) }

// overload finds the capacity as the operator, whom admission never refuses, and then sends twice as many newcomers.
func (b *bench) overload() error {
	if _, found := b.results.capacities[secure]; !found {
		if err := b.glimwicksCapacity(underTLS); err != nil {
			return err
		}
	}
	held := b.results.capacities[secure]
	if held.players == 0 {
		return errors.New("no capacity was found")
	}
	length := 4 * b.window
	g, err := b.startGlimwick(underTLS, 0, roundFor(length+b.window))
	if err != nil {
		return err
	}
	defer g.close()
	g.api.Newcomer = true

	ctx, giveUp := context.WithCancel(context.Background())
	r := &rush{gameSession: g, startAt: time.Now().Add(lobbyTime)}
	r.waiting.Go(func() error { return r.arrive(ctx, 2*held.players/roomSize) })
	untilMoths := countdown + startSpread + time.Duration(g.roundSeconds)*time.Second/3 + nestSteps*time.Second/60
	var w window
	lowest := float64(tickRate)
	for _, stage := range []struct {
		name   string
		length time.Duration
	}{{"Overload, arriving", lobbyTime}, {"Overload, starting", untilMoths}, {"Overload, moths out", length}} {
		w, err = r.watch(stage.name, stage.length)
		if err != nil {
			break
		}
		lowest = min(lowest, w.rate)
	}
	giveUp()
	if err := errors.Join(err, r.waiting.Wait()); err != nil {
		return err
	}
	b.results.rush = &rushResult{held, w, lowest}
	return nil
}

func (r *results) describeRush(d *document) {
	if r.rush == nil {
		return
	}
	w := r.rush.last
	d.head("Capacity", "Came", "Got in", "Frames a second, in the worst stage", "CPU at the end, % of a core")
	d.row(r.rush.capacity.String(), number(2*float64(r.rush.capacity.players), 0), number(float64(w.players), 0), number(r.rush.lowestRate, 2), number(100*w.cpu, 0))
	d.WriteString("\n")
}

// A rush is parties of newcomers. Each host opens a room and the guests follow, and whoever is refused tries again as the page does.
type rush struct {
	*gameSession
	startAt time.Time
	waiting errgroup.Group
}

// arrive has as many parties joining at once as the other parts seat.
func (r *rush) arrive(ctx context.Context, parties int) error {
	var arriving errgroup.Group
	arriving.SetLimit(roomsAtOnce)
	for number := range parties {
		arriving.Go(func() error { return r.persist(ctx, firstRetry, func() error { return r.party(ctx, number) }) })
	}
	return arriving.Wait()
}

func (r *rush) party(ctx context.Context, number int) error {
	join, err := r.open(number)
	if err != nil {
		return err
	}
	sit := func(place int) error {
		s, err := join(place)
		if err != nil {
			return err
		}
		if place == 0 {
			s.timed = true
			s.player.(*lantern).table.startAt = r.startAt.Add(rand.N(startSpread))
		}
		return r.crowd.add(s)
	}
	if err := sit(0); err != nil {
		return err
	}
	var guests errgroup.Group
	for place := 1; place < roomSize; place++ {
		guests.Go(func() error { return r.persist(ctx, firstRetry, func() error { return sit(place) }) })
	}
	return guests.Wait()
}

// persist makes one try, and if the server is full, leaves the next for later.
func (r *rush) persist(ctx context.Context, wait time.Duration, try func() error) error {
	err := try()
	if !client.IsFull(err) {
		return err
	}
	r.waiting.Go(func() error {
		select {
		case <-time.After(wait/2 + rand.N(wait/2)):
			return r.persist(ctx, min(2*wait, longestRetry), try)
		case <-ctx.Done():
			return nil
		}
	})
	return nil
}

// watch measures a window, and gives its figures for each of those who are in as it ends.
func (r *rush) watch(name string, length time.Duration) (window, error) {
	w, err := r.session.measure(length)
	if err != nil {
		return w, err
	}
	r.crowd.with(func() { w.name, w.players = name, len(r.crowd.seats) })
	fmt.Printf("       %-20s %5d in  %5.2f frames/s, p99 wait %3.0f ms, %.0f gaps  CPU %5.1f%%  tick %4.1f ms  load %3.0f%%  others %3.0f%%\n",
		name, w.players, w.rate, w.p99Wait, w.gaps, 100*w.cpu, w.ticks.average, 100*w.loadCPU, 100*w.otherCPU)
	return w, nil
}
