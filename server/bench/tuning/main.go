// Tuning plays seeded rounds between bots, and prints how the game's balance stands against its targets.
//
// It counts steps and not time, so it prints the same table on every machine. It exits with 1 when
// a target is missed. docs/balance.md explains each line.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A line is one row of the table.
type line struct {
	measure, target, measured string
	holds                     bool
}

// A section is some lines of the table, which can be measured alone.
type section struct {
	name    string
	measure func(*study) []line
}

// sections are in the table's order. stuck is measured over the rounds of all those before it.
var sections = []section{
	{"openings", (*study).openings},
	{"skills", (*study).skills},
	{"specialists", (*study).specialists},
	{"styles", (*study).styles},
	{"dimming", (*study).dimming},
	{"comebacks", (*study).comebacks},
	{"fairness", (*study).fairness},
	{"harassment", (*study).harassment},
	{"stuck", (*study).stuck},
	{"ratings", (*study).ratings},
	{"maps", (*study).maps},
	{"modes-on-maps", (*study).modesOnMaps},
	{"modes", (*study).modes},
}

func sectionNames() (names []string) {
	for _, s := range sections {
		names = append(names, s.name)
	}
	return names
}

// choose returns the sections that a list with commas names, in the table's order.
func choose(list string) ([]section, error) {
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(sectionNames(), name) {
			return nil, fmt.Errorf("there is no section %q; there are %s", name, strings.Join(sectionNames(), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(sections), func(s section) bool { return !slices.Contains(names, s.name) }), nil
}

func main() {
	rounds := flag.Int("rounds", 300, "rounds for each match-up; fairness takes four times as many, and large rooms a tenth")
	first := flag.Uint64("seed", 1, "seed of the first round")
	only := flag.String("only", strings.Join(sectionNames(), ","), "the sections to measure, with commas between")
	flag.Parse()
	if *rounds < 10 {
		fmt.Fprintf(os.Stderr, "tuning: --rounds is %d; it must be 10 or more\n", *rounds)
		os.Exit(2)
	}
	chosen, err := choose(*only)
	if err != nil {
		fmt.Fprintln(os.Stderr, "tuning: --only:", err)
		os.Exit(2)
	}

	s := &study{rounds: *rounds, firstSeed: *first}
	missed := 0
	fmt.Println("| Measure | Target | Measured | Holds |\n|---|---|---|---|")
	for _, section := range chosen {
		for _, l := range section.measure(s) {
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
