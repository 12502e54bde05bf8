package bot_test

import (
	"slices"
	"testing"
	"time"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
)

// BenchmarkRound plays whole rounds of 20 bots, and reports their thinking against the rest of the step.
func BenchmarkRound(b *testing.B) {
	var thinking, advancing time.Duration
	for seed := uint64(0); b.Loop(); seed++ {
		rules := game.DefaultRules()
		rules.Layout = arena.Layout(seed % 3)
		w := seat(seed, rules, slices.Repeat([]bot.Skill{bot.Easy, bot.Normal, bot.Normal, bot.Hard}, 5)...)
		for w.InRound() {
			began := time.Now()
			w.think()
			thought := time.Now()
			w.Advance(w.moves, nil)
			thinking, advancing = thinking+thought.Sub(began), advancing+time.Since(thought)
		}
	}
	b.ReportMetric(float64(thinking)/float64(advancing), "bots/game")
}
