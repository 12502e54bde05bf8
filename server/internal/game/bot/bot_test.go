package bot_test

import (
	"reflect"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
)

const second = motion.StepsPerSecond

// A table is a world in which bots play. Lantern 1 has the first.
type table struct {
	*game.World
	bots  []*bot.Bot
	moves []game.Move
}

func seat(seed uint64, rules game.Rules, skills ...bot.Skill) *table {
	t := &table{World: game.New(seed, 0, rules)}
	var commands []game.Command
	for i, skill := range skills {
		t.bots = append(t.bots, bot.New(skill, seed*100+uint64(i)))
		commands = append(commands, game.Join{ID: i + 1})
	}
	t.think()
	t.Advance(t.moves, append(commands, game.Start{Rules: rules, Countdown: 2}))
	return t
}

func (t *table) think() {
	t.moves = t.moves[:0]
	for i, b := range t.bots {
		t.moves = append(t.moves, game.Move{ID: i + 1, Input: b.Input(t.World, i+1)})
	}
}

func (t *table) play(steps int) {
	for range steps {
		t.think()
		t.Advance(t.moves, nil)
	}
}

func TestBotsOfEverySkillGatherRobAndBankInEveryLayout(t *testing.T) {
	for layout := arena.Garden; layout <= arena.Clearing; layout++ {
		for skill := bot.Easy; skill <= bot.Hard; skill++ {
			rules := game.DefaultRules()
			rules.Layout = layout
			w := seat(1, rules, skill, skill, skill, skill)
			w.play(60 * second)
			stolen := 0
			for _, l := range w.Lanterns {
				stolen += l.Stolen
				if l.Banked == 0 {
					t.Errorf("layout %d, skill %d: lantern %d banked nothing in a minute", layout, skill, l.ID)
				}
			}
			if stolen == 0 {
				t.Errorf("layout %d, skill %d: nobody was robbed in a minute", layout, skill)
			}
		}
	}
}

func TestTheSameSeedsPlayTheSameRound(t *testing.T) {
	play := func() *game.World {
		w := seat(2, game.DefaultRules(), bot.Easy, bot.Normal, bot.Hard)
		w.play(90 * second)
		return w.World
	}
	if !reflect.DeepEqual(play(), play()) {
		t.Error("the two rounds differ")
	}
}

func TestABotWhoseLanternIsMissingOrHeldDoesNothing(t *testing.T) {
	w := seat(3, game.DefaultRules(), bot.Hard, bot.Hard)
	w.play(5 * second)
	if in := w.bots[0].Input(w.World, 9); in != (motion.Input{}) {
		t.Errorf("with no lantern: %+v", in)
	}
	w.Advance(nil, []game.Command{game.Pause{}})
	if in := w.bots[0].Input(w.World, 1); in != (motion.Input{}) {
		t.Errorf("in a pause: %+v", in)
	}
}

func TestThinkingAllocatesNothing(t *testing.T) {
	rules := game.DefaultRules()
	rules.Layout = arena.Maze
	w := seat(4, rules, bot.Easy, bot.Normal, bot.Hard, bot.Hard)
	for range 8 {
		w.play(10 * second)
		// The world stands still while the clock runs, so that only the bots are counted.
		step := w.Step
		if n := testing.AllocsPerRun(1, func() {
			for range second {
				w.think()
				w.Step++
			}
		}); n != 0 {
			t.Fatalf("%v allocations in a second", n)
		}
		w.Step = step
	}
}
