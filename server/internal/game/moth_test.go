package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// reconsider runs to the moths' next change of mind.
func (s *stage) reconsider() { s.run(10*second - s.Step%(10*second)) }

func withMoths(amount game.Amount) func(*game.Rules) {
	return func(r *game.Rules) { r.Moths = amount }
}

// unattended returns a round with nests, in which nobody is there to fight.
func unattended(t *testing.T, amount game.Amount) *stage {
	s := live(t, 1, withMoths(amount))
	s.step(game.Leave{ID: 1})
	return s
}

func TestNestsWakeAfterAThirdOfTheRoundWithOneMothOfEachKind(t *testing.T) {
	s := unattended(t, game.AmountNormal)
	s.until(game.MothSpawned)
	between(t, "elapsed", s.Elapsed, 60*second, 65*second)
	want(t, "moths", len(s.Moths), 3)
	for i, m := range s.Moths {
		want(t, "look", s.Template(m).Look, game.Look(i))
		want(t, "place", m.At, s.Nests[i].At)
	}
}

func TestANestKeepsToItsCap(t *testing.T) {
	for amount, moths := range map[game.Amount]int{game.AmountOff: 0, game.AmountNormal: 4, game.AmountWild: 8} {
		s := unattended(t, amount)
		s.run(s.Left() - 1)
		want(t, "moths released", s.count(game.MothSpawned), moths)
	}
}

func TestANestWaitsOutItsDelayOnTheFiveSecondCycleAndNeverUsesAnIDTwice(t *testing.T) {
	s := unattended(t, game.AmountNormal)
	s.Nests = s.Nests[:1]
	s.Nests[0].Respawn = 11 * second
	ids, last := map[int]bool{}, 0
	for range 6 {
		ids[s.until(game.MothSpawned).Whom] = true
		want(t, "place in the cycle", s.Step%(5*second), 0)
		if last != 0 {
			want(t, "steps since the last", s.Step-last, 15*second)
		}
		last, s.Moths[0].Health = s.Step, 0
	}
	want(t, "ids", len(ids), 6)
}

func TestANewTemplateNeedsNoNewRule(t *testing.T) {
	s := live(t, 1)
	s.Templates = []game.Template{{Name: "Hawk", Health: 500, Speed: 200, Ring: 3 * cell, Bite: 33, Brood: 1, Full: 1000}}
	rules := s.Rules
	rules.Moths = game.AmountNormal
	s.step(game.End{}, game.Start{Rules: rules})
	s.Lantern(1).Carried = 1
	s.until(game.Bitten)
	want(t, "flame", s.Lantern(1).Flame, 67)
}

func TestWithNobodyAboutAMothRestsAndPatrolsByTurnsOfTenSeconds(t *testing.T) {
	s := bare(t, 0)
	m := s.moth(game.Flutter, at(12, 8))
	s.run(10*second - s.Step - 1)
	want(t, "state and place", [2]any{m.State, m.At}, [2]any{game.Idle, at(12, 8)})
	s.run(second)
	want(t, "state", m.State, game.Patrol)
	want(t, "has moved", m.At != at(12, 8), true)
	s.reconsider()
	want(t, "state", m.State, game.Idle)
}

func TestAMothChasesTheBrightestLanternOverHedgesAndLocksOn(t *testing.T) {
	s := bare(t, 3)
	s.Lantern(1).Carried, s.Lantern(2).Carried, s.Lantern(3).Carried = 30, 10, 5
	m := s.moth(game.Flutter, at(15, 6))
	for row := range s.Arena.Grid.Height {
		s.Arena.Grid.Cells[row*s.Arena.Grid.Width+12] = 1
	}
	s.reconsider()
	want(t, "state, target and encounters", [3]any{m.State, m.Target, len(s.Encounters)}, [3]any{game.Chase, 1, 0})
	want(t, "bitten first", s.until(game.Bitten).Whom, 1)
}

func TestAMothThatIsHurtOrFullFleesToItsNest(t *testing.T) {
	for _, spoil := range []func(*game.Moth){func(m *game.Moth) { m.Health = 9 }, func(m *game.Moth) { m.Eaten = 12 }} {
		s := bare(t, 1)
		s.Lantern(1).Carried = 30
		m := s.moth(game.Flutter, at(12, 6))
		spoil(m)
		s.reconsider()
		want(t, "state", m.State, game.Flee)
		s.reconsider()
		want(t, "resting at its nest", m.State == game.Idle && m.At.Within(s.Nests[0].At, cell/4), true)
	}
}

func TestAThrownSparkProvokesAMothOrBringsItDownUntilThePulse(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	l.Carried = 2
	m := s.moth(game.Flutter, at(9, 6))
	m.Health = 10
	for _, health := range []int{5, 0} {
		s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: l.At.Toward(m.At)})
		s.run(motion.ThrowCooldown)
		want(t, "health and target", [2]int{m.Health, m.Target}, [2]int{health, 1})
	}
	want(t, "grounded, and not yet dead", s.Grounded(m) && len(s.Moths) == 1, true)
	s.pulse()
	want(t, "moths killed and bites", [2]int{l.Moths, s.count(game.Bitten)}, [2]int{1, 0})
}

func TestLootIsDrawnByWeight(t *testing.T) {
	s, _, m := fight(t, 1, game.Flutter)
	m.Health = 1
	s.Template(m).Rolls = 4000
	s.Template(m).Loot = []game.Loot{{Weight: 0, Sparks: 9000}, {Weight: 1, Sparks: 1}, {Weight: 3, Charm: game.Mend}}
	s.step()
	between(t, "draws of one in four", s.all(game.Looted)[0].Amount, 900, 1100)
	charms := 0
	for _, spark := range s.Field.Sparks {
		if spark.Charm == game.Mend {
			charms++
		}
	}
	want(t, "charms, which have a cap", charms, 16)
}

func (s *stage) give(id int, charm game.Charm) {
	s.lay(game.Spark{At: s.Lantern(id).At, Charm: charm})
	s.step()
}

func TestAMendCharmHealsOverFourPulses(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	l.Flame = 10
	s.give(1, game.Mend)
	s.run(12 * second)
	want(t, "flame and carried", [2]int{l.Flame, l.Carried}, [2]int{70, 0})
}

func TestAShieldCharmAbsorbsThrowsFlaresBitesAndLightning(t *testing.T) {
	s, thrower, target := duel(t)
	s.give(2, game.Shield)
	put(thrower, at(5, 6))
	s.press(1, motion.Input{Buttons: motion.ButtonFlare})
	s.throwAt(2)
	put(thrower, at(20, 6))
	s.moth(game.Emperor, target.At)
	s.Sky.Marks = []game.Point{target.At}
	s.pulse()
	want(t, "flame, carried with the spark that it stopped, and place", [3]any{target.Flame, target.Carried, target.At}, [3]any{100, 21, at(7, 6)})
	want(t, "burning", target.Is(game.Burning), false)
}

func TestAMagnetGathersFromFurtherAway(t *testing.T) {
	s := bare(t, 1)
	s.lay(game.Spark{At: s.Lantern(1).At.Along(west, motion.MagnetReach), Value: 1})
	s.give(1, game.Magnet)
	want(t, "carried before", s.Lantern(1).Carried, 0)
	s.step()
	want(t, "carried", s.Lantern(1).Carried, 1)
}

func TestEmberThrowsBurnAndFrostThrowsChillAndTheLaterCharmWins(t *testing.T) {
	for _, charms := range [][2]game.Charm{{game.Frost, game.Ember}, {game.Ember, game.Frost}} {
		s, _, target := duel(t)
		s.give(1, charms[0])
		s.give(1, charms[1])
		s.throwAt(2)
		want(t, "burning", target.Is(game.Burning), charms[1] == game.Ember)
		want(t, "chilled", target.Is(game.Chilled), charms[1] == game.Frost)
	}
}
