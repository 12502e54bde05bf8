package game_test

import (
	"strings"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/shared/motion"
)

func on(m *arena.Map) func(*game.Rules) { return func(r *game.Rules) { r.Map = m } }

// lane returns a stage with no sparks, on a map whose rows 1 to 3 are all the same but for their gates and
// lamps. Lantern 1 is in column 1 of row 2, and lantern 2 and the beacon are far to the east.
func lane(t *testing.T, signs string, changes ...func(*game.Rules)) (s *stage, one, two *game.Lantern) {
	row := "#" + signs + strings.Repeat(".", 28-len(signs))
	beside := strings.NewReplacer("X", ".", "L", ".").Replace(row) + ".#"
	s = live(t, 2, append(changes, on(maptest.Must(strings.Repeat("#", 31), beside, row+"B#", beside)))...)
	s.Field.Sparks, one, two = nil, s.Lantern(1), s.Lantern(2)
	put(one, at(1, 2))
	put(two, at(20, 2))
	one.Carried, two.Carried, one.Body.Facing = 0, 0, east
	return s, one, two
}

func TestGrassHidesALanternThatStillGathersAndAPickupShowsIt(t *testing.T) {
	for _, light := range []bool{true, false} {
		s, hider, foe := lane(t, "%%%", func(r *game.Rules) { r.Light = light })
		s.run(motion.HideSteps + 1)
		want(t, "seen in grass", s.Sees(foe, hider), false)
		s.lay(game.Spark{At: hider.At, Value: 1})
		s.step()
		want(t, "gathered, and seen", hider.Carried == 1 && s.Sees(foe, hider), true)
		s.run(motion.RustleSteps + 1)
		want(t, "seen a moment later", s.Sees(foe, hider), false)
		s.inputs[1] = walking(east)
		s.run(second)
		want(t, "seen beyond the grass", s.Sees(foe, hider), true)
	}
}

func TestNobodyHidesInALampsLightWhichCrossesWaterButNoHedge(t *testing.T) {
	for signs, hidden := range map[string]bool{"%%%L": false, "%%%%L": true, "%~L": false, "%X#LX": true} {
		s, hider, _ := lane(t, signs)
		s.inputs[1] = dimming
		s.run(second)
		want(t, "hidden by "+signs, hider.Hidden(), hidden)
	}
}

func TestAThrowCrossesWaterAndComesBackOffAToadstool(t *testing.T) {
	s, thrower, target := lane(t, ".X~~~...X")
	thrower.Carried = 5
	put(target, at(7, 2))
	s.throwAt(2)
	want(t, "hits across the water", s.count(game.Hit), 1)

	s, thrower, target = lane(t, ".X...O.X")
	thrower.Carried = 5
	put(thrower, at(4, 1))
	put(target, at(2, 1))
	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: east})
	s.land()
	want(t, "hits from behind", s.count(game.Hit), 1)
}

func TestNoSparkIsLostInWaterOrScenery(t *testing.T) {
	s, l, _ := lane(t, ".X~~....~~.X")
	l.Carried = 30
	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: east})
	s.land()
	put(l, at(2, 1))
	want(t, "what covers the lane", s.Arena.CoverAt(at(3, 2))+" "+s.Arena.CoverAt(at(2, 2)), "water gate_x")
	s.step(game.Spill{ID: 1, Amount: 29}, game.SpawnSpark{At: at(6, 2), Value: 1})
	want(t, "sparks", loose(s.World)+l.Carried >= 31, true)
	for _, spark := range s.Field.Sparks {
		want(t, "on open ground", s.Arena.Open(spark.At), true)
	}
}

func TestAShadowStopsAtAGateAndTheLateInputGoesThrough(t *testing.T) {
	s, l, _ := lane(t, "..X.......X")
	s.inputs[1] = walking(east)
	for l.At.X < 3*cell-200 {
		s.step()
	}
	s.late[1] = true
	s.run(10)
	want(t, "the shadow's column", l.At.X/cell, 2)
	s.late[1] = false
	s.run(4)
	between(t, "the column after", l.At.X/cell, 11, 12)
}

func TestAFullRoomPlaysOnTheSmallestMapWithOneStartAndOneBeacon(t *testing.T) {
	const floor = "#..........#"
	m := maptest.Must("############", floor, floor, floor, floor, "#....S.....#", "#.....B....#", floor, floor, floor, floor)
	s := live(t, 32, on(m))
	stood, grown := map[game.Point]bool{}, map[int]bool{}
	for _, l := range s.Lanterns {
		stood[l.At] = true
	}
	for _, spark := range s.Field.Sparks {
		grown[s.Arena.CellOf(spark.At)] = true
	}
	want(t, "places stood in", len(stood), 32)
	between(t, "cells with sparks", len(grown), 30, 70)
	s.run(31 * second)
	want(t, "beacons, and their moves", [2]int{len(s.Beacons), s.count(game.BeaconMoved)}, [2]int{1, 0})
}

func TestBeaconsMoveOnlyToPlacesThatAreFree(t *testing.T) {
	s := live(t, 9, on(maptest.Must("############", "#B...B....B#", "#..........#")))
	s.run(31 * second)
	s.step(game.Join{ID: 10})
	want(t, "beacons, and their moves", [2]int{len(s.Beacons), s.count(game.BeaconMoved)}, [2]int{2, 1})
	want(t, "apart", s.Beacons[0].At != s.Beacons[1].At, true)
}

func TestTeamsStartAndJoinAtTheirOwnStarts(t *testing.T) {
	s := live(t, 2, inTeams, on(maptest.Must("############", "#1..SB....2#", "#..........#")))
	s.step(game.Join{ID: 3, Team: 2})
	for _, l := range s.Lanterns {
		want(t, "start", l.At, []game.Point{1: at(1, 1), 2: at(10, 1)}[l.Team])
	}
}
