package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

var dimming = motion.Input{Buttons: motion.ButtonDim}

func withoutLight(r *game.Rules) { r.Light = false }

// hiding returns a stage on which lantern 1 has just hidden, five cells to the west of lantern 2.
func hiding(t *testing.T, changes ...func(*game.Rules)) (s *stage, hider, foe *game.Lantern) {
	s = bare(t, 2, changes...)
	hider, foe = s.Lantern(1), s.Lantern(2)
	put(foe, at(9, 6))
	s.inputs[1] = dimming
	s.run(motion.HideSteps)
	return s, hider, foe
}

func TestADimmedLanternIsHiddenAfterAMomentAndShowsAsSoonAsItOpens(t *testing.T) {
	s := bare(t, 2)
	hider, foe := s.Lantern(1), s.Lantern(2)
	put(foe, at(9, 6))
	s.inputs[1] = dimming
	s.run(motion.HideSteps - 1)
	want(t, "seen just before", s.Sees(foe, hider), true)
	want(t, "light", s.Light(hider), cell*3/2)
	s.step()
	want(t, "seen after", s.Sees(foe, hider), false)
	want(t, "sees itself and the foe", s.Sees(hider, hider) && s.Sees(hider, foe), true)

	s.inputs[1] = motion.Input{Buttons: motion.ButtonDim | motion.ButtonMove, Heading: south}
	s.run(second / 2)
	want(t, "last seen", hider.SeenAt(), at(4, 6))
	s.press(1, motion.Input{})
	want(t, "seen once open", s.Sees(foe, hider) && hider.SeenAt() == hider.At, true)
}

func TestTeammatesSeeAHiddenLantern(t *testing.T) {
	s, hider, other := hiding(t, inTeams)
	s.step(game.SetTeam{ID: 2, Team: hider.Team})
	want(t, "hidden, yet seen", hider.Hidden() && s.Sees(other, hider), true)
}

func TestAFoeFindsALanternInItsLightUnlessAHedgeIsBetween(t *testing.T) {
	s, hider, foe := hiding(t)
	put(foe, at(7, 6))
	want(t, "found at three cells", s.Sees(foe, hider) && s.Found(hider), true)
	s.Arena.Grid.Cells[6*s.Arena.Grid.Width+5] = 1
	want(t, "found behind a hedge", s.Sees(foe, hider) || s.Found(hider), false)
	s.Arena.Grid.Cells[6*s.Arena.Grid.Width+5] = 0
	s.inputs[2] = dimming
	s.step()
	want(t, "found by a dimmed foe", s.Sees(foe, hider), false)
}

func TestNobodyHidesInABeaconsRingAndTheDimmedNeitherBankNorGather(t *testing.T) {
	s, hider, _ := hiding(t)
	put(hider, s.Beacons[0].At)
	hider.Carried = 10
	s.lay(game.Spark{At: hider.At, Value: 1})
	s.run(second)
	want(t, "hidden", hider.Hidden(), false)
	want(t, "carried", hider.Carried, 10)
	s.inputs[1] = motion.Input{}
	s.run(second)
	want(t, "banked once open", hider.Banked, 11)
}

func TestALoadOrTheLeadGlimmersOnEachPulse(t *testing.T) {
	for _, c := range []struct{ carried, foeBanked, glimmers int }{{14, 100, 0}, {15, 100, 2}, {2, 0, 2}} {
		s, hider, foe := hiding(t)
		hider.Carried, foe.Banked = c.carried, c.foeBanked
		s.pulse()
		s.pulse()
		want(t, "glimmers", s.count(game.Glimmered), c.glimmers)
		want(t, "seen on the pulse", s.Sees(foe, hider), c.glimmers > 0)
		s.run(motion.GlimmerSteps + 1)
		want(t, "hidden again", hider.Hidden(), true)
	}
}

func TestWhatGivesALanternAwayHoldsItsShuttersOpen(t *testing.T) {
	own := func(b motion.Buttons) func(*stage) {
		return func(s *stage) { s.press(1, motion.Input{Buttons: motion.ButtonDim | b, Aim: south}) }
	}
	for name, act := range map[string]func(*stage){
		"throw": own(motion.ButtonThrow), "dash": own(motion.ButtonDash), "flare": own(motion.ButtonFlare),
		"puffed": func(s *stage) {
			s.press(2, motion.Input{Buttons: motion.ButtonThrow, Aim: west})
			s.until(game.Pushed)
		},
		"hit": func(s *stage) {
			s.Lantern(2).Carried = 1
			s.press(2, motion.Input{Buttons: motion.ButtonThrow, Aim: west})
			s.until(game.Hit)
		},
		"flared at": func(s *stage) {
			put(s.Lantern(2), at(6, 6))
			s.press(2, motion.Input{Buttons: motion.ButtonFlare})
		},
	} {
		s, hider, _ := hiding(t)
		act(s)
		want(t, name+": hidden", hider.Hidden(), false)
		s.run(motion.GivenAwaySteps - 1)
		want(t, name+": dimmed too early", hider.Dimmed(), false)
		s.step()
		want(t, name+": dimmed again", hider.Dimmed(), true)
	}
}

func TestAThrowFromHidingSpillsHalf(t *testing.T) {
	for _, c := range []struct{ column, dark, spill, ambushes int }{{9, motion.HideSteps, 10, 1}, {7, motion.HideSteps, 10, 1}, {9, 1, 5, 0}} {
		s := bare(t, 2)
		hider, foe := s.Lantern(1), s.Lantern(2)
		s.inputs[1] = dimming
		s.run(c.dark)
		put(foe, at(c.column, 6))
		hider.Carried, hider.Banked, foe.Carried = 1, 100, 20
		s.throwAt(2)
		want(t, "spill", s.all(game.Hit)[0].Amount, c.spill)
		want(t, "ambushes", s.count(game.Ambushed), c.ambushes)
	}
}

func TestMothsLoseAHiddenLantern(t *testing.T) {
	s := bare(t, 1)
	s.step(game.SpawnMoth{At: at(12, 6), Template: s.Templates[0].Name, Target: 1})
	moth := s.Moths[0]
	want(t, "target", moth.Target, 1)
	s.inputs[1] = dimming
	s.run(motion.HideSteps)
	want(t, "target once hidden", moth.Target, 0)
	moth.At = s.Lantern(1).At
	s.step()
	want(t, "target when on top of it", moth.Target, 0)
}

func TestAPauseKeepsALanternHiddenAndTheEndShowsIt(t *testing.T) {
	s, hider, _ := hiding(t)
	s.step(game.Pause{})
	s.inputs[1] = motion.Input{}
	s.run(second)
	want(t, "hidden in the pause", hider.Hidden(), true)
	s.inputs[1] = dimming
	s.step(game.End{})
	s.run(second)
	want(t, "cover in the results", hider.Cover, game.Cover{})
}

func TestGreedPaysAQuarterFromTwentyAndAHalfFromForty(t *testing.T) {
	for load, bonus := range map[int]int{19: 0, 20: 5, 39: 9, 40: 20, 100: 50} {
		s := bare(t, 1, inTeams)
		l := s.Lantern(1)
		put(l, s.Beacons[0].At)
		l.Carried = load
		step := s.Greed(l)
		s.run(second / 2)
		want(t, "step of greed while it streams", s.Greed(l), step)
		s.until(game.Banked)
		want(t, "banked", l.Banked, load+bonus)
		want(t, "the team's bank", s.TeamBanks[l.Team], load+bonus)
		want(t, "bonus events", s.count(game.BonusPaid), min(bonus, 1))
	}
}

func TestWithoutLightTheDimButtonDoesNothingAndGreedDoesNotPay(t *testing.T) {
	s, l, _ := hiding(t, withoutLight)
	s.throwAt(2)
	want(t, "cover", l.Cover, game.Cover{})
	put(l, s.Beacons[0].At)
	l.Carried = 40
	want(t, "step of greed", s.Greed(l), 0)
	s.until(game.Banked)
	want(t, "banked", l.Banked, 40)
}
