package room

// This file is the room's side of house rules: which are ticked, what they are told, and what becomes
// of their output. The scripts themselves run off the loop.

import (
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A Rulebook is the scripts that a server offers. It never blocks, and any goroutine may ask it.
type Rulebook interface {
	// Rules returns the same list until that changes.
	Rules() []scriptapi.Rule
	// NewRunner returns the scripts' side of a room, which takes up from what an earlier one saved in a round.
	NewRunner(code string, seed uint64, round int, saved []scriptapi.Saved) scriptapi.Runner
}

type houseRules struct {
	site     *Site
	settings *options.Settings
	match    *match.Match
	roster   *roster
	random   *game.Random

	// runner is nil until a round has had a rule, so that other rooms pay nothing.
	runner scriptapi.Runner
	// round is the one that the scripts were begun for, or 0 in the lobby.
	round int
	// people is the roster as scripts see it, as of its version peopleVersion.
	people        []scriptapi.Person
	peopleVersion int

	// list is the message made from offered and ticked.
	list    match.Latest
	offered []scriptapi.Rule
	ticked  string
	board   board
	// games is the message made from gamesOffered and gameChosen, which is the mode's id and its options.
	games        match.Latest
	gamesOffered []scriptapi.Rule
	gameChosen   [2]string
	// reason came with the verdict of the round's mode.
	reason scriptapi.Reason
}

// tell passes one of the game's events to the scripts. ArenaMade marks a new round or a return to the lobby.
func (h *houseRules) tell(e *game.Event) {
	w := h.match.World
	switch {
	case e.Kind == game.ArenaMade:
		h.restart()
	case h.runner == nil:
	case (e.Kind == game.Joined || e.Kind == game.Left) && w.Rules.Mode != nil && !w.InRound():
		// Whoever comes during the results has a team of the next round, which a mode must not take for one of its own.
	case e.Kind == game.RoundEnded:
		h.runner.Tell(e)
		h.runner.End(w)
	default:
		h.runner.Tell(e)
	}
}

// restart starts the scripts of a new round, or stops them all for the lobby.
func (h *houseRules) restart() {
	round, ids := 0, []string(nil)
	if w := h.match.World; w.InRound() {
		round, ids = w.Round, h.settings.ScriptIDs()
	}
	h.reason = scriptapi.Reason{}
	if book := h.site.Options.Rulebook; h.runner == nil && len(ids) > 0 && book != nil {
		h.runner = book.NewRunner(h.site.Code, h.random.Next(), 0, nil)
	}
	if h.runner != nil && round != h.round {
		h.round = round
		h.runner.Begin(round, ids)
		h.board.post(scriptapi.Board{})
	}
}

func (h *houseRules) tellLevel(p *player) {
	if h.runner != nil {
		h.runner.TellLevel(p.id, p.profile.Level)
	}
}

func (h *houseRules) consult() {
	if h.runner == nil {
		return
	}
	sameControl := func(p *player, seen scriptapi.Person) bool { return h.playedByBot(p) == seen.PlayedByBot }
	if h.peopleVersion != h.roster.version || !slices.EqualFunc(h.roster.players, h.people, sameControl) {
		h.peopleVersion, h.people = h.roster.version, nil // a worker may still be reading the old list
		for _, p := range h.roster.players {
			h.people = append(h.people, scriptapi.Person{ID: p.id, Name: p.name, Bot: isBot(p), Level: p.profile.Level, PlayedByBot: h.playedByBot(p)})
		}
	}
	h.runner.Consult(h.match.World, h.people)
}

func (h *houseRules) playedByBot(p *player) bool { return isSeated(p) && h.match.PlayedByBot(p.seat) }

// applyOutput carries out what the scripts have done, and returns those that failed. Of an output that
// is late for its round, only the failures count.
func (h *houseRules) applyOutput() []scriptapi.Failure {
	if h.runner == nil {
		return nil
	}
	out := h.runner.Output()
	if out == nil {
		return nil
	}
	if out.Round == h.round {
		h.match.Queue(out.Effects...)
		if out.Reason != nil {
			h.reason = *out.Reason
		}
		for _, line := range out.Lines {
			h.relay(line)
		}
		if out.Board != nil {
			h.board.post(*out.Board)
		}
	}
	return out.Failures
}

func (h *houseRules) relay(line scriptapi.Line) {
	chat := &protocol.Chat{Kind: protocol.ChatRule, Name: line.From, Text: line.Text, Parts: line.Parts, Script: line.Script}
	if line.Shout {
		chat.Kind = protocol.ChatShout
	}
	h.roster.say(func(p *player) bool {
		// A shout is for the moment, so it is not kept for somebody who is away.
		return (line.Member == 0 || p.id == line.Member) && (line.Team == 0 || p.team == line.Team) &&
			p.id != line.Except && (isConnected(p) || !line.Shout)
	}, chat)
}

// switchOff unticks a rule, so that it stays off in this room until the host ticks it again.
func (h *houseRules) switchOff(f scriptapi.Failure, host *player) {
	if mode := h.match.World.Rules.Mode; f.Mode || mode != nil && mode.ID == f.ID {
		h.abandonMode(f, host)
		return
	}
	h.settings.DropRule(f.ID)
	name := text.Scripted(f.Script, f.Name)
	h.roster.notify(allBut(host), text.Msg("The house rule {rule} has stopped working. The round goes on without it.", "rule", name))
	h.roster.tell(only(host), protocol.ChatError,
		text.Msg("The house rule {rule} was switched off, and the round goes on. {error}", "rule", name, "error", f.Error()))
}

// publishList encodes the list of house rules again if the host's choice or the operator's folder has changed.
func (h *houseRules) publishList() {
	if h.site.Options.Rulebook == nil {
		return
	}
	offered := h.site.Options.Rulebook.Rules()
	if sameList(offered, h.offered) && h.ticked == h.settings.Rules {
		return
	}
	h.offered, h.ticked = offered, h.settings.Rules
	list, ticked := &protocol.HouseRules{}, h.settings.RuleIDs()
	for _, rule := range offered {
		if !listedAsRule(rule, ticked) {
			continue
		}
		list.Rules = append(list.Rules, protocol.HouseRule{
			ID: rule.ID, Name: rule.Name, Description: rule.Description, On: slices.Contains(ticked, rule.ID), Script: rule.Script,
			Game: rule.Mode != nil,
		})
	}
	h.list.Publish(list)
}

func (h *houseRules) save() []scriptapi.Saved {
	if h.runner == nil {
		return nil
	}
	return h.runner.Save()
}

func (h *houseRules) restore(saved []scriptapi.Saved) {
	book := h.site.Options.Rulebook
	if len(saved) == 0 || book == nil {
		return
	}
	if w := h.match.World; w.Phase != game.Lobby {
		h.round = w.Round
	}
	h.runner = book.NewRunner(h.site.Code, h.random.Next(), h.round, saved)
}
