//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/testkit/testbed"
)

const (
	owners = 10
	// The two directories take turns at each sample, so that a busy moment weighs on both.
	samples = 301
)

var sizes = [2]int{1000, 10_000}

// A subject is a filled directory, and a node that reads it.
type subject struct {
	*cluster.Node
	config directory.Config
	claims []*directory.Claim
	// loading is how long that node took to read it all as it started.
	loading time.Duration
}

// compareDirectories times what a node asks of the directory, with 10,000 public rooms in it beside 1,000.
func compareDirectories(ctx context.Context) error {
	servers, err := testbed.StartNATS(ctx)
	if err != nil {
		return err
	}
	defer servers.Close()
	var subjects [2]*subject
	for i, size := range sizes {
		subjects[i] = &subject{config: directory.Config{NATS: directory.NATS{URLs: strings.Split(servers.URL, ",")}, Bucket: fmt.Sprint("rooms", size)}}
		if err := subjects[i].fill(ctx, size); err != nil {
			return err
		}
	}

	fmt.Printf("| Median of %d | %d rooms | %d rooms | Ratio |\n|---|---|---|---|\n", samples, sizes[0], sizes[1])
	for _, job := range []struct {
		name string
		do   func(*subject) bool
	}{
		{"Making the public list", func(s *subject) bool { return len(cluster.ListedIn(s.Directory)) == cluster.MaxListed }},
		{"Choosing a node for Play", func(s *subject) bool { return s.PlacePlay(room.VariedPlay).ID != "" }},
		{"Finding an invite's node", func(s *subject) bool {
			_, found := s.Owner(ctx, s.claims[rand.IntN(len(s.claims))].Code)
			return found
		}},
		{"Claiming a code and freeing it", func(s *subject) bool {
			claim, err := s.Directory.ClaimNew(ctx, fmt.Sprint("NEW", rand.Int()))
			return err == nil && claim.Release(ctx) == nil
		}},
	} {
		var times [2][]time.Duration
		for range samples {
			for i, s := range subjects {
				began := time.Now()
				if !job.do(s) {
					return errors.New(job.name + " failed")
				}
				times[i] = append(times[i], time.Since(began))
			}
		}
		row(job.name, slices.Sorted(slices.Values(times[0]))[samples/2], slices.Sorted(slices.Values(times[1]))[samples/2])
	}
	row("A new node reads the directory (once)", subjects[0].loading, subjects[1].loading)

	for _, s := range subjects {
		if err := s.empty(ctx); err != nil {
			return err
		}
	}
	fmt.Printf("| Rooms that a new node finds after all have ended | %d | %d | |\n", subjects[0].Directory.Size(), subjects[1].Directory.Size())
	return nil
}

func row(name string, small, large time.Duration) {
	fmt.Printf("| %s | %.1f µs | %.1f µs | %.2f |\n", name, small.Seconds()*1e6, large.Seconds()*1e6, float64(large)/float64(small))
}

// join returns a node's directory once it is connected. It renews often at first, so that this is no longer than the reading.
func (s *subject) join(ctx context.Context, id string, lease directory.Node) (*directory.Directory, error) {
	s.config.Self = id
	d, err := directory.Open(s.config)
	if err != nil {
		return nil, err
	}
	go d.Run(ctx)
	for d.Trouble() != nil {
		err := d.Renew(ctx, lease)
		if ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
		time.Sleep(5 * time.Millisecond)
	}
	go func() {
		for ; ctx.Err() == nil; time.Sleep(d.Beat()) {
			_ = d.Renew(ctx, lease)
		}
	}()
	return d, nil
}

func (s *subject) fill(ctx context.Context, size int) error {
	s.claims = make([]*directory.Claim, size)
	var claiming errgroup.Group
	claiming.SetLimit(32)
	for owner := range owners {
		d, err := s.join(ctx, fmt.Sprint("owner", owner), directory.Node{Headroom: 0.5, Rooms: size / owners, Varies: true, VariedAppeal: owner})
		if err != nil {
			return err
		}
		for i := owner; i < size; i += owners {
			claiming.Go(func() (err error) {
				summary := room.Summary{Code: fmt.Sprintf("%06d", i), Title: "A room", Seats: 20, People: i % 20, Public: true}
				details, _ := json.Marshal(summary)
				s.claims[i], err = d.ClaimNew(ctx, summary.Code)
				if err != nil {
					return err
				}
				return s.claims[i].Keep(ctx, directory.Listing{Rank: summary.People, Details: details})
			})
		}
	}
	if err := claiming.Wait(); err != nil {
		return err
	}
	if err := s.read(ctx, "reader"); err != nil || s.Directory.Size() == size {
		return err
	}
	return fmt.Errorf("of %d rooms, the reader has %d", size, s.Directory.Size())
}

func (s *subject) read(ctx context.Context, id string) error {
	began := time.Now()
	d, err := s.join(ctx, id, directory.Node{})
	s.Node, s.loading = cluster.New(cluster.Config{Engine: engine.New(engine.Config{}), Directory: d}), time.Since(began)
	return err
}

func (s *subject) empty(ctx context.Context) error {
	var releasing errgroup.Group
	releasing.SetLimit(32)
	for _, claim := range s.claims {
		releasing.Go(func() error { return claim.Release(ctx) })
	}
	if err := releasing.Wait(); err != nil {
		return err
	}
	return s.read(ctx, "latecomer")
}
