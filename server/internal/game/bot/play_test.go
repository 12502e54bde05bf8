package bot_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
)

func TestABotFindsTheBeaconFromEveryCornerOfAMaze(t *testing.T) {
	rules := game.DefaultRules()
	rules.Layout, rules.Moths, rules.Weather = arena.Maze, game.AmountOff, game.AmountOff
	for seed := range uint64(24) {
		w := seat(seed, rules, bot.Skill(seed%3))
		l, g := w.Lantern(1), &w.Arena.Grid
		corner := w.Arena.Ground(game.Point{X: int(seed&1) * g.Width * motion.Cell, Y: int(seed>>1&1) * g.Height * motion.Cell})
		l.Body.X, l.Body.Y, l.Carried = corner.X, corner.Y, game.FullLoad
		w.play(12 * second)
		if l.Banked < game.FullLoad {
			t.Errorf("seed %d: banked %d, and is at %v", seed, l.Banked, l.At)
		}
	}
}

// escapes plays wild rounds, and returns the percentage of rings in which nobody was bitten.
func escapes(skill bot.Skill) int {
	rules := game.DefaultRules()
	rules.Moths = game.AmountWild
	var rings, bites int
	for seed := range uint64(3) {
		w := seat(seed, rules, skill, skill, skill)
		for w.InRound() {
			w.think()
			for _, m := range w.Moths {
				if m.Marked && w.UntilPulse() == 1 {
					rings++
				}
			}
			for _, e := range w.Advance(w.moves, nil) {
				if e.Kind == game.Bitten {
					bites++
				}
			}
		}
	}
	return 100 - 100*bites/rings
}

func TestHardBotsLeaveMothsRingsFarMoreOftenThanEasyOnes(t *testing.T) {
	if easy, hard := escapes(bot.Easy), escapes(bot.Hard); hard < 65 || hard < easy+20 {
		t.Errorf("easy bots escape %d%% of rings, and hard ones %d%%", easy, hard)
	}
}

func TestALoadedBotDodgesAThrowFromAfarButNotOneFromCloseBy(t *testing.T) {
	rules := game.DefaultRules()
	rules.Layout = arena.Clearing
	hits := func(distance int) (count int) {
		for seed := range uint64(40) {
			w := seat(seed, rules, bot.Hard, bot.Hard)
			w.play(second)
			// The bot makes straight for the beacon, and the throw comes from there.
			l, beacon := w.Lantern(1), w.Beacons[0].At
			clear(w.Arena.Grid.Cells[beacon.Y/motion.Cell*w.Arena.Grid.Width:][1 : w.Arena.Grid.Width-1])
			l.Body.X, l.Body.Y, l.Carried, w.Field.Sparks = beacon.X-10*motion.Cell, beacon.Y, game.FullLoad, nil
			l.Body.DashWait, w.Lantern(2).Out = 2*second/3, 10*second
			w.play(second / 2)
			from := motion.Body{X: l.At.X + distance, Y: l.At.Y}
			w.Throws = []game.Throw{{Flight: from.Launch(motion.Directions / 2), Owner: 2}}
			w.play(motion.ThrowSteps)
			if l.Immune > 0 {
				count++
			}
		}
		return count
	}
	if near, far := hits(2*motion.Cell), hits(7*motion.Cell); near < 35 || far > 20 {
		t.Errorf("of 40 throws, %d hit from close by and %d from afar", near, far)
	}
}

func TestBotsKeepMovingAndSteerWithoutJitter(t *testing.T) {
	for skill := bot.Easy; skill <= bot.Hard; skill++ {
		w := seat(5, game.DefaultRules(), skill, skill, skill, skill)
		var steps, moving, reversals, heading, turning int
		for w.InRound() {
			w.play(1)
			in := w.moves[0].Input
			if w.Lantern(1).Lit() {
				steps++
			}
			if !in.Has(motion.ButtonMove) {
				continue
			}
			moving++
			// A reversal is a marked turn one way straight after one the other way.
			turn := int(int8(in.Heading - heading))
			if turn*turning < -16 {
				reversals++
			}
			heading, turning = in.Heading, turn
		}
		if moving*100 < steps*80 || reversals*second > steps {
			t.Errorf("skill %d: moving in %d of %d steps, with %d reversals", skill, moving, steps, reversals)
		}
	}
}

func TestABotCarriesOnIntoASmallerArenaWithNoCountdown(t *testing.T) {
	rules := game.DefaultRules()
	w := seat(6, rules, make([]bot.Skill, 32)...)
	w.play(3 * second)
	commands := []game.Command{game.End{}}
	for id := 5; id <= 32; id++ {
		commands = append(commands, game.Leave{ID: id})
	}
	w.think()
	w.Advance(w.moves, append(commands, game.Start{Rules: rules}))
	w.play(5 * second)
	for _, l := range w.Lanterns {
		if l.Carried+l.Banked == 0 {
			t.Errorf("lantern %d has gathered nothing", l.ID)
		}
	}
}
