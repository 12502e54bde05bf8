package game

import (
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/mapgen"
)

// GenerateMap returns a new map for so many players. The same seed gives the same map.
func GenerateMap(seed uint64, players int) *arena.Map {
	random := Random(seed)
	return mapgen.Generate(players, random.Below)
}

// WithNextMap returns rules that have the next round's map in place of GenerateMap, and any others as they are.
// A round that is started with these has its map in its replay, which so outlasts a change to the generator.
func (w *World) WithNextMap(rules Rules, lanterns int) Rules {
	if rules.GenerateMap {
		rules.Map, rules.GenerateMap = GenerateMap(w.arenaSeed(rules), lanterns), false
	}
	return rules
}
