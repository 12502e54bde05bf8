package script

// These tests place lanterns by hand, and check each built-in mode's own rules.

import (
	"slices"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// A scene is a round of a mode whose players do only what the test makes them do.
type scene struct {
	*testRoom
	buttons map[int]motion.Buttons
}

func newScene(t *testing.T, id string, players int) scene {
	s := scene{newTestRoom(t, libraryOf(t), 1, players), map[int]motion.Buttons{}}
	s.again(id)
	s.wait(1.5)
	return s
}

func (s scene) wait(seconds float64) {
	for range int(seconds * second / stepsPerTick) {
		for range stepsPerTick {
			var moves []game.Move
			for _, l := range s.world.Lanterns {
				moves = append(moves, game.Move{ID: l.ID, Input: motion.Input{Buttons: s.buttons[l.ID]}})
			}
			events := s.world.Advance(moves, s.commands)
			for i := range events {
				s.runner.Tell(&events[i])
			}
			s.commands = nil
		}
		s.runner.Consult(s.world, s.people)
		if out := s.runner.Output(); out != nil {
			s.commands, s.failures = slices.Clone(out.Effects), append(s.failures, out.Failures...)
		}
	}
}

func (s scene) put(l *game.Lantern, at game.Point) {
	s.commands = append(s.commands, game.Teleport{ID: l.ID, At: at})
	s.wait(0.25)
}

func (s scene) expect(what string, holds bool) {
	s.t.Helper()
	if !holds || len(s.failures) > 0 {
		s.t.Fatalf("at step %d it is not so that %s; failures: %+v", s.world.Elapsed, what, s.failures)
	}
}

func TestAFlameIsCapturedOnlyWhileOnesOwnIsAtHome(t *testing.T) {
	s := newScene(t, "capture-the-flame", 2)
	w := s.world
	two, one := w.Lanterns[0], w.Lanterns[1]
	stealBoth := func() {
		s.put(one, w.Arena.Base(2))
		s.put(two, w.Arena.Base(1))
		s.put(one, w.Arena.Base(1))
	}
	stealBoth()
	s.expect("both carry, cannot dim, and have not scored", w.ThingOf(one) != nil && !w.MayDim(one) && !w.MayDim(two) && w.Points(one) == 0)
	s.put(two, w.Arena.Centre())
	s.wait(20)
	s.expect("a standoff sends both home", w.ThingOf(one) == nil && w.ThingOf(two) == nil && w.MayDim(one) && w.MayDim(two))

	stealBoth()
	s.put(two, w.Arena.Centre())
	s.commands = append(s.commands, game.PutOut{ID: two.ID})
	s.wait(0.25)
	s.put(one, w.Arena.Centre())
	s.expect("a touch saves one's own", w.Thing("flame 1").At == w.Arena.Base(1) && w.Column(one, 1) == 1)
	s.put(one, w.Arena.Base(1))
	s.expect("it captures once", w.TeamPoints(1) == 1 && w.ThingOf(one) == nil && w.MayDim(one))
	s.wait(3)
	s.expect("the snuffed one is back at its base", two.Lit() && two.At.Within(w.Arena.Base(2), motion.Cell))
}

func TestTheNightDrainsWhoeverIsOutsideAndPlacesGoByWhoLasted(t *testing.T) {
	s := newScene(t, "last-light", 3)
	w := s.world
	first, second, third := w.Lanterns[1], w.Lanterns[2], w.Lanterns[0]
	s.put(third, game.Point{})
	for w.InRound() {
		middle := w.CircleOf(w.Zone("light"), 0).At
		s.put(first, middle)
		if !third.Role.Wisp {
			s.put(second, middle)
			s.expect("the light is safe", first.Flame == game.FullFlame && second.Flame == game.FullFlame)
		} else {
			s.put(second, game.Point{})
		}
	}
	s.expect("they are placed as they lasted", w.Won(first) && w.Place(second) == 2 && w.Place(third) == 3 && w.Contest.Verdict.Given)
}

func TestHidersScoreOnlyWhileOpenAndJoinTheSnufferWhoTouchesThem(t *testing.T) {
	s := newScene(t, "snuffers", 3)
	w := s.world
	players := slices.SortedFunc(slices.Values(w.Lanterns), func(a, b *game.Lantern) int { return a.Team - b.Team })
	open, dimmed, snuffer := players[0], players[1], players[2]
	s.buttons[dimmed.ID] = motion.ButtonDim
	home := open.At
	s.put(open, snuffer.At)
	s.expect("a frozen snuffer catches nobody", open.Team == 1 && snuffer.Team == 2)
	s.put(open, home)
	s.wait(5.25)
	s.expect("only open shutters score", w.Points(open) == 6 && w.Points(dimmed) == 0 && w.Points(snuffer) == 0)
	s.put(snuffer, dimmed.At)
	s.expect("a touch catches even one who is hidden", dimmed.Team == 2 && w.Points(snuffer) == 10)
	s.put(snuffer, open.At)
	s.expect("the next hunt's snuffer is the best of the others", open.Team == 2 && dimmed.Team == 1 && snuffer.Team == 1)
}
