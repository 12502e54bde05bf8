package room

// This file draws the parts of a cup's playlist that its host has left open.

import (
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// drawPlaylist returns a pick for each round. What is drawn suits the party, and is what has come up least so far.
// With plain, it is only what a client of the first release knows.
func drawPlaylist(s *options.Settings, book Rulebook, who party, plain bool, random *game.Random) (picks []Pick) {
	modes, places := []string{options.Sparks}, allPlaces()
	if plain {
		places = slices.DeleteFunc(places, func(p Pick) bool { return p.Map != "" })
	} else {
		modes = append(modes, modesBut("", book)...)
	}
	wishes := options.Wishes(s)
	modeUses, placeUses := map[string]int{}, map[Pick]int{}
	for _, wish := range wishes {
		modeUses[wish.Game]++
		placeUses[placeNamed(wish.Place)]++
	}
	for _, wish := range wishes {
		modeChoices, placeChoices := []string{wish.Game}, []Pick{placeNamed(wish.Place)}
		if wish.Game == "" {
			modeChoices = leastUsedFirst(modes, modeUses, random)
		}
		if wish.Place == "" {
			placeChoices = leastUsedFirst(places, placeUses, random)
		}
		pick := firstThatSuits(modeChoices, placeChoices, func(pick Pick) bool {
			next, err := pick.appliedTo(*s, book)
			if err != nil || needsLayout(pick.Game, book) && next.Layout.String() != pick.Layout {
				return false
			}
			// What the host has chosen stands, whether it suits or not.
			rules := next.GameRules()
			if wish.Game != "" {
				rules.Mode, rules.Teams = nil, 0
			}
			if wish.Place != "" {
				rules.Map = nil
			}
			separatesNobody := rules.Mode != nil && rules.Mode.Win == game.Together
			return !separatesNobody && who.suits(rules)
		})
		if wish.Game == "" {
			modeUses[pick.Game]++
		}
		if wish.Place == "" {
			placeUses[Pick{Map: pick.Map, Layout: pick.Layout}]++
		}
		picks = append(picks, pick)
	}
	return picks
}

func placeNamed(name string) Pick {
	if slices.Contains(protocol.LayoutNames, name) {
		return Pick{Layout: name}
	}
	return Pick{Map: name}
}

func leastUsedFirst[T comparable](all []T, uses map[T]int, random *game.Random) []T {
	list := slices.Clone(all)
	game.Shuffle(random, list)
	slices.SortStableFunc(list, func(a, b T) int { return uses[a] - uses[b] })
	return list
}

// firstThatSuits falls back on what was chosen, and for the rest on Sparks and the plain garden.
func firstThatSuits(modes []string, places []Pick, suits func(Pick) bool) Pick {
	for _, mode := range modes {
		for _, pick := range places {
			pick.Game = mode
			if suits(pick) {
				return pick
			}
		}
	}
	var fallback Pick
	if len(places) == 1 {
		fallback = places[0]
	}
	fallback.Game = options.Sparks
	if len(modes) == 1 {
		fallback.Game = modes[0]
	}
	return fallback
}
