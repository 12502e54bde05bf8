package room

// This file is the room's side of house rules: which are ticked, what they are told, and what
// becomes of their verdicts. The scripts themselves run off the loop.

import (
	"fmt"
	"slices"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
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
	// referee is nil until a round has had a rule, so that other rooms pay nothing.
	referee scriptapi.Runner
	// round is the one that the scripts were begun for, or 0 in the lobby.
	round int
	// people is nil when the roster has changed since it was made.
	people []scriptapi.Person

	// list is the bulletin made from offered and ticked.
	list    bulletin
	offered []scriptapi.Rule
	ticked  string
	// board is encoded for each member, who has a line of their own in it.
	board        scriptapi.Board
	boardEdition int
	// Scratch space for that.
	message protocol.Board
	encoded protocol.Writer
}

// tellScripts passes on one of the game's events. A new arena is a new round, or the lobby.
func (r *Room) tellScripts(e *game.Event) {
	h := &r.house
	if e.Kind != game.ArenaMade {
		if h.referee != nil {
			h.referee.Tell(e)
		}
		return
	}
	round, ids := 0, []string(nil)
	if r.world.InRound() {
		round, ids = r.world.Round, r.settings.RuleIDs()
	}
	if h.referee == nil && len(ids) > 0 && r.Options.Rulebook != nil {
		h.referee = r.Options.Rulebook.NewRunner(r.Code, r.random.Next(), 0, nil)
	}
	if h.referee != nil && round != h.round {
		h.round = round
		h.referee.Begin(round, ids)
		h.post(scriptapi.Board{})
	}
}

func (r *Room) tellLevel(m *member) {
	if r.house.referee != nil {
		r.house.referee.TellLevel(m.id, m.profile.Level)
	}
}

// ConsultScripts follows a tick's steps. It costs a copy of the world only if a script has something to hear.
func (r *Room) ConsultScripts() {
	h := &r.house
	if h.referee == nil {
		return
	}
	if h.people == nil {
		for _, m := range r.members {
			h.people = append(h.people, scriptapi.Person{ID: m.id, Name: m.name, Bot: m.bot, Level: m.profile.Level})
		}
	}
	h.referee.Consult(r.world, h.people)
}

// heedScripts takes a verdict. Of one that is late for its round, only the failures count.
func (r *Room) heedScripts() {
	h := &r.house
	if h.referee == nil {
		return
	}
	v := h.referee.Output()
	if v == nil {
		return
	}
	if v.Round == h.round {
		r.orders = append(r.orders, v.Effects...)
		for _, line := range v.Lines {
			r.relay(line)
		}
		if v.Board != nil {
			h.post(*v.Board)
		}
	}
	for i := range v.Failures {
		r.switchOff(&v.Failures[i])
	}
}

func (h *houseRules) post(board scriptapi.Board) {
	h.board = board
	h.boardEdition++
}

func (r *Room) relay(line scriptapi.Line) {
	chat := &protocol.Chat{Kind: protocol.ChatRule, Name: line.From, Text: line.Text}
	if line.Shout {
		chat.Kind = protocol.ChatShout
	}
	r.say(func(m *member) bool {
		// A shout is for the moment, so it is not kept for somebody who is away.
		return (line.Member == 0 || m.id == line.Member) && (line.Team == 0 || m.team == line.Team) &&
			m.id != line.Except && (m.link != nil || !line.Shout)
	}, chat)
}

// switchOff unticks a rule, so that it stays off in this room until the host ticks it again.
func (r *Room) switchOff(f *scriptapi.Failure) {
	r.settings.DropRule(f.ID)
	r.checkpoints.urgent = true
	host := r.hosting.host
	r.notify(allBut(host), "The house rule %s has stopped working. The round goes on without it.", f.Name)
	r.say(only(host), &protocol.Chat{
		Kind: protocol.ChatError, Text: fmt.Sprintf("The house rule %s was switched off, and the round goes on. %v", isolate(f.Name), f),
	})
}

// scriptVerb returns the chat command that a running script has added under a name, or nil. It is
// limited and vetted as chat is, since the script may repeat it to everybody.
func (r *Room) scriptVerb(name string) *verb {
	if !slices.ContainsFunc(r.house.board.Verbs, func(v scriptapi.Verb) bool { return v.Name == name }) {
		return nil
	}
	return &verb{name: name, run: func(r *Room, c call) (err error) {
		if err := r.maySpeak(c.from); err != nil {
			return err
		}
		if c.text != "" {
			if c.text, err = r.Options.vet(c.text, protocol.MaxChatLength); err != nil {
				return fmt.Errorf("that text %w", err)
			}
		}
		r.house.referee.TellCommand(c.from.id, name, c.text)
		return nil
	}}
}

func (r *Room) helpWithScripts(m *member) {
	for _, v := range r.house.board.Verbs {
		r.notify(only(m), "/%s: %s", v.Name, v.Help)
	}
}

// publishRules follows the host's ticks, and the operator's folder.
func (r *Room) publishRules() {
	h := &r.house
	if r.Options.Rulebook == nil || !r.hosting.hosted {
		return
	}
	offered := r.Options.Rulebook.Rules()
	if len(offered) == len(h.offered) && (len(offered) == 0 || &offered[0] == &h.offered[0]) && h.ticked == r.settings.Rules {
		return
	}
	h.offered, h.ticked = offered, r.settings.Rules
	list, ticked := &protocol.HouseRules{}, r.settings.RuleIDs()
	for _, rule := range offered {
		list.Rules = append(list.Rules, protocol.HouseRule{ID: rule.ID, Name: rule.Name, Description: rule.Description, On: slices.Contains(ticked, rule.ID)})
	}
	h.list.publish(list)
}

// boardFor returns a member's board, if it is newer than the one that the client has.
func (r *Room) boardFor(m *member) []byte {
	h := &r.house
	if m.link.board == h.boardEdition {
		return nil
	}
	m.link.board = h.boardEdition
	return h.encodeBoard(m.id)
}

// encodeBoard returns the board with one member's own lines, or with 0 nobody's. It is valid until the next call.
func (h *houseRules) encodeBoard(member int) []byte {
	board := &h.message
	board.Panels = slices.Grow(board.Panels[:0], len(h.board.Panels))[:len(h.board.Panels)]
	for i, p := range h.board.Panels {
		signs := board.Panels[i].Signs[:0]
		for _, s := range p.Signs {
			signs = append(signs, protocol.Sign{Lantern: s.Lantern, X: s.At.X, Y: s.At.Y, Radius: s.Radius, Label: s.Label})
		}
		board.Panels[i] = protocol.Panel{Name: p.Name, Description: p.Description, Status: p.Status, Own: p.Own[member], Signs: signs}
	}
	return encode(&h.encoded, board)
}

func (r *Room) saveScripts() []scriptapi.Saved {
	if r.house.referee == nil {
		return nil
	}
	return r.house.referee.Save()
}

func (r *Room) restoreScripts(saved []scriptapi.Saved) {
	if h := &r.house; len(saved) > 0 && r.Options.Rulebook != nil {
		if r.world.Phase != game.Lobby {
			h.round = r.world.Round
		}
		h.referee = r.Options.Rulebook.NewRunner(r.Code, r.random.Next(), h.round, saved)
	}
}
