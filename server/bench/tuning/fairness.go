package main

import (
	"fmt"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
)

// noticeable is how many times its share a group must win for players to feel it. Chance alone puts the
// luckiest of eight groups at about 1.1 over the default number of rounds.
const noticeable = 1.25

func (s *study) fairness() []line {
	free := s.play(match{players: equals(6, bot.Normal)}, 4*s.rounds)
	lines := []line{
		fair("starting point, of 8 compass sectors", free, func(r record, i int) int { return sector(r.seats[i].start, 8) }),
		fair("place in the order of joining, of 6", free, func(_ record, i int) int { return i }),
	}
	for _, m := range []match{{players: equals(6, bot.Normal), teams: 2}, {players: equals(8, bot.Normal), teams: 4}} {
		records := s.play(m, 2*s.rounds)
		lines = append(lines,
			fair(fmt.Sprintf("team, of %d", m.teams), records, func(r record, i int) int { return r.seats[i].team }),
			fair(fmt.Sprintf("side to start on, of 4, with %d teams", m.teams), records, teamSide),
		)
	}
	return lines
}

// fair sorts the seats of every round into groups, and compares each group's wins with its share of the seats.
func fair(what string, records []record, groupOf func(r record, seat int) int) line {
	seats, wins := map[int]float64{}, map[int]float64{}
	var allSeats, allWins float64
	for _, r := range records {
		for i, s := range r.seats {
			group := groupOf(r, i)
			seats[group]++
			allSeats++
			if s.place == 1 {
				wins[group]++
				allWins++
			}
		}
	}
	best := 0.0
	for group := range seats {
		best = max(best, wins[group]/allWins/(seats[group]/allSeats))
	}
	return line{"Wins over its share, best " + what, fmt.Sprintf("%.2f× or less", noticeable), fmt.Sprintf("%.2f×", best), best <= noticeable}
}

// teamSide returns the side of the arena on which the middle of a seat's team started.
func teamSide(r record, i int) int {
	var sum game.Point
	for _, s := range r.seats {
		if s.team == r.seats[i].team {
			sum.X, sum.Y = sum.X+s.start.X, sum.Y+s.start.Y
		}
	}
	return sector(sum, 4)
}

// sector numbers the compass sectors from east, after squeezing the 3:2 arena into a square.
func sector(p game.Point, sectors int) int {
	width := motion.Directions / sectors
	return (motion.Toward(p.X*2, p.Y*3) + width/2) / width % sectors
}
