package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// duel returns a thrower and a target. The thrower leads, so that there is no bounty on the target.
func duel(t *testing.T, changes ...func(*game.Rules)) (s *stage, thrower, target *game.Lantern) {
	s = bare(t, 2, changes...)
	thrower, target = s.Lantern(1), s.Lantern(2)
	thrower.Carried, thrower.Banked, target.Carried = 10, 100, 20
	return s, thrower, target
}

func TestAThrowCostsASparkThatLandsToBeGathered(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	l.Carried = 3
	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: east})
	s.land()
	want(t, "carried", l.Carried, 2)
	want(t, "where it lies", s.Field.Sparks[0].At, l.At.Along(east, motion.ThrowSpeed*motion.ThrowSteps))
	s.inputs[1] = walking(east)
	s.run(2 * second)
	want(t, "carried after fetching it", l.Carried, 3)
}

func TestAHedgeStopsAThrow(t *testing.T) {
	s, _, target := duel(t)
	s.Arena.Grid.Cells[6*s.Arena.Grid.Width+6] = 1
	s.throwAt(2)
	want(t, "flame", target.Flame, game.FullFlame)
	between(t, "where it lies", s.Field.Sparks[0].At.X, 5*cell, 6*cell-motion.Radius)
}

func TestAHitKnocksBackTakesFlameAndSpillsAQuarterTowardsTheThrower(t *testing.T) {
	s, thrower, target := duel(t)
	stood := target.At
	s.throwAt(2)
	want(t, "hit", s.all(game.Hit)[0].Amount, 5)
	want(t, "carried", target.Carried, 15)
	want(t, "flame", target.Flame, 80)
	want(t, "stolen", thrower.Stolen, 5)
	want(t, "lying, with the thrown spark", loose(s.World), 6)
	for _, spark := range s.Field.Sparks {
		between(t, "where a spark fell", spark.At.X, thrower.At.X, stood.X)
	}
	s.run(second)
	between(t, "knock-back", target.At.X-stood.X, cell, 2*cell)
}

func TestASpillCannotBeGatheredUntilItHasLanded(t *testing.T) {
	s, thrower, _ := duel(t)
	s.throwAt(2)
	put(thrower, s.Field.Sparks[0].At)
	s.run(motion.SettleSteps - 1)
	want(t, "taken in the air", s.count(game.SparkTaken), 0)
	s.step()
	between(t, "taken on landing", s.count(game.SparkTaken), 1, 6)
}

func TestAHitGivesASecondOfImmunity(t *testing.T) {
	s, _, target := duel(t, func(r *game.Rules) { r.Knockback = 0 })
	s.throwAt(2)
	want(t, "steps of immunity", target.Immune, second)
	s.inputs[1] = motion.Input{Buttons: motion.ButtonThrow, Aim: east}
	s.run(second - 1)
	want(t, "hits within the second", s.count(game.Hit), 1)
	s.run(second / 2)
	want(t, "hits after it", s.count(game.Hit), 2)
}

func TestAnEmptyLanternsThrowIsFreeAndOnlyPushes(t *testing.T) {
	s, thrower, target := duel(t)
	thrower.Carried = 0
	stood := target.At
	s.throwAt(2)
	s.run(second)
	want(t, "carried, flame and sparks lying", [3]int{target.Carried, target.Flame, loose(s.World)}, [3]int{20, 100, 0})
	between(t, "push", target.At.X-stood.X, cell/2, cell)
}

func TestTheLeaderSpillsABountyButNoMoreThanItCarries(t *testing.T) {
	for carried, spilled := range map[int]int{20: 7, 2: 2} {
		s, _, target := duel(t)
		target.Banked, target.Carried = 200, carried
		s.throwAt(2)
		want(t, "leader", s.Leader, 2)
		want(t, "spilled", s.all(game.Hit)[0].Amount, spilled)
	}
}

func TestALoadedLanternIsEasierToHit(t *testing.T) {
	for carried, hits := range map[int]int{0: 0, game.FullLoad: 1} {
		s, _, target := duel(t)
		target.Carried = carried
		put(target, target.At.Along(south, motion.ThrowReach+motion.FullLoadGrowth/2))
		s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: east})
		s.land()
		want(t, "hits", s.count(game.Hit), hits)
	}
}

func TestASnuffedLanternSpillsAllAndReturnsShieldedAndFarOffInThreeSeconds(t *testing.T) {
	s, thrower, target := duel(t)
	target.Flame = 20
	s.throwAt(2)
	want(t, "snuffed by", s.all(game.Snuffed)[0].Who, 1)
	want(t, "stolen, carried and lying", [3]int{thrower.Stolen, target.Carried, loose(s.World)}, [3]int{20, 0, 21})

	snuffed, stood := s.Step, target.At
	s.inputs[2] = motion.Input{Buttons: motion.ButtonMove | motion.ButtonThrow | motion.ButtonFlare}
	s.lay(game.Spark{At: stood, Value: 1})
	s.run(second)
	want(t, "place while out", target.At, stood)
	s.until(game.Returned)
	want(t, "throws, flares and pickups while out", len(s.Throws)+s.count(game.Flared)+target.Carried, 0)
	want(t, "steps out", s.Step-snuffed, 3*second)
	want(t, "first step of its own", target.Body.HeldUntil, s.Step+1)
	want(t, "flame", target.Flame, game.FullFlame)
	want(t, "near its foe", target.At.Within(thrower.At, 12*cell), false)

	s.inputs[2] = motion.Input{}
	put(target, stood)
	s.throwAt(2)
	want(t, "flame under the shield", target.Flame, game.FullFlame)
	s.run(2 * second)
	s.throwAt(2)
	want(t, "flame after the shield", target.Flame, 80)
}

func TestADashIsAShortBurstEveryTwoSeconds(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	s.inputs[1] = motion.Input{Buttons: motion.ButtonMove | motion.ButtonDash, Heading: east}
	var fast []int
	for step := range 2*second + 1 {
		s.step()
		if l.Body.VX == motion.DashSpeed {
			fast = append(fast, step)
		}
	}
	want(t, "steps at full speed", len(fast), motion.DashSteps+1)
	want(t, "start of the second dash", fast[len(fast)-1], 2*second)
}

func TestNobodyHitsThemselves(t *testing.T) {
	s, thrower, _ := duel(t)
	put(s.Lantern(2), at(4, 12))
	s.inputs[1] = motion.Input{Buttons: motion.ButtonMove | motion.ButtonDash}
	s.throwAt(1)
	want(t, "hits and pushes", s.count(game.Hit)+s.count(game.Pushed), 0)
	want(t, "sparks", thrower.Carried+loose(s.World), 10)
}

func TestTwoLanternsOnOnePointCanHitAndFlareEachOther(t *testing.T) {
	for _, button := range []motion.Buttons{motion.ButtonThrow, motion.ButtonFlare} {
		s, thrower, target := duel(t)
		put(target, thrower.At)
		s.press(1, motion.Input{Buttons: button})
		s.run(second)
		want(t, "the thrower's place", thrower.At, at(4, 6))
		between(t, "how far east the other went", target.At.X-thrower.At.X, cell, 2*cell)
	}
}

func TestThrowsAndFlaresPassTeamMatesBy(t *testing.T) {
	s := bare(t, 3, inTeams)
	put(s.Lantern(3), at(6, 6))
	s.Lantern(1).Carried = 5
	s.press(1, motion.Input{Buttons: motion.ButtonFlare})
	s.throwAt(3)
	want(t, "the foe behind, hit", s.all(game.Hit)[0].Whom, 2)
	want(t, "the team mate's place", s.Lantern(3).At, at(6, 6))
	want(t, "the team mate burning", s.Lantern(3).Is(game.Burning), false)
}

func TestTheHostsModifiersScaleDamageKnockBackSpeedAndSparks(t *testing.T) {
	modify := func(r *game.Rules) { r.Damage, r.Knockback, r.Speed, r.Density = 200, 0, 150, 50 }
	want(t, "sparks", len(live(t, 2, modify).Field.Sparks), 30)
	s, _, target := duel(t, modify)
	want(t, "pace", target.Body.Pace.Speed, 150)
	s.throwAt(2)
	want(t, "flame and speed after a hit", [2]int{target.Flame, target.Body.VX}, [2]int{60, 0})
}
