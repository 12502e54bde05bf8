package game_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// catchUp runs a step in which a late lantern gets all that it is owed of one input.
func (s *stage) catchUp(id int, in motion.Input) {
	moves := slices.Repeat([]game.Move{{ID: id, Input: in}}, s.Step+1-s.Lantern(id).Applied)
	for _, l := range s.Lanterns {
		if l.ID != id {
			moves = append(moves, game.Move{ID: l.ID})
		}
	}
	s.events = append(s.events, s.Advance(moves, nil)...)
	s.late[id] = false
}

func TestLateInputMovesNobodyTwice(t *testing.T) {
	s := bare(t, 2)
	late, punctual := s.Lantern(1), s.Lantern(2)
	put(punctual, late.At)
	s.inputs[1], s.inputs[2] = walking(east), walking(east)
	s.run(5)
	confirmed := late.Body
	s.late[1] = true
	s.run(game.MaxExtrapolation)
	want(t, "the shadow", late.At, punctual.At)
	want(t, "the confirmed state", late.Body, confirmed)

	shadow := late.At
	s.run(10)
	want(t, "the shadow, after 250 ms", late.At, shadow)
	s.Advance(append(slices.Repeat([]game.Move{{ID: 1, Input: walking(east)}}, 26), game.Move{ID: 2, Input: walking(east)}), nil)
	want(t, "the body after catching up", late.Body, punctual.Body)
}

func TestAShadowRepeatsNoThrowDashOrFlare(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	s.press(1, motion.Input{Buttons: motion.ButtonThrow | motion.ButtonDash | motion.ButtonFlare})
	s.late[1] = true
	s.run(10 * second)
	want(t, "throws and flares", [2]int{s.LastThrow, s.count(game.Flared)}, [2]int{1, 1})
	want(t, "gone further than one dash", l.At.Within(at(4, 6), 4*cell), true)
}

func TestMoreInputsThanStepsAreNoFaster(t *testing.T) {
	s := bare(t, 2)
	put(s.Lantern(2), s.Lantern(1).At)
	flood := slices.Repeat([]game.Move{{ID: 1, Input: walking(east)}}, 20)
	for range second {
		s.Advance(append(flood, game.Move{ID: 2, Input: walking(east)}, game.Move{ID: 9}), nil)
	}
	want(t, "place", s.Lantern(1).At, s.Lantern(2).At)
}

func TestLateInputUndoesNoPickup(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	s.inputs[1] = walking(east)
	s.run(second / 2)
	s.lay(game.Spark{At: l.At.Along(east, cell*3/2), Value: 1})
	s.late[1] = true
	s.run(game.MaxExtrapolation)
	s.catchUp(1, walking(west))
	want(t, "carried, though it never went there", l.Carried, 1)
	want(t, "pickups", s.count(game.SparkTaken), 1)
}

func TestLateInputUndoesNoHit(t *testing.T) {
	s, _, target := duel(t)
	s.late[2] = true
	s.throwAt(2)
	s.catchUp(2, walking(south))
	want(t, "flame and carried, though it had stepped aside", [2]int{target.Flame, target.Carried}, [2]int{80, 15})
}

func TestAThrowIsJudgedAgainstWhereItsThrowerSawTheTarget(t *testing.T) {
	// The target leaves the line of the throw some steps before a point-blank throw is made.
	for _, c := range []struct {
		released              bool
		left, lag, late, hits int
	}{
		{left: 8, lag: 0, hits: 0},
		{left: 8, lag: 10, hits: 1},
		{left: 8, lag: 4, late: 6, hits: 1},
		{left: game.MaxRewind - 2, lag: 100, hits: 1},
		{left: game.MaxRewind + 1, lag: 100, hits: 0},
		{released: true, left: game.ShortRewind - 2, lag: 100, hits: 1},
		{released: true, left: game.ShortRewind + 1, lag: 100, hits: 0},
	} {
		s, thrower, target := duel(t)
		if c.released {
			thrower.LongTrail, target.LongTrail = false, false
		}
		put(target, thrower.At.Along(east, motion.ThrowReach))
		s.run(second)
		target.Body.Y += 3 * cell
		s.run(c.left - c.late)
		s.late[1] = true
		s.run(c.late)
		s.late[1] = false
		s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: east, Lag: c.lag})
		s.land()
		if s.count(game.Hit) != c.hits {
			t.Errorf("%+v: got %d hits", c, s.count(game.Hit))
		}
	}
}

func TestAFlareWithNoLagIsJudgedAgainstThePresent(t *testing.T) {
	s, flarer, target := duel(t)
	put(target, flarer.At.Along(east, cell))
	s.run(second)
	target.Body.Y += 2 * motion.FlareRadius
	s.run(2)
	s.press(1, motion.Input{Buttons: motion.ButtonFlare})
	want(t, "flares and pushes", [2]int{s.count(game.Flared), s.count(game.Pushed)}, [2]int{1, 0})
}
