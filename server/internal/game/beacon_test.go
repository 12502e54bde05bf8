package game_test

import (
	"testing"

	"glimwick/server/internal/game"
)

func TestAFullLoadOrMoreStreamsIntoTheBankInTwoSeconds(t *testing.T) {
	for _, load := range []int{game.FullLoad, 3 * game.FullLoad} {
		s := bare(t, 1, withoutLight)
		l := s.Lantern(1)
		l.Carried = load
		put(l, s.Beacons[0].At.Along(west, game.BeaconRadius+1))
		s.run(second)
		want(t, "banked outside the ring", l.Banked, 0)

		put(l, s.Beacons[0].At.Along(west, game.BeaconRadius))
		s.run(second)
		want(t, "banked after a second", l.Banked, load/2)
		want(t, "seen to be banking", l.Banking(), true)
		s.run(second + 1)
		want(t, "the visit", s.all(game.Banked)[0].Amount, load)
		want(t, "score", l.Score(), load)
	}
}

func TestBankingGivesBackFlame(t *testing.T) {
	for flame, after := range map[int]int{50: 70, 90: 100} {
		s := bare(t, 1)
		l := s.Lantern(1)
		l.Carried, l.Flame = 20, flame
		put(l, s.Beacons[0].At)
		s.until(game.Banked)
		want(t, "flame", l.Flame, after)
	}
}

func TestAHitInterruptsBankingButWhatIsBankedIsSafe(t *testing.T) {
	s, _, target := duel(t, withoutLight, func(r *game.Rules) { r.Knockback = 0 })
	s.Beacons[0].At, target.Carried = target.At, game.FullLoad
	s.run(second / 2)
	s.throwAt(2)
	banked := target.Banked
	want(t, "the visit that was cut short", s.all(game.Banked)[0].Amount, banked)
	s.run(second/2 - 2)
	want(t, "banked just after the hit", target.Banked, banked)
	s.run(second / 2)
	between(t, "banked while still immune", target.Banked, banked+5, game.FullLoad)
}

func TestBeaconsMoveEveryThirtySecondsToWhereTheyAnnounced(t *testing.T) {
	s := live(t, 32)
	for move := 1; move <= 5; move++ {
		s.run(move*30*second - 5*second - s.Elapsed)
		glades := map[game.Point]bool{}
		for _, b := range s.Beacons {
			glades[b.At], glades[b.Next] = true, true
		}
		want(t, "places that four beacons are at or going to", len(glades), 8)
		next := s.Beacons[0].Next
		want(t, "where the first went", s.until(game.BeaconMoved).At, next)
		want(t, "when", s.Elapsed, move*30*second)
	}
}

func TestTheNinthPlayerBringsASecondBeaconInMidRound(t *testing.T) {
	s := live(t, 8)
	s.run(28 * second)
	s.step(game.Join{ID: 9})
	want(t, "beacons", len(s.Beacons), 2)
	s.forget()
	s.until(game.BeaconMoved)
	want(t, "beacons that moved together", s.count(game.BeaconMoved), 2)
}
