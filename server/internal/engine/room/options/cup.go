package options

// This file has the options of a cup: how many rounds it has, and what they are.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// drawn stands in a playlist for a mode or a place that is left to chance.
const drawn = "any"

// A Wish is one round of a playlist. Place is a layout's name or a map's id. What is empty is drawn.
type Wish struct{ Game, Place string }

// Wishes returns one for each round of the cup.
func Wishes(s *Settings) []Wish {
	wishes := make([]Wish, s.CupRounds)
	copy(wishes, parsePlaylist(s.CupPlaylist))
	return wishes
}

func parsePlaylist(playlist string) (wishes []Wish) {
	if playlist == "" {
		return nil
	}
	chosen := func(word string) string {
		word = strings.TrimSpace(word)
		if !strings.EqualFold(word, drawn) {
			return word
		}
		return ""
	}
	for round := range strings.SplitSeq(playlist, ",") {
		mode, place, _ := strings.Cut(round, ":")
		wishes = append(wishes, Wish{strings.ToLower(chosen(mode)), chosen(place)})
	}
	return wishes
}

func setCupRounds(s *Settings, value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n != 0 && (n < protocol.MinCupRounds || n > protocol.MaxCupRounds) {
		return text.Refuse("The value of cupRounds must be 0 for no cup, or a whole number from {low} to {high}, not {value}.",
			"low", protocol.MinCupRounds, "high", protocol.MaxCupRounds, "value", quoted(value))
	}
	s.CupRounds = n
	return nil
}

// setCupPlaylist makes the cup long enough for the playlist. checkPlaylist looks at the modes.
func setCupPlaylist(s *Settings, value string) error {
	if strings.EqualFold(value, "none") {
		value = ""
	}
	wishes := parsePlaylist(value)
	if len(wishes) > protocol.MaxCupRounds {
		return text.Refuse("A playlist has {limit} rounds at most.", "limit", protocol.MaxCupRounds)
	}
	var rounds []string
	for _, wish := range wishes {
		var probe Settings
		if wish.Game != "" {
			if err := probe.setGame(wish.Game); err != nil {
				return err
			}
		}
		place, err := cleanPlace(wish.Place)
		if err != nil {
			return err
		}
		rounds = append(rounds, cmp.Or(probe.Game, drawn)+":"+cmp.Or(place, drawn))
	}
	s.CupPlaylist = strings.Join(rounds, ",")
	if len(wishes) > s.CupRounds {
		s.CupRounds = max(len(wishes), protocol.MinCupRounds)
	}
	return nil
}

// cleanPlace takes a layout, a built-in map, or what has the form of a saved map's id. Whether that exists is found when it is due.
func cleanPlace(place string) (string, error) {
	lower := strings.ToLower(place)
	switch {
	case slices.Contains(protocol.LayoutNames, lower) || lower == arena.WildID || arena.BuiltInMap(lower) != nil:
		return lower, nil
	case len(place) <= protocol.MaxMapIDBytes && strings.Trim(place, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == "":
		return place, nil
	}
	return "", noSuchMap(place)
}

func checkPlaylist(playlist string, book Rulebook) error {
	for _, wish := range parsePlaylist(playlist) {
		var probe Settings
		probe.Game = cmp.Or(wish.Game, Sparks)
		if err := probe.checkGame(book); err != nil {
			return err
		}
	}
	return nil
}
