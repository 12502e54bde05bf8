package room

// This file tells a room which modes and house rules it can choose, and follows the operator's folder as that changes.

import (
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// formerRules are the modes that were house rules in the first release, whose clients still find them in that list.
var formerRules = []string{"king-of-the-beacon", "moth-siege"}

// offers are the two lists that a lobby chooses from. Each message is kept with what it was made from.
type offers struct {
	// book is nil on a server that has no scripts.
	book     Rulebook
	settings *options.Settings

	rules        match.Latest
	rulesOffered []scriptapi.Rule
	rulesTicked  string

	games        match.Latest
	gamesOffered []scriptapi.Rule
	// gameChosen is the mode's id, and its options.
	gameChosen [2]string
}

// sameList compares by identity, which is enough for lists that are replaced and never changed.
func sameList(a, b []scriptapi.Rule) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// publishRules encodes the list of house rules again if the host's choice or the operator's folder has changed.
func (o *offers) publishRules() {
	if o.book == nil {
		return
	}
	offered := o.book.Rules()
	if sameList(offered, o.rulesOffered) && o.rulesTicked == o.settings.Rules {
		return
	}
	o.rulesOffered, o.rulesTicked = offered, o.settings.Rules
	list, ticked := &protocol.HouseRules{}, o.settings.RuleIDs()
	for _, rule := range offered {
		if !listedAsRule(rule, ticked) {
			continue
		}
		list.Rules = append(list.Rules, protocol.HouseRule{
			ID: rule.ID, Name: rule.Name, Description: rule.Description, On: slices.Contains(ticked, rule.ID), Script: rule.Script,
			Game: rule.Mode != nil,
		})
	}
	o.rules.Publish(list)
}

// listedAsRule reports whether a script belongs in the list of house rules.
func listedAsRule(rule scriptapi.Rule, ticked []string) bool {
	return rule.Mode == nil || slices.Contains(formerRules, rule.ID) || slices.Contains(ticked, rule.ID)
}

// publishGames encodes the list of modes again if the operator's folder or the chosen mode's options have changed.
func (o *offers) publishGames() {
	if o.book == nil {
		return
	}
	offered, chosen := o.book.Rules(), [2]string{o.settings.Game, o.settings.GameOptions}
	if sameList(offered, o.gamesOffered) && chosen == o.gameChosen {
		return
	}
	o.gamesOffered, o.gameChosen = offered, chosen
	list := &protocol.Games{Games: []protocol.OfferedGame{{
		Info:        protocol.GameInfo{ID: options.Sparks, Name: "Sparks", Goal: "Gather sparks and bank them at a beacon.", Ranks: true},
		Description: "Gather sparks, bank them at a beacon, and knock them out of the others.",
	}}}
	for _, rule := range offered {
		mode := rule.Mode
		if mode == nil {
			continue
		}
		entry := protocol.OfferedGame{Info: view.GameInfo(&mode.Mode), Description: rule.Description, Seconds: mode.Seconds, Options: mode.Offers}
		if rule.ID == o.settings.Game {
			entry.Options = o.settings.ModeOptions()
		}
		for _, need := range mode.Needs {
			entry.Needs = append(entry.Needs, need.Name)
		}
		list.Games = append(list.Games, entry)
	}
	o.games.Publish(list)
}

// refreshMode takes up the version of the chosen mode that is on offer now. If there is none, the next round is Sparks.
func (rs *rounds) refreshMode() {
	before := *rs.settings
	if lost := rs.settings.Refresh(rs.site.Options.Rulebook); lost != "" {
		rs.roster.notify(everyone, text.Msg("The mode {id} is no longer on offer, so the next round is Sparks.", "id", lost))
	}
	if *rs.settings != before {
		rs.seating.rearrange()
	}
}

// followRulebook calls refreshMode between rounds, if the operator's folder has changed.
func (rs *rounds) followRulebook() {
	book := rs.site.Options.Rulebook
	if book == nil || rs.Stage == playing {
		return
	}
	if offered := book.Rules(); !sameList(offered, rs.offered) {
		rs.offered = offered
		rs.refreshMode()
	}
}
