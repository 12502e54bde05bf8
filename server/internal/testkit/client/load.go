package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine/admission/machine"
)

// fillingAtOnce is how many rooms are being filled at any moment. Their players fit a listener's queue on any system.
const fillingAtOnce = 4

var (
	errStopped = errors.New("stopped before the measurement began")
	errFull    = errors.New("the server is full, and let nobody in")
)

// Load is a run of many players against one server.
type Load struct {
	Server Server
	// Rooms are made for the run, each with Players in it and no bots.
	Rooms, Players int
	// Profiles gives each player a new one, so that the server stores their results.
	Profiles bool
	// RoundSeconds is the length of a round. When one ends the host starts the next.
	RoundSeconds int
	// Duration is how long is measured, from when every room is in play.
	Duration time.Duration
	// RetryFor is how long to go on asking a full server, from when it last let somebody in.
	RetryFor time.Duration
	// Progress gets a line every few seconds.
	Progress io.Writer
}

// Run fills the rooms, measures, and leaves. Ending ctx cuts the measurement short, and still gives
// a report. An error means that there is none; what goes wrong for a player is counted in the report.
func (l Load) Run(ctx context.Context) (*Report, error) {
	if l.Server.AdminToken != "" {
		if _, err := l.loopStats(ctx); err != nil {
			return nil, err
		}
	}
	m := newMeter()
	m.lastIn.Store(new(time.Now()))
	rooms := make([]*loadRoom, l.Rooms)
	var players sync.WaitGroup
	playing, leave := context.WithCancel(context.Background())
	defer players.Wait()
	defer leave()

	fmt.Fprintf(l.Progress, "Seating %d players in %d rooms at %s\n", l.Rooms*l.Players, l.Rooms, l.Server.URL)
	for i := range rooms {
		rooms[i] = &loadRoom{load: l, meter: m, seats: make([]*seat, l.Players), started: make(chan struct{})}
	}
	seated := make(chan error, 1)
	go func() { seated <- fillAll(ctx, rooms, func(s *seat) { players.Go(func() { s.play(playing) }) }) }()
	err := l.awaitSeating(seated, m)
	if ctx.Err() != nil {
		return nil, errStopped
	} else if err != nil {
		return nil, err
	}
	// Those who were refused are no part of the measurement.
	rooms = slices.DeleteFunc(rooms, func(t *loadRoom) bool { return len(t.seats) == 0 })
	if len(rooms) == 0 {
		return nil, errFull
	}
	if err := awaitPlay(ctx, rooms, m); err != nil {
		return nil, err
	}

	report := l.measure(ctx, m, rooms)
	if l.Server.AdminToken != "" {
		report.Server, err = l.loopStats(context.WithoutCancel(ctx))
		if err != nil {
			m.fail(err)
		}
	}
	leave()
	players.Wait()
	m.complete(report, rooms)
	return report, nil
}

func (l Load) loopStats(ctx context.Context) (stats json.RawMessage, err error) {
	err = l.Server.Get(ctx, "/api/admin/loop", &stats)
	return stats, err
}

func fillAll(ctx context.Context, rooms []*loadRoom, play func(*seat)) error {
	filling, ctx := errgroup.WithContext(ctx)
	filling.SetLimit(fillingAtOnce)
	for _, t := range rooms {
		filling.Go(func() error { return t.fill(ctx, play) })
	}
	return filling.Wait()
}

func (l Load) awaitSeating(seated <-chan error, m *meter) error {
	progress := time.NewTicker(progressEvery)
	defer progress.Stop()
	for {
		select {
		case err := <-seated:
			return err
		case <-progress.C:
			fmt.Fprintf(l.Progress, "%d players are in\n", m.connected.Load())
		}
	}
}

func awaitPlay(ctx context.Context, rooms []*loadRoom, m *meter) error {
	timeout := time.After(requestTimeout)
	for _, t := range rooms {
		select {
		case <-t.started:
		case <-ctx.Done():
			return errStopped
		case <-timeout:
			return fmt.Errorf("room %s was not in play within %v; errors so far: %v", t.code, requestTimeout, m.causes())
		}
	}
	return nil
}

const (
	progressEvery = 5 * time.Second
	// probeEvery is how often the run checks that it is itself on time.
	probeEvery = 20 * time.Millisecond
)

// measure keeps the meter running for the duration, or until nobody is left.
func (l Load) measure(ctx context.Context, m *meter, rooms []*loadRoom) *Report {
	ctx, cancel := context.WithTimeout(ctx, l.Duration)
	defer cancel()
	var lateness histogram
	players := 0
	for _, t := range rooms {
		players += len(t.seats)
	}
	cpuBefore, start := machine.CPUTime(), m.start()
	shown, framesShown := start, int64(0)

	for ctx.Err() == nil && m.connected.Load() > 0 {
		due := time.Now().Add(probeEvery)
		time.Sleep(probeEvery)
		now := time.Now()
		lateness.add(now.Sub(due))
		if span := now.Sub(shown); span >= progressEvery {
			frames := m.waits.total()
			fmt.Fprintf(l.Progress, "%4.0f s  %d players  %.1f frames a second  %d errors\n", now.Sub(start).Seconds(),
				m.connected.Load(), float64(frames-framesShown)/span.Seconds()/float64(players), m.errors())
			shown, framesShown = now, frames
		}
	}
	seconds := m.stop().Sub(start).Seconds()
	return &Report{
		Rooms: len(rooms), Players: players, Refused: l.Rooms*l.Players - players, Seconds: round(seconds),
		Generator: judge((machine.CPUTime()-cpuBefore).Seconds()/seconds, &lateness),
	}
}
