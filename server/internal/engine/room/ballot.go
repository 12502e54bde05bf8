package room

// This file is a hostless room's vote on its next round. A vote is the player's, and is kept in the roster.

import (
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// ballotSteps is how long results are shown when there is a vote.
const ballotSteps = 15 * second

type ballot struct {
	site     *Site
	settings *options.Settings
	world    *game.World
	roster   *roster
	random   *game.Random

	// cards is nil unless a vote is on. message describes them.
	cards   []Pick
	message match.Latest
}

func (b *ballot) party() party {
	return party{people: b.roster.count(isSeatedHuman), fill: b.site.Options.Bots, seats: b.settings.Seats}
}

// open starts a vote on new cards.
func (b *ballot) open() {
	b.withdraw()
	b.show(dealCards(b.settings, b.site.Options.Rulebook, b.party(), b.random))
}

// restore takes up a saved vote. If a card's mode or map has gone since, the vote starts again.
func (b *ballot) restore(cards []Pick) {
	if len(cards) > 0 && !b.show(slices.Clone(cards)) {
		b.open()
	}
}

// show publishes some cards, and reports whether all of them can be played.
func (b *ballot) show(cards []Pick) bool {
	message := &protocol.Ballot{Round: b.world.Round}
	for _, pick := range cards {
		s, err := pick.appliedTo(*b.settings, b.site.Options.Rulebook)
		if err != nil || s.LacksMap() {
			return false
		}
		rules := s.GameRules()
		players := b.party().players(rules.Teams)
		rules = b.world.WithNextMap(rules, players)
		card := protocol.Card{
			Game: s.Game, Teams: rules.Teams, Map: s.Map, Layout: s.Layout,
			Grid: b.world.NextArena(rules, players).Grid,
		}
		if mode := rules.Mode; mode != nil {
			card.Name, card.Goal, card.Script = mode.Name, mode.Goal, mode.Script
		}
		if rules.Map != nil {
			card.MapName, card.Theme = rules.Map.Name(), protocol.Theme(rules.Map.Theme())
		}
		message.Cards = append(message.Cards, card)
	}
	b.cards = cards
	b.message.Publish(message)
	return true
}

// close ends the vote, and returns the card with the most votes, or the zero Pick if there was no vote. Chance settles
// a tie. If nobody has voted, it chooses among the cards that change the mode.
func (b *ballot) close() Pick {
	defer b.withdraw()
	var leaders []Pick
	most := 0
	for i, card := range b.cards {
		switch votes := b.roster.count(func(p *player) bool { return p.vote == i+1 }); {
		case votes > most:
			leaders, most = []Pick{card}, votes
		case votes == most:
			leaders = append(leaders, card)
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(leaders), func(card Pick) bool { return card.Game == b.settings.Game })
	if most == 0 && len(fresh) > 0 {
		leaders = fresh
	}
	if len(leaders) == 0 {
		return Pick{}
	}
	return leaders[b.random.Below(len(leaders))]
}

// callOff says that there is no vote, as a released client has a seat.
func (b *ballot) callOff() {
	b.withdraw()
	b.message.Publish(&protocol.Ballot{Round: b.world.Round})
	b.roster.notify(everyone, text.Msg("Somebody here has an older version of the game, so the next round is plain Sparks."))
}

func (b *ballot) withdraw() {
	b.cards = nil
	b.message.Withdraw()
	for _, p := range b.roster.players {
		p.vote = 0
	}
	b.roster.changed()
}

// vote takes a card's number. A button adds that of the ballot's round, so that a late press is not a vote on the next ballot.
func vote(c call) error {
	b := &c.room.rounds.ballot
	number, round, _ := strings.Cut(c.text, " ")
	card, err := strconv.Atoi(number)
	switch {
	case round != "" && (b.cards == nil || round != strconv.Itoa(b.world.Round)):
		return text.Refuse("That vote is over.")
	case b.cards == nil:
		return text.Refuse("No vote is on.")
	case !isSeated(c.from):
		return errNotSeated
	case c.from.declaredBot:
		return text.Refuse("Bots have no vote.")
	case err != nil || card < 1 || card > len(b.cards):
		return text.Refuse("A card is a number from 1 to {cards}.", "cards", len(b.cards))
	case c.from.vote != card:
		c.from.vote, c.room.checkpoints.urgent = card, true
		b.roster.changed()
	}
	return nil
}
