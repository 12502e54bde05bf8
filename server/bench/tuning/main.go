// Tuning plays seeded rounds between bots, and prints how the game's balance stands against its targets.
//
// It counts steps and not time, so it prints the same table on every machine. It exits with 1 when
// a target is missed. docs/balance.md explains each line.
package main

import (
	"flag"
	"fmt"
	"os"
)

// A line is one row of the table.
type line struct {
	measure, target, measured string
	holds                     bool
}

func main() {
	rounds := flag.Int("rounds", 300, "rounds for each match-up; fairness takes four times as many, and large rooms a tenth")
	first := flag.Uint64("seed", 1, "seed of the first round")
	flag.Parse()
	if *rounds < 10 {
		fmt.Fprintf(os.Stderr, "tuning: --rounds is %d; it must be 10 or more\n", *rounds)
		os.Exit(2)
	}

	s := &study{rounds: *rounds, firstSeed: *first}
	missed := 0
	fmt.Println("| Measure | Target | Measured | Holds |\n|---|---|---|---|")
	for _, measure := range []func() []line{s.openings, s.skills, s.specialists, s.comebacks, s.fairness, s.harassment, s.stuck, s.ratings} {
		for _, l := range measure() {
			verdict := "yes"
			if !l.holds {
				verdict = "**no**"
				missed++
			}
			fmt.Printf("| %s | %s | %s | %s |\n", l.measure, l.target, l.measured, verdict)
		}
	}
	fmt.Printf("\n%d rounds; targets missed: %d.\n", s.played, missed)
	if missed > 0 {
		os.Exit(1)
	}
}
