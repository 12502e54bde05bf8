package game_test

import (
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// sweep gathers that many sparks, by putting a lantern on one after another, and returns those that grew.
func (s *stage) sweep(count int) []game.Event {
	s.forget()
	for s.count(game.SparkTaken) < count {
		put(s.Lantern(1), s.Field.Sparks[s.Step%len(s.Field.Sparks)].At)
		s.step()
	}
	return s.all(game.SparkGrew)
}

func TestALanternGathersWhatItReaches(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	s.lay(game.Spark{At: l.At.Along(east, motion.PickupReach), Value: 5})
	s.lay(game.Spark{At: l.At.Along(west, motion.PickupReach+1), Value: 1})
	s.step()
	want(t, "carried", l.Carried, 5)
	want(t, "left lying", loose(s.World), 1)
}

func TestASparkBetweenTwoLanternsIsGatheredOnce(t *testing.T) {
	s := bare(t, 2)
	put(s.Lantern(2), s.Lantern(1).At)
	s.lay(game.Spark{At: s.Lantern(1).At, Value: 1})
	s.step()
	want(t, "carried by both", s.Lantern(1).Carried+s.Lantern(2).Carried, 1)
}

func TestEachPickupIsRefilledInAnotherCellAwayFromTheBeacon(t *testing.T) {
	s := live(t, 6)
	grown := s.sweep(200)
	want(t, "sparks grown", len(grown), s.count(game.SparkTaken))
	want(t, "sparks lying", len(s.Field.Sparks), 60)
	cells := map[[2]int]bool{}
	for _, e := range grown {
		cells[[2]int{e.Spark.At.X / cell, e.Spark.At.Y / cell}] = true
		if e.Spark.At.Within(s.Beacons[0].At, 5*cell) {
			t.Errorf("a spark grew at %v, by the beacon", e.Spark.At)
		}
	}
	want(t, "cells used", len(cells), len(grown))
}

func TestAFewSparksAreGoldenAndInTheLastThirtySecondsAll(t *testing.T) {
	s := live(t, 2)
	golden := func(grown []game.Event) (count int) {
		for _, e := range grown {
			if e.Spark.Value == 5 {
				count++
			}
		}
		return count * 100 / len(grown)
	}
	between(t, "percent golden early on", golden(s.sweep(500)), 1, 10)
	s.Elapsed = s.Rules.RoundSteps - 30*second
	want(t, "percent golden at the end", golden(s.sweep(50)), 100)
}

func TestPastTheCapSpillsMergeAndNothingIsLost(t *testing.T) {
	s := bare(t, 2)
	for range 120 {
		s.lay(game.Spark{At: at(20, 2), Value: 1})
	}
	s.lay(game.Spark{At: at(9, 6), Charm: game.Mend})
	s.Lantern(2).Carried = 50
	s.step(game.Leave{ID: 2})
	want(t, "things lying", len(s.Field.Sparks), 121)
	want(t, "their value", loose(s.World), 170)
	want(t, "the value of the charm, which was nearest", s.Field.Sparks[0].Value, 0)
}

func TestCarryingSlowsByUpToAFifthAndIsAnnouncedAhead(t *testing.T) {
	for carried, speed := range map[int]int{game.FullLoad / 2: 90, game.FullLoad: 80, 500: 80} {
		s := bare(t, 1)
		l := s.Lantern(1)
		l.Carried, s.inputs[1] = carried, walking(east)
		s.step()
		want(t, "notice", l.Body.NextAt-s.Step, motion.PaceNotice)
		s.run(motion.PaceNotice - 1)
		want(t, "speed before the change", l.Body.VX, motion.WalkSpeed)
		s.run(second / 2)
		want(t, "speed after it", l.Body.VX, motion.WalkSpeed*speed/100)
	}
}
