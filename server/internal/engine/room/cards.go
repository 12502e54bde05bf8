package room

// This file deals the cards that a hostless room votes on. It names no mode and no map, so new ones need nothing here.

import (
	"cmp"
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/shared/protocol"
)

// A party is whom the cards must suit: the people who are seated, and the number up to which bots fill.
type party struct{ people, fill, seats int }

// players returns how many would play a round with so many teams. Where there are bots, they make the teams even.
func (p party) players(teams int) int {
	n := max(p.people, p.fill)
	if teams > 0 && p.fill > 0 {
		n += (teams - n%teams) % teams
	}
	return min(n, p.seats)
}

// suits reports whether the party can play by some rules: with a rival if they need one, in even teams, and on a map of the right size.
func (p party) suits(rules game.Rules) bool {
	n := p.players(rules.Teams)
	if n < 2 && rules.Mode != nil && rules.Mode.Win != game.Together || rules.Teams > 0 && n%rules.Teams != 0 {
		return false
	}
	if rules.Map == nil {
		return true // a layout or a generated map is made to fit
	}
	fewest, most := rules.Map.Suits()
	return fewest <= max(n, protocol.MinSeats) && n <= most
}

// dealCards returns a ballot's picks. None is in the last round's place or in another card's. One is Sparks,
// which the leaderboards count, and the others are modes that were not just played, as far as there are any that suit.
func dealCards(last *options.Settings, book Rulebook, who party, random *game.Random) (cards []Pick) {
	places, modes := placesBut(last), modesBut(last.Game, book)
	game.Shuffle(random, places)
	game.Shuffle(random, modes)
	deal := func(mode string) {
		for i, pick := range places {
			pick.Game = mode
			s, err := pick.appliedTo(*last, book)
			// A mode that needs a layout is played on no other ground.
			if err == nil && who.suits(s.GameRules()) && (!needsLayout(mode, book) || s.Layout.String() == pick.Layout) {
				cards, places = append(cards, pick), slices.Delete(places, i, i+1)
				return
			}
		}
	}
	for _, mode := range slices.Concat([]string{options.Sparks}, modes, slices.Repeat([]string{options.Sparks}, protocol.BallotCards)) {
		if len(cards) < protocol.BallotCards {
			deal(mode)
		}
	}
	game.Shuffle(random, cards)
	return cards
}

func needsLayout(mode string, book Rulebook) bool {
	isLayout := func(need scriptapi.Need) bool { return need.Name == "layout" }
	return book != nil && slices.ContainsFunc(book.Rules(), func(rule scriptapi.Rule) bool {
		return rule.ID == mode && rule.Mode != nil && slices.ContainsFunc(rule.Mode.Needs, isLayout)
	})
}

// allPlaces returns the generator, the built-in maps and the layouts.
func allPlaces() []Pick {
	places := []Pick{{Map: arena.WildID}}
	for _, m := range arena.BuiltIns {
		places = append(places, Pick{Map: m.ID})
	}
	for _, layout := range protocol.LayoutNames {
		places = append(places, Pick{Layout: layout})
	}
	return places
}

// placesBut leaves out the place that some settings have, unless that is the generator, which never repeats itself.
func placesBut(s *options.Settings) []Pick {
	last := placeNamed(cmp.Or(s.Map, s.Layout.String()))
	return slices.DeleteFunc(allPlaces(), func(p Pick) bool { return p == last && p.Map != arena.WildID })
}

// modesBut returns the modes that Play offers: the built-in ones, and those of the operator's that rank,
// by which their author has said that they are fair among strangers.
func modesBut(last string, book Rulebook) (ids []string) {
	if book == nil {
		return nil
	}
	for _, rule := range book.Rules() {
		if rule.Mode != nil && rule.ID != last && (rule.BuiltIn || rule.Mode.Ranks) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}
