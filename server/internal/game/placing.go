package game

// This file says where things stand in an arena: on rings in a generated layout, and where its author
// drew them on a map.

import (
	"math"
	"slices"

	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

// NextArena returns the arena that the next round would have, with some rules and so many lanterns.
func (w *World) NextArena(rules Rules, lanterns int) arena.Arena {
	if m := w.WithNextMap(rules, lanterns).Map; m != nil {
		return m.Arena()
	}
	random := Random(w.arenaSeed(rules))
	return arena.Generate(rules.Layout, lanterns, random.Below)
}

// arenaSeed is apart from the world's generator, so that the lobby shows the arena that the round gets.
func (w *World) arenaSeed(rules Rules) uint64 {
	seed := Random(w.Seed + uint64(w.Round))
	if rules.Seed != 0 {
		seed = Random(rules.Seed)
	}
	return seed.Next()
}

// placeLanterns puts everybody at a start. Teams start side by side, and who stands where is random.
func (w *World) placeLanterns() {
	order := slices.Clone(w.Lanterns)
	Shuffle(&w.Random, order)
	slices.SortStableFunc(order, func(a, b *Lantern) int { return a.Team - b.Team })
	if w.Arena.Drawn() {
		w.dealStarts(order)
		return
	}
	turn := w.Random.Below(motion.Directions)
	for i, l := range order {
		w.resetLantern(l, w.Arena.OnRing(turn+i*motion.Directions/len(order), startRing))
	}
}

// dealStarts deals each team's starts to its lanterns, which are in order of team. When the starts run
// out it goes round again, and those who share one stand in a spiral round it.
func (w *World) dealStarts(order []*Lantern) {
	const goldenAngle = motion.Directions * 382 / 1000
	var starts []Point
	dealt := 0
	for i, l := range order {
		if i == 0 || l.Team != order[i-1].Team {
			starts, dealt = w.startsOf(l.Team), 0
			Shuffle(&w.Random, starts)
		}
		lap := dealt / len(starts)
		w.resetLantern(l, w.Arena.Reach(starts[dealt%len(starts)], lap*goldenAngle, motion.Sqrt(lap*motion.Cell*motion.Cell)))
		dealt++
	}
}

// startsOf returns a map's starts for a team, or with 0 for free for all.
func (w *World) startsOf(team int) (starts []Point) {
	for _, s := range w.Arena.Starts {
		if s.Team == team {
			starts = append(starts, s.At)
		}
	}
	return starts
}

// safeSpot returns the place, of those at which a lantern may enter, that is furthest from any foe. It goes
// by where they were seen, or the choice would tell where a hidden one is.
func (w *World) safeSpot(l *Lantern) Point {
	var ring [12]Point
	spots := w.startsOf(l.Team)
	Shuffle(&w.Random, spots)
	if len(spots) == 0 {
		spots = w.fillRing(ring[:], startRing)
	}
	var best Point
	bestRoom := -1
	for _, spot := range spots {
		room := math.MaxInt
		for _, other := range w.Lanterns {
			if l.Foe(other) {
				room = min(room, spot.Distance2(other.SeenAt()))
			}
		}
		if room > bestRoom {
			best, bestRoom = spot, room
		}
	}
	return best
}

// nestPlaces returns where the round's nests stand. Their order is random, since it decides each one's kind of moth.
func (w *World) nestPlaces() []Point {
	if places := slices.Clone(w.Arena.Nests); len(places) > 0 {
		Shuffle(&w.Random, places)
		return places
	}
	return w.fillRing(make([]Point, max(len(w.Templates), len(w.Lanterns)/playersPerNest)), nestRing)
}

// fillRing fills a list with open places that are evenly spaced, that percentage of the way from the centre to the edge.
func (w *World) fillRing(places []Point, percent int) []Point {
	turn := w.Random.Below(motion.Directions)
	for i := range places {
		places[i] = w.Arena.OnRing(turn+i*motion.Directions/len(places), percent)
	}
	return places
}

// bareReach returns how far round a beacon no spark grows. On a small map it shrinks, so that about half of the ground is left.
func (w *World) bareReach() int {
	if !w.Arena.Drawn() || len(w.Beacons) == 0 {
		return bareRadius
	}
	const twoPi = 7 // rounded up
	return min(bareRadius, motion.Cell*motion.Sqrt(100*len(w.Field.Queue)/(twoPi*len(w.Beacons)))/10)
}
