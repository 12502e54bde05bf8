package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

func atScreen(id int) game.Command { return game.SetDisplay{ID: id, Display: game.SharedScreen} }

func TestTheLightOfAPlayerAtAScreenFindsBotsAndScreenPlayersForAllAndOtherPeopleNever(t *testing.T) {
	for display, found := range map[game.Display]bool{game.OwnDisplay: false, game.SharedScreen: true, game.NoDisplay: true} {
		s, hider, foe := hiding(t)
		s.step(game.SetDisplay{ID: 1, Display: display}, atScreen(2))
		want(t, "hidden beyond the light", hider.Hidden() && !s.Sees(foe, hider), true)
		put(foe, at(7, 6))
		s.step()
		want(t, "seen by the finder", s.Sees(foe, hider), found)
		want(t, "seen by everybody", !hider.Hidden(), found)

		s.Arena.Grid.Cells[6*s.Arena.Grid.Width+5] = 1
		s.step()
		want(t, "hidden behind a hedge", hider.Hidden(), true)
	}
}

func TestAFoeWithItsOwnDisplayFindsAPlayerAtAScreenInPrivate(t *testing.T) {
	s, hider, foe := hiding(t)
	put(foe, at(7, 6))
	s.step(atScreen(1))
	want(t, "hidden, seen by the finder, and warned", hider.Hidden() && s.Sees(foe, hider) && s.Found(hider), true)
}

func TestAScreenShowsNoHiddenTeammate(t *testing.T) {
	s, hider, mate := hiding(t, inTeams)
	put(mate, at(6, 6))
	s.step(game.SetTeam{ID: 2, Team: hider.Team}, atScreen(1), atScreen(2))
	want(t, "seen by the teammate", s.Sees(mate, hider), false)
	want(t, "seen by itself", s.Sees(hider, hider), true)
}

func TestAHiddenPlayerAtAScreenLeavesAFootprintOnEachBeatUnlessItStandsStill(t *testing.T) {
	s, hider, _ := hiding(t)
	s.inputs[1] = motion.Input{Buttons: motion.ButtonDim | motion.ButtonMove, Heading: south}
	s.run(motion.FootprintSteps)
	want(t, "footprints with a display of its own", s.count(game.SteppedInDark), 0)

	s.step(atScreen(1))
	footprint := s.until(game.SteppedInDark)
	want(t, "place", footprint.At, hider.At)
	want(t, "last seen, and still hidden", hider.SeenAt() == hider.At && hider.Hidden(), true)

	s.inputs[1] = dimming
	s.run(3 * motion.FootprintSteps)
	want(t, "footprints after it has stopped", s.count(game.SteppedInDark), 1)
	want(t, "moved on unseen", hider.At != hider.SeenAt(), true)
}

func TestAskingWhereYouAreShowsYouToAllForAMoment(t *testing.T) {
	s, hider, foe := hiding(t)
	s.step(game.Locate{ID: 1}, game.Locate{ID: 99})
	want(t, "answers", s.count(game.Located), 1)
	s.run(motion.LocateSteps - 1)
	want(t, "seen, with shutters closed", s.Sees(foe, hider) && hider.Dimmed(), true)
	s.step()
	want(t, "hidden again", hider.Hidden(), true)
}
