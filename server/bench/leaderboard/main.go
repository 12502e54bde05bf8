// Leaderboard times reading and writing the leaderboards with a million results stored, beside a tenth of that.
package main

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"glimwick/server/internal/store"
)

const (
	resultsEach = 50
	// The two databases take turns at each sample, so that a busy moment weighs on both.
	samples = 201
)

func main() {
	results := flag.Int("results", 1_000_000, "results in the larger database; at least 10000")
	flag.Parse()
	if err := compare(context.Background(), max(*results, 10_000)); err != nil {
		log.Fatal(err)
	}
}

// A subject is a filled store, with its writer running.
type subject struct {
	*store.Store
	profiles, rounds int
	random           *rand.Rand
	receipts         chan store.Receipt
}

func compare(ctx context.Context, results int) error {
	dir, err := os.MkdirTemp("", "glimwick-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var subjects [2]*subject
	for i, size := range []int{results / 10, results} {
		s, stop, err := open(ctx, filepath.Join(dir, fmt.Sprint(size)), size/resultsEach)
		if err != nil {
			return err
		}
		defer stop()
		subjects[i] = s
	}

	top := func(period store.Period) func(*subject) error {
		return func(s *subject) error {
			top, err := s.Leaderboards.Leaderboard(ctx, period, 50)
			if err == nil && len(top) != min(50, s.profiles) {
				return fmt.Errorf("the board has %d entries", len(top))
			}
			return err
		}
	}
	fmt.Printf("| Median of %d | %d results | %d results | Ratio |\n|---|---|---|---|\n", samples, results/10, results)
	for _, job := range []struct {
		name string
		do   func(*subject) error
	}{
		{"Top 50, today", top(store.Today)},
		{"Top 50, the week", top(store.Week)},
		{"Top 50, all time", top(store.AllTime)},
		{"A random player's rank", func(s *subject) error {
			_, err := s.Leaderboards.Standing(ctx, store.AllTime, keyOf(s.random.IntN(s.profiles)).ProfileID())
			return err
		}},
		{"Saving a ranked result", func(s *subject) error { return s.play(s.random.IntN(s.profiles), 1) }},
	} {
		var times [2][]time.Duration
		for n := range 2 * samples {
			began := time.Now()
			if err := job.do(subjects[n%2]); err != nil {
				return fmt.Errorf("%s: %w", job.name, err)
			}
			times[n%2] = append(times[n%2], time.Since(began))
		}
		small, large := medianMs(times[0]), medianMs(times[1])
		fmt.Printf("| %s | %.2f ms | %.2f ms | %.2f |\n", job.name, small, large, large/small)
	}
	return nil
}

func medianMs(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func keyOf(player int) store.Key { return store.KeyOf(fmt.Sprint(player)) }

// open fills a store. Each profile's last result goes through the writer, which works out its standings.
func open(ctx context.Context, dir string, profiles int) (s *subject, stop func(), err error) {
	now := time.Now()
	s = &subject{profiles: profiles, random: rand.New(rand.NewPCG(1, 2)), receipts: make(chan store.Receipt, profiles)}
	s.Store, err = store.Open(ctx, store.Config{Dir: dir, Now: func() time.Time { return now }})
	if err != nil {
		return nil, nil, err
	}
	if err := writePast(filepath.Join(dir, store.FileName), profiles, now); err != nil {
		return nil, nil, errors.Join(err, s.Close())
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.Run(ctx, func(receipts []store.Receipt) {
			for _, receipt := range receipts {
				s.receipts <- receipt
			}
		})
	}()
	stop = func() { cancel(); <-stopped; s.Close() }
	for first := 0; first < profiles && err == nil; first += 1000 {
		err = s.play(first, min(1000, profiles-first))
	}
	if err != nil {
		stop()
	}
	return s, stop, err
}

// play saves a round for each of some players, and waits for the commits.
func (s *subject) play(first, players int) error {
	s.rounds++
	for player := first; player < first+players; player++ {
		result := store.Result{Round: fmt.Sprint("new ", s.rounds), Finished: true, Ranked: true, Score: 1 + s.random.IntN(300)}
		s.Results.Record(store.Entry{Key: keyOf(player), Name: "Player", Result: result})
	}
	for range players {
		receipt := <-s.receipts
		if receipt.Outcome != store.Saved {
			return fmt.Errorf("a result was not saved: %s", s.Results.Stats().LastError)
		}
	}
	return nil
}

// writePast puts in all but the last of each profile's results, over 30 days. The writer would take minutes.
func writePast(path string, profiles int, now time.Time) error {
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(off)&_pragma=cache_size(-400000)")
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	run := func(statement string, args ...any) {
		if err == nil {
			_, err = tx.Exec(statement, args...)
		}
	}
	for player := range profiles {
		key := keyOf(player)
		run(`INSERT INTO profiles (id, created_at, used_at) VALUES ($1, $2, $2)`, key.ProfileID(), now.UnixMilli())
		run(`INSERT INTO devices (key_hash, profile_id, since) VALUES ($1, $2, 0)`, key, key.ProfileID())
	}
	run(`WITH RECURSIVE rounds (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM rounds WHERE n + 1 < $1)
		INSERT INTO results (profile_id, round_id, played_at, mode, ranked, finished, won, place, sides, score, banked, stolen, moths, xp)
		SELECT id, printf('%026d', n), $2 - abs(random() % $3), 'solo', true, true, false, 2, 6, 1 + abs(random() % 300), 0, 0, 0, 0
		FROM profiles CROSS JOIN rounds`, resultsEach, now.UnixMilli(), (30 * 24 * time.Hour).Milliseconds())
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}
