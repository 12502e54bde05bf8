package mapgen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

func TestEveryGeneratedMapIsValidConnectedFairAndOfTheRightSize(t *testing.T) {
	seen, signs, themes := map[string]bool{}, map[rune]bool{}, map[arena.Theme]bool{}
	const maps = 31 * 30
	for seed := range uint64(maps) {
		players := 2 + int(seed%31)
		m := game.GenerateMap(seed, players)
		if fault := faultOf(m, players); fault != "" {
			t.Fatalf("seed %d, %d players: %s\n%s", seed, players, fault, m)
		}
		rows := strings.Join(m.Draft().Rows, "")
		seen[rows], themes[m.Theme()] = true, true
		for _, sign := range rows {
			signs[sign] = true
		}
	}
	if len(seen) < maps*99/100 || len(themes) != len(arena.ThemeNames) {
		t.Errorf("%d of %d maps differ, in %d themes", len(seen), maps, len(themes))
	}
	for _, sign := range "~%=OLXY" {
		if !signs[sign] {
			t.Errorf("no map has %c", sign)
		}
	}
}

func faultOf(m *arena.Map, players int) string {
	a := m.Arena()
	if fewest, most := m.Suits(); players < fewest || players > most {
		return fmt.Sprintf("it suits %d to %d", fewest, most)
	}
	if slices.ContainsFunc(a.Grid.Terrain, func(terrain byte) bool { return terrain >= motion.Scenery }) {
		return "some ground is cut off"
	}
	rows := strings.Join(m.Draft().Rows, "")
	if n := strings.Count(rows, "S"); n != 8 && n != 16 {
		return fmt.Sprintf("it has %d starts", n)
	}
	// Every base is as far from the beacons as every other.
	var first []int
	for team := 1; team <= arena.Teams; team++ {
		var walks []int
		for _, glade := range a.Glades {
			walks = append(walks, m.Walk(a.Base(team), glade))
		}
		slices.Sort(walks)
		if team == 1 {
			first = walks
		}
		if !slices.Equal(walks, first) || strings.Count(rows, fmt.Sprint(team)) != 1 {
			return fmt.Sprintf("team %d walks %v, and team 1 walks %v", team, walks, first)
		}
	}
	return ""
}

func TestASeedAlwaysGivesTheSameMap(t *testing.T) {
	if a, b := game.GenerateMap(7, 8), game.GenerateMap(7, 8); a.String() != b.String() {
		t.Errorf("first\n%s\nand then\n%s", a, b)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, players := range []int{8, 32} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				game.GenerateMap(seed, players)
			}
		})
	}
}
