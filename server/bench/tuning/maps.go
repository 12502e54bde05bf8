package main

import (
	"fmt"
	"strings"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/service/playtest"
)

// maps gives each built-in map, and some generated ones, a whole playtest. Those have their own seeds and number of rounds.
func (s *study) maps() (lines []line) {
	test := func(name string, m *arena.Map) {
		t := playtest.New(m)
		_ = t.Play(t.Rounds(), func() error { return nil }) // its only error is the pause's
		report := t.Report()
		s.played += report.Rounds
		var warnings []string
		for _, f := range report.Findings {
			if f.Warning {
				warnings = append(warnings, f.Text)
			}
		}
		measured := strings.Join(warnings, " ")
		if report.Passed {
			measured = fmt.Sprintf("none; first theft at %d s", report.FirstTheftSeconds)
		}
		lines = append(lines, line{"Warnings in the playtest of " + name, "none", measured, report.Passed})
	}
	for _, m := range arena.BuiltIns {
		test(m.Name(), m.Map)
	}
	for _, players := range []int{4, 8, 16, 32} {
		test(fmt.Sprintf("a map generated for %d", players), game.GenerateMap(s.firstSeed+uint64(players), players))
	}
	return lines
}
