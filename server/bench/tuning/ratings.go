package main

// This file shows what ratings do for Play: bots of a fixed level stand for people, and play an evening each.

import (
	"fmt"
	"slices"
	"sync"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/rating"
)

const (
	// eveningRounds is how many rounds one person plays, from their first.
	eveningRounds = 30
	playRoomSize  = 6
)

// An outing is one round of an evening: whether the person won it, and the level of its bots.
type outing struct {
	won   bool
	level bot.Level
}

// placesAmong plays one round of a person among bots, and returns every lantern's place, the person's first.
func placesAmong(person, bots bot.Level, seed uint64) (places []int) {
	w, brains := match{players: equals(playRoomSize, bot.Easy)}.start(seed)
	random := game.Random(^seed)
	for i := range brains {
		brains[i] = bot.NewAtLevel(bots, random.Next())
	}
	brains[0] = bot.NewAtLevel(person, random.Next())
	moves := make([]game.Move, len(brains))
	for w.Phase == game.Play {
		for i, b := range brains {
			moves[i] = game.Move{ID: i + 1, Input: b.Input(w, i+1)}
		}
		w.Advance(moves, nil)
	}
	for _, l := range w.Lanterns {
		places = append(places, w.Place(l))
	}
	return places
}

// evening plays a person's first rounds. levelFor chooses each round's bots from the rating so far.
func evening(person bot.Level, firstSeed uint64, levelFor func(rating.Rating) bot.Level) (outings []outing) {
	var r rating.Rating
	for round := range uint64(eveningRounds) {
		level := levelFor(r)
		places := placesAmong(person, level, firstSeed+round)
		sides := make([]rating.Side, len(places))
		for i, place := range places {
			sides[i] = rating.Side{Members: []rating.Rating{rating.Known(level.Strength())}, Place: place}
		}
		sides[0].Members[0] = r
		r = r.After(rating.Weigh(sides)[0])
		outings = append(outings, outing{places[0] == 1, level})
	}
	return outings
}

// evenings returns the percentage of rounds won and the bots' mean level, in the rounds from one on, over several people.
func (s *study) evenings(person bot.Level, from int, levelFor func(rating.Rating) bot.Level) (won, level int) {
	each := make([][]outing, max(s.rounds/eveningRounds, 1))
	var wg sync.WaitGroup
	for i := range each {
		wg.Go(func() { each[i] = evening(person, s.firstSeed+uint64(i*eveningRounds), levelFor)[from:] })
	}
	wg.Wait()
	s.played += len(each) * eveningRounds
	all := slices.Concat(each...)
	for _, o := range all {
		level += int(o.level)
		if o.won {
			won++
		}
	}
	return 100 * won / len(all), level / len(all)
}

func (s *study) ratings() (lines []line) {
	byRating := func(r rating.Rating) bot.Level { return bot.LevelFor(r.Cautious()) }
	alwaysEasy := func(rating.Rating) bot.Level { return bot.Easy.Level() }
	for _, person := range []struct {
		name  string
		level bot.Level
		from  int
	}{
		{"a newcomer (level 10), from the first round", 10, 0},
		{"a regular (level 50), after ten rounds", 50, 10},
		{"an expert (level 90), after ten rounds", 90, 10},
	} {
		won, level := s.evenings(person.level, person.from, byRating)
		unrated, _ := s.evenings(person.level, person.from, alwaysEasy)
		lines = append(lines, line{
			"Rounds of six in Play won by " + person.name, "15% to 45%",
			fmt.Sprintf("%d%% against level %d (%d%% against easy)", won, level, unrated), 15 <= won && won <= 45,
		})
	}
	return lines
}
