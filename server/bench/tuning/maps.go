package main

import (
	"fmt"
	"slices"
	"strings"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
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

// modesOnMaps plays each mode on every built-in map, with an even number of bots that the map suits.
func (s *study) modesOnMaps() (lines []line) {
	for _, c := range append(slices.Clone(contests), contest{id: "moth-siege", name: "Moth Siege", sideOf: teamOf}) {
		var all []modeRecord
		var worst line
		longest := -1
		for _, m := range arena.BuiltIns {
			fewest, most := m.Suits()
			records := s.playModeOn(m.ID, c, slices.Repeat([]bot.Skill{bot.Normal}, max(4, (fewest+most)/6*2)), max(s.rounds/100, 1))
			all = append(all, records...)
			if still := longestStill(records); still > longest {
				longest, worst = still, stillIn(c.name+" on the maps", records)
				worst.measured += ", on " + m.Name()
			}
		}
		lines = append(lines, worst)
		if c.sides != "" {
			lines = append(lines, atLeast(c.name+" on the maps: rounds that end by its rule or with one winner", all, 90, func(r modeRecord) bool { return r.decided }))
		}
	}
	return lines
}
