package main

import (
	"fmt"

	"glimwick/server/internal/game/bot"
)

// styles sets hard bots of the three styles against each other, in equal numbers.
func (s *study) styles() []line {
	styles := []struct {
		does   string
		habits bot.Habits
	}{{"bank early", bot.BanksEarly}, {"carry big loads", bot.CarriesBig}, {"ambush", bot.Ambushes}}
	var lines []line
	for _, size := range []int{3, 6} {
		players := equals(size, bot.Hard)
		for i := range players {
			players[i].habits |= styles[i%len(styles)].habits
		}
		wins, all := make([]float64, len(styles)), 0.0
		for _, r := range s.play(match{players: players}, s.rounds) {
			for i, seat := range r.seats {
				if seat.place == 1 {
					wins[i%len(styles)]++
					all++
				}
			}
		}
		for i, style := range styles {
			won := 100 * wins[i] / all
			measure := fmt.Sprintf("Wins of hard bots that %s, %d players", style.does, size)
			lines = append(lines, line{measure, "20% to 45%", percent(won), won >= 20 && won <= 45})
		}
	}
	return lines
}

// dimming sets a bot that chooses when to dim against one that does not choose.
func (s *study) dimming() []line {
	return s.beatsEach(
		specialist{"never dims", bot.AllRound &^ bot.Dims},
		specialist{"always dims", bot.AllRound | bot.Lurks},
	)
}
