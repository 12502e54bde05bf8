package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

func TestARoundGoesFromLobbyThroughCountdownAndPlayToResultsAndARematch(t *testing.T) {
	rules := game.DefaultRules()
	s := &stage{World: game.New(1, 0, rules), t: t, inputs: map[int]motion.Input{1: walking(east)}}
	s.step(game.Join{ID: 1}, game.Join{ID: 2})
	l := s.Lantern(1)
	stood := l.At
	s.run(second)
	want(t, "phase", s.Phase, game.Lobby)
	want(t, "place in the lobby", l.At, stood)

	s.step(game.Start{Rules: rules, Countdown: game.CountdownSteps})
	stood = l.At
	s.run(3*second - 2)
	want(t, "phase", s.Phase, game.Countdown)
	s.step()
	want(t, "place after the countdown", l.At, stood)
	s.step()
	want(t, "speed in the first step of play", l.Body.VX > 0, true)

	began := s.Step
	s.step(game.Start{Rules: rules})
	s.until(game.RoundEnded)
	want(t, "steps of play, despite a second start", s.Step-began+1, 180*second)
	want(t, "phase", s.Phase, game.Results)

	l.Banked, l.Carried, l.Flame = 9, 9, 9
	s.step(game.Start{Rules: rules, Countdown: game.CountdownSteps})
	want(t, "round, score, XP and flame", [4]int{s.Round, l.Score(), l.XP, l.Flame}, [4]int{2, 0, 0, game.FullFlame})
}

func TestScoreIsBankedPlusHalfOfCarriedAndEqualScoresShareAPlace(t *testing.T) {
	s := bare(t, 3)
	s.Lantern(2).Banked = 10
	s.step()
	s.Lantern(1).Banked, s.Lantern(1).Carried, s.Lantern(3).Carried = 5, 11, 19
	s.step()
	for id, result := range map[int][2]int{1: {10, 1}, 2: {10, 1}, 3: {9, 3}} {
		want(t, "score and place", [2]int{s.Lantern(id).Score(), s.Place(s.Lantern(id))}, result)
	}
	want(t, "the leader, who was there first", s.Leader, 2)
}

func TestNothingCountsAfterTheRound(t *testing.T) {
	s, thrower, target := duel(t)
	s.step(game.End{})
	s.Beacons[0].At = thrower.At
	s.lay(game.Spark{At: thrower.At, Value: 1})
	s.throwAt(2)
	s.run(3 * second)
	want(t, "scores and flame", [3]int{thrower.Score(), target.Score(), target.Flame}, [3]int{105, 10, 100})
	want(t, "pushes", s.count(game.Pushed), 1)
}

func TestALateJoinerPlaysAtOnceShieldedAndBringsSparks(t *testing.T) {
	s := live(t, 6)
	s.run(10 * second)
	s.step(game.Join{ID: 7}, game.Join{ID: 7})
	s.press(7, walking(east))
	l := s.Lantern(7)
	want(t, "moving and shielded", l.Body.VX > 0 && l.Protected(), true)
	want(t, "lanterns and sparks", [2]int{len(s.Lanterns), len(s.Field.Sparks)}, [2]int{7, 70})
}

func TestALeaverLeavesItsSparksBehind(t *testing.T) {
	s, _, _ := duel(t)
	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: south})
	s.step(game.Leave{ID: 1})
	want(t, "lying, with the one that was in the air", loose(s.World), 10)
	want(t, "leader", s.Leader, 2)
}

func TestAPauseStopsEverythingAndEndsWithACountdown(t *testing.T) {
	s, thrower, target := duel(t)
	s.inputs[2] = walking(east)
	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: south})
	target.Statuses[game.Burning] = 3
	moth := s.moth(game.Flutter, at(16, 3))
	s.step()
	state := func() [5]any { return [5]any{s.Elapsed, target.At, target.Flame, s.Throws[0], moth.At} }
	before := state()

	s.inputs[1] = motion.Input{Buttons: motion.ButtonThrow | motion.ButtonFlare}
	s.step(game.Pause{})
	s.run(10 * second)
	s.step(game.Resume{})
	s.run(3*second - 1)
	want(t, "the world after the countdown", state(), before)
	want(t, "carried, and the wait for a flare", [2]int{thrower.Carried, thrower.FlareWait}, [2]int{9, 0})
	s.step()
	want(t, "moving again", target.Body.VX > 0 && s.Elapsed == before[0].(int)+1, true)
}

func TestAPauseDoesNotShortenBeingSnuffed(t *testing.T) {
	s, _, target := duel(t)
	target.Flame = 1
	s.throwAt(2)
	snuffed := s.Elapsed
	s.step(game.Pause{})
	s.run(5 * second)
	s.step(game.Resume{})
	s.until(game.Returned)
	want(t, "steps of play spent out", s.Elapsed-snuffed, 3*second)
	want(t, "first step of its own", target.Body.HeldUntil, s.Step+1)
}

func TestATeamHasOneBankWhichKeepsWhatALeaverBrought(t *testing.T) {
	s := bare(t, 4, inTeams)
	for id, carried := range map[int]int{1: 10, 2: 14, 3: 6} {
		s.Lantern(id).Carried = carried
		put(s.Lantern(id), s.Beacons[0].At)
	}
	s.Lantern(4).Carried = 3
	s.run(2 * second)
	s.step(game.Leave{ID: 1})
	want(t, "scores", [2]int{s.TeamScore(1), s.TeamScore(2)}, [2]int{15, 16})
	want(t, "places", [3]int{s.Place(s.Lantern(2)), s.Place(s.Lantern(3)), s.Place(s.Lantern(4))}, [3]int{2, 1, 2})
}

func TestTheResultGivesXPForScoreTimePlayedAndRivalsBeaten(t *testing.T) {
	s := bare(t, 4)
	s.Elapsed = s.Rules.RoundSteps / 2
	s.step(game.Join{ID: 5})
	for id, banked := range map[int]int{1: 300, 2: 100, 3: 100, 5: 200} {
		s.Lantern(id).Banked = banked
	}
	s.Elapsed = s.Rules.RoundSteps - 1
	s.step()
	for id, xp := range map[int]int{1: 30 + 20 + 40, 2: 10 + 20 + 10, 3: 10 + 20 + 10, 4: 0, 5: 20 + (20+30)/2} {
		want(t, "XP", s.Lantern(id).XP, xp)
	}
	last := s.events[len(s.events)-2:]
	want(t, "the last report", last[0].Totals, game.Totals{Banked: 200, XP: 45})
	want(t, "the event after it", last[1].Kind, game.RoundEnded)
}

func TestEndingARoundAtOnceEarnsNoXP(t *testing.T) {
	s := bare(t, 2)
	s.Lantern(1).Carried = 4
	s.step(game.End{})
	want(t, "XP", s.Lantern(1).XP, 0)
}
