package bot_test

import (
	"strings"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/testkit/maptest"
)

func TestABotGetsToTheBeaconOverEveryTerrain(t *testing.T) {
	for name, rows := range map[string][]string{
		"over water":              {"#S..~..~.~...B#"},
		"round a lake":            {"#S...~~~~....B#", "#....~~~~.....#", "#.............#"},
		"through gates":           {"#S...X#X.Y#Y...B#"},
		"back through a gate":     {"#S.X..#...X..##", "#####.#########", "#B....#########"},
		"from a leap into a gate": {"#S...~X#X....B#", "######.########"},
		"on ice":                  {"#S============#", "#############=#", "#B============#"},
		"between toadstools":      {"#S..O...O.O...#", "#...O.O.O...O.#", "#.....O...O.OB#"},
		"round a long wall":       {"#S" + strings.Repeat(".", 30) + "#", strings.Repeat("#", 31) + ".#", "#B" + strings.Repeat(".", 30) + "#"},
	} {
		rules := game.DefaultRules()
		rules.Moths, rules.Weather = game.AmountOff, game.AmountOff
		rules.Map = maptest.Must(append([]string{strings.Repeat("#", len(rows[0]))}, rows...)...)
		for seed := range uint64(6) {
			w := seat(seed, rules, bot.Skill(seed%3))
			l := w.Lantern(1)
			l.Carried = game.FullLoad
			for w.Elapsed < 25*second && l.Banked == 0 {
				w.Field.Sparks = nil
				w.play(1)
			}
			if l.Banked == 0 {
				t.Errorf("%s, seed %d: it is at %v", name, seed, l.At)
			}
		}
	}
}
