package script

import (
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/server/internal/testkit/race"
)

// filled returns a square map with one beacon, in which a function gives each cell inside the outer hedge.
func filled(side int, sign func(col, row int) byte) *arena.Map {
	var rows []string
	for row := range side {
		line := []byte(strings.Repeat("#", side))
		for col := 1; col < side-1 && row > 0 && row < side-1; col++ {
			line[col] = sign(col, row)
			if col == 1 && row == 1 {
				line[col] = 'B'
			}
		}
		rows = append(rows, string(line))
	}
	return maptest.Must(rows...)
}

func awkwardMaps() map[string]*arena.Map {
	where := func(is bool, sign byte) byte { return map[bool]byte{true: sign, false: '.'}[is] }
	return map[string]*arena.Map{
		"12 by 12":  filled(12, func(int, int) byte { return '.' }),
		"64 by 64":  filled(64, func(col, row int) byte { return where(col%8 > 5 && row%8 > 5, '#') }),
		"lake":      filled(24, func(col, row int) byte { return where(min(col, row) > 3 && max(col, row) < 20, '~') }),
		"corridors": filled(21, func(col, row int) byte { return where(col%5 != 1 && row%5 != 1 && max(col, row) < 19, '#') }),
		"pit":       maptest.Hard()["pit"],
	}
}

func TestEachBuiltInModePlaysOnAwkwardMaps(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	l := libraryOf(t)
	for name, m := range awkwardMaps() {
		for _, ids := range builtInRounds(l) {
			t.Run(ids[0]+" on "+name, func(t *testing.T) {
				tb, rules := newTestRoom(t, l, 1, 4), game.DefaultRules()
				tb.brains[1], tb.brains[3] = bot.New(bot.Hard, 1), bot.New(bot.Hard, 3)
				rules.Map, rules.RoundSteps, rules.Moths = m, 60*second, game.AmountOff
				if ids[0] == "capture-the-flame" {
					rules.RoundSteps *= 3 // one run across the largest map and back takes half a minute
				}
				tb.start(rules, ids[0])
				w := tb.world
				for w.InRound() {
					tb.ticks(1)
					for _, thing := range w.Contest.Things {
						if thing.Carrier == 0 && !w.Arena.Open(thing.At) {
							t.Fatalf("%s lies out of reach, at %v", thing.Name, thing.At)
						}
					}
				}
				if light := w.Zone("light"); light != nil && light.To.Radius == 0 && !w.Arena.Open(light.To.At) {
					t.Errorf("the night closes out of reach, on %v", light.To.At)
				}
				scored := slices.ContainsFunc(w.Lanterns, func(l *game.Lantern) bool { return w.Points(l) > 0 })
				if len(tb.failures) > 0 || !scored || tb.results.Reason == "" {
					t.Errorf("the results are %+v; failures: %+v", tb.results, tb.failures)
				}
			})
		}
	}
}
