package room

// This file is the room's side of modes: which are on offer, and what happens when one's script is gone or fails.

import (
	"slices"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// formerRules are the modes that were house rules in the first release, whose clients still find them in that list.
var formerRules = []string{"king-of-the-beacon", "moth-siege"}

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

func sameList(a, b []scriptapi.Rule) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// abandonMode ends a round that cannot be decided, because its mode's script has failed, and goes back to Sparks.
func (h *houseRules) abandonMode(f scriptapi.Failure, host *player) {
	if h.settings.Game == f.ID {
		h.settings.DropMode()
	}
	name := text.Scripted(f.Script, f.Name)
	if w := h.match.World; w.InRound() && w.Rules.Mode != nil && w.Rules.Mode.ID == f.ID {
		reason := text.Msg("{game} has stopped working, so nobody wins this round.", "game", name)
		h.reason = scriptapi.Reason{Text: reason.String(), Parts: reason.Parts()}
		h.match.Queue(game.Finish{Outcome: game.NoWinner})
	}
	h.roster.notify(allBut(host), text.Msg("The mode {game} has stopped working, and is switched off.", "game", name))
	h.roster.tell(only(host), protocol.ChatError, text.Msg("The mode {game} was switched off. {error}", "game", name, "error", f.Error()))
}

// publishGames encodes the list of modes again if the operator's folder or the chosen mode's options have changed.
func (h *houseRules) publishGames() {
	if h.site.Options.Rulebook == nil {
		return
	}
	offered, chosen := h.site.Options.Rulebook.Rules(), [2]string{h.settings.Game, h.settings.GameOptions}
	if sameList(offered, h.gamesOffered) && chosen == h.gameChosen {
		return
	}
	h.gamesOffered, h.gameChosen = offered, chosen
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
		if rule.ID == h.settings.Game {
			entry.Options = h.settings.ModeOptions()
		}
		for _, need := range mode.Needs {
			entry.Needs = append(entry.Needs, need.Name)
		}
		list.Games = append(list.Games, entry)
	}
	h.games.Publish(list)
}

// listedAsRule reports whether a script belongs in the list of house rules.
func listedAsRule(rule scriptapi.Rule, ticked []string) bool {
	return rule.Mode == nil || slices.Contains(formerRules, rule.ID) || slices.Contains(ticked, rule.ID)
}

// followTeam handles the game's Reteamed event.
func (s *seating) followTeam(e *game.Event) {
	if p := s.roster.byID(e.Who); p != nil && isSeated(p) {
		p.team = e.Amount
		s.roster.changed()
	}
}

// restoreTeams undoes a mode's changes of team, once its round is over.
func (s *seating) restoreTeams() {
	for _, p := range s.roster.all(isSeated) {
		if l := s.match.Lantern(p.seat); l != nil && l.Role.Reteamed {
			s.setTeam(p, l.Role.FormerTeam)
		}
	}
}
