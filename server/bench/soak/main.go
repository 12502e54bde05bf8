//go:build linux

// Soak stresses the real binary with players who come and go over links that fail, and restarts
// of both kinds. Then it checks that nothing has leaked, and that nothing is lost or counted twice.
//
// soak.go has the stages in order. docs/reliability.md says what is checked.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// A plan is the size of a run.
type plan struct {
	binary string
	// flags are more for `glimwick serve`.
	flags []string
	// seed decides what each player does, and in what order. When it happens is up to the machine.
	seed              uint64
	players, restarts int
	duration          time.Duration
	// pace is a player's mean time from one trouble to the next.
	pace time.Duration
	// roundSeconds is the mean time until a host ends a round early.
	roundSeconds int
	// hurried has the operator free the last seats, which the server would keep for a minute.
	hurried bool
	tls     bool
	// leagueGames are the modes of the tournaments, in turn.
	leagueGames []string
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func run() error {
	p := plan{pace: 20 * time.Second, roundSeconds: 45, leagueGames: []string{"sparks", "sprint", "last-light", "sprint", "king-of-the-beacon"}}
	flag.StringVar(&p.binary, "binary", "bin/glimwick", "the server; flags after -- go to it")
	flag.Uint64Var(&p.seed, "seed", 1, "decides what the players do")
	flag.IntVar(&p.players, "players", 1000, "how many play")
	flag.IntVar(&p.restarts, "restarts", 6, "how many, by SIGTERM and kill -9 in turn")
	flag.DurationVar(&p.duration, "duration", 10*time.Minute, "how long it takes, before the audit")
	flag.BoolVar(&p.tls, "tls", true, "whether the server speaks https")
	keep := flag.Bool("keep", false, "keep the log, data and profiles of a run that passes, too")
	flag.BoolFunc("short", "60 players for about a minute; flags after it change that", func(string) error {
		p.players, p.restarts, p.duration = 60, 2, 40*time.Second
		p.pace, p.roundSeconds, p.hurried = 3*time.Second, 3, true
		p.leagueGames = []string{"sprint"}
		return nil
	})
	flag.Parse()
	p.flags = flag.Args()
	if p.players < 20 || p.players > 10_000 || p.duration < 10*time.Second || p.restarts < 0 {
		return fmt.Errorf("%d players for %v with %d restarts cannot be run: give 20 to 10000 players, and 10s or more", p.players, p.duration, p.restarts)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "glimwick-soak-")
	if err != nil {
		return err
	}
	s := newSoak(p, dir)
	err = s.run(ctx)
	s.ledger.report(os.Stdout)
	err = errors.Join(s.ledger.verdict(), err)
	if err != nil {
		return fmt.Errorf("FAILED with seed %d\n%w\nThe server's log and data are in %s", p.seed, err, dir)
	}
	fmt.Println("The soak passed.")
	if *keep {
		fmt.Println("The server's log and data are in", dir)
		return nil
	}
	return os.RemoveAll(dir)
}
