package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

func (s *stage) bring(weather game.Weather) {
	s.step(game.SetWeather{Weather: weather})
	s.until(game.WeatherChanged)
}

func TestWeatherIsRolledOnTheTwoSecondCycleAndAnnouncedAhead(t *testing.T) {
	s := live(t, 1, func(r *game.Rules) { r.Weather, r.RoundSteps = game.AmountWild, 600*second })
	seen := map[game.Weather]bool{}
	for range 20 {
		coming := game.Weather(s.until(game.WeatherAnnounced).Amount)
		want(t, "place in the cycle", s.Step%(2*second), 0)
		announced := s.Elapsed
		s.until(game.WeatherChanged)
		want(t, "weather and notice", [2]any{s.Sky.Now, s.Elapsed - announced}, [2]any{coming, 6 * second})
		seen[coming] = true
	}
	want(t, "kinds seen", len(seen), 4)
}

func TestTheHostTurnsWeatherOffOrUp(t *testing.T) {
	for amount, percent := range map[game.Amount][2]int{game.AmountOff: {0, 0}, game.AmountNormal: {20, 50}, game.AmountWild: {90, 100}} {
		s := live(t, 1, func(r *game.Rules) { r.Weather, r.RoundSteps = amount, 600*second })
		foul := 0
		for s.Phase == game.Play {
			s.step()
			if s.Sky.Now != game.Clear {
				foul++
			}
		}
		between(t, "percent of the round with weather", foul*100/s.Rules.RoundSteps, percent[0], percent[1])
	}
}

func TestOrderedWeatherComesEvenWhenWeatherIsOffAndPasses(t *testing.T) {
	s := bare(t, 1)
	s.bring(game.Fog)
	want(t, "weather", s.Sky.Now, game.Fog)
	s.until(game.WeatherChanged)
	want(t, "weather", s.Sky.Now, game.Clear)

	s.step(game.SetWeather{Weather: game.Rain}, game.SetWeather{Weather: game.Clear}, game.SetWeather{Weather: 99})
	s.run(10 * second)
	want(t, "weather after an order was called off", s.Sky.Now, game.Clear)
}

func TestWindPushesLanternsAndThrowsThroughAnAnnouncedPace(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	s.step(game.SetWeather{Weather: game.Wind})
	s.Sky.Wind = south
	s.run(s.Sky.ComingAt - s.Elapsed - motion.PaceNotice)
	predicted := l.Body
	s.run(motion.PaceNotice - 1)
	want(t, "place before the wind", l.At, at(4, 6))
	s.run(second)
	want(t, "drift in a second", l.At, at(4, 6).Along(south, 20*second))
	for step := s.Step - second - motion.PaceNotice + 2; step <= s.Step; step++ {
		predicted.Move(&s.Arena.Grid, step, motion.Input{})
	}
	want(t, "what a client would have predicted", predicted, l.Body)

	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: east})
	want(t, "a throw's drift", s.Throws[0].VY, 20)
}

func TestFogDrawsLightInAndSparksGrowThicker(t *testing.T) {
	s := live(t, 2)
	s.bring(game.Fog)
	want(t, "sparks", len(s.Field.Sparks), 90)

	for weather, scorches := range map[game.Weather]int{game.Clear: 1, game.Fog: 0} {
		s, l, m := fight(t, 1, game.Emperor)
		s.Sky.Now, s.Sky.Coming = weather, weather
		put(l, m.At.Along(east, 3*cell))
		s.step()
		want(t, "scorches at three cells", s.count(game.Scorched), scorches)
	}
}

func TestRainPutsOutBurningAndGroundsTheMoths(t *testing.T) {
	s := bare(t, 2)
	l, other := s.Lantern(1), s.Lantern(2)
	m := s.moth(game.Emperor, l.At)
	l.Statuses[game.Burning], m.Burning = 9, 9
	s.bring(game.Rain)
	want(t, "burning", l.Is(game.Burning) || m.Burning > 0, false)

	s.forget()
	put(other, at(5, 6))
	s.press(1, motion.Input{Buttons: motion.ButtonFlare})
	want(t, "burning after a flare", other.Is(game.Burning) || m.Burning > 0, false)
	s.run(second)
	landed := m.At
	s.run(6 * second)
	want(t, "the moth's place and bites", [2]any{m.At, s.count(game.Bitten)}, [2]any{landed, 0})
	between(t, "scorches", s.count(game.Scorched), 3, 9)
}

func TestAStormMarksTheLeadersSpotAndStrikesItOnTheNextPulse(t *testing.T) {
	s, leader, other := duel(t)
	s.bring(game.Storm)
	for len(s.Sky.Marks) == 0 {
		s.pulse()
	}
	mark := s.Sky.Marks[0]
	want(t, "the mark", mark, leader.At)
	want(t, "strikes so far", s.count(game.Struck), 0)

	put(leader, mark.Along(south, game.StrikeRadius+1))
	put(other, mark.Along(east, game.StrikeRadius))
	s.pulse()
	want(t, "where it struck", s.all(game.Struck)[0].At, mark)
	want(t, "flames", [2]int{leader.Flame, other.Flame}, [2]int{100, 65})
	want(t, "spilled", loose(s.World), 5)
	want(t, "the next mark", s.Sky.Marks[0], leader.At)
}
