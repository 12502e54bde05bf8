package main

import (
	"fmt"
	"slices"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
)

var skillNames = [...]string{bot.Easy: "easy", bot.Normal: "normal", bot.Hard: "hard"}

// openings are measured with easy bots, which are the slowest to gather and to throw.
func (s *study) openings() []line {
	var pickups, thefts []line
	for _, players := range []int{2, 6, 20, 32} {
		var pickup, theft []int
		for _, r := range s.play(match{players: equals(players, bot.Easy), stopAfter: 30 * second}, s.rounds/2) {
			theft = append(theft, r.firstTheft)
			for _, seat := range r.seats {
				pickup = append(pickup, seat.firstPickup)
			}
		}
		pickups = append(pickups, within(fmt.Sprintf("A player's first pickup, median, %d players", players), median(pickup), 2))
		thefts = append(thefts, within(fmt.Sprintf("A round's first theft, median, %d players", players), median(theft), 20))
	}
	return append(pickups, thefts...)
}

func (s *study) skills() []line {
	var lines []line
	for _, duel := range []struct {
		better, worse bot.Skill
		least         float64
	}{{bot.Hard, bot.Easy, 80}, {bot.Normal, bot.Easy, 60}, {bot.Hard, bot.Normal, 60}} {
		won := s.firstBeatsSecond([]player{{duel.better, bot.AllRound}, {duel.worse, bot.AllRound}})
		measure := fmt.Sprintf("Duels that %s wins against %s", skillNames[duel.better], skillNames[duel.worse])
		lines = append(lines, line{measure, fmt.Sprintf("%.0f%% or more", duel.least), percent(won), won >= duel.least})
	}
	return lines
}

// A specialist is a hard bot that plays only part of the game.
type specialist struct {
	does   string
	habits bot.Habits
}

func (s *study) specialists() []line {
	return s.beatsEach(
		specialist{"only gathers", bot.AllRound &^ bot.Robs},
		specialist{"hoards until the end", bot.AllRound &^ bot.Banks},
		specialist{"camps the beacon", bot.AllRound&^bot.Gathers | bot.Camps},
	)
}

// beatsEach sets hard bots that play all of the game against each specialist, in a duel and in a crowd.
func (s *study) beatsEach(specialists ...specialist) []line {
	var lines []line
	for _, specialist := range specialists {
		for _, size := range []int{2, 6} {
			players := equals(size, bot.Hard)
			players[1].habits = specialist.habits
			won := s.firstBeatsSecond(players)
			measure := fmt.Sprintf("An all-round bot beats one that %s, %d players", specialist.does, size)
			lines = append(lines, line{measure, "over 50%", percent(won), won > 50})
		}
	}
	return lines
}

func (s *study) firstBeatsSecond(players []player) float64 {
	return share(s.play(match{players: players}, s.rounds), func(r record) bool { return r.seats[0].score > r.seats[1].score })
}

func (s *study) comebacks() []line {
	var lines []line
	for skill, name := range skillNames {
		held := share(s.play(match{players: equals(6, bot.Skill(skill))}, s.rounds), func(r record) bool {
			return slices.ContainsFunc(r.seats, func(s seat) bool { return s.halfTimePlace == 1 && s.place == 1 })
		})
		lines = append(lines, line{"The leader at half time wins, six " + name + " bots", "30% to 65%", percent(held), held >= 30 && held <= 65})
	}
	return lines
}

// harassment sets the best harasser on each skill. A full load is the least that counts as having banked.
func (s *study) harassment() []line {
	var lines []line
	for skill, name := range skillNames {
		var banked []int
		for _, r := range s.play(match{players: []player{{bot.Skill(skill), bot.AllRound}, {bot.Hard, bot.Harasses}}}, s.rounds) {
			banked = append(banked, r.seats[0].banked)
		}
		lines = append(lines, line{
			"Sparks banked in the worst round, " + name + " bot harassed by a hard one",
			fmt.Sprintf("%d or more", game.FullLoad),
			fmt.Sprintf("%d (median %d)", slices.Min(banked), median(banked)),
			slices.Min(banked) >= game.FullLoad,
		})
	}
	return lines
}

// stuck comes last, since it is measured over every round so far, and over these of large rooms.
func (s *study) stuck() []line {
	for _, players := range []int{20, 32} {
		m := match{}
		for i := range players {
			m.players = append(m.players, player{bot.Skill(i % len(skillNames)), bot.AllRound})
		}
		s.play(m, s.rounds/10)
	}
	return []line{{"The longest that any bot stays within a cell of one spot", "under 3 s", seconds(s.longestStill), s.longestStill < 3*second}}
}

func within(measure string, steps, limit int) line {
	return line{measure, fmt.Sprintf("%d s or less", limit), seconds(steps), steps <= limit*second}
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }

// share returns the percentage of rounds of which something is true.
func share[R any](records []R, is func(R) bool) float64 {
	count := 0
	for _, r := range records {
		if is(r) {
			count++
		}
	}
	return 100 * float64(count) / float64(len(records))
}

func seconds(steps int) string { return fmt.Sprintf("%.1f s", float64(steps)/second) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", share) }
