package room

// This file is the room's side of its scripts, the mode and the house rules: what they are told, and what
// becomes of their output. The scripts themselves run off the loop.

import (
	"cmp"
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

// scripts connects a room to its Runner.
type scripts struct {
	site     *Site
	settings *options.Settings
	match    *match.Match
	roster   *roster
	random   *game.Random

	// runner is nil until a round has had a script, so that other rooms pay nothing.
	runner scriptapi.Runner
	// round is the one that the scripts were begun for, or 0 in the lobby.
	round int
	// ended is set during the results of a mode's round, to the world as that round left it. The scripts read
	// it and hear no more of the game, because the room's own world already has the next round's teams.
	ended *game.World
	// people is the roster as scripts see it, as of its version peopleVersion.
	people        []scriptapi.Person
	peopleVersion int

	board board
	// reason came with the verdict of the round's mode.
	reason scriptapi.Reason
	// effectsQueuedAt is the step at which the scripts' last effects were queued.
	effectsQueuedAt int
}

// tell passes one of the game's events to the scripts. ArenaMade marks a new round or a return to the lobby.
func (s *scripts) tell(e *game.Event) {
	w := s.match.World
	switch {
	case e.Kind == game.ArenaMade:
		s.restart()
	case s.runner == nil, s.ended != nil:
	case e.Kind == game.RoundEnded:
		s.runner.Tell(e)
		s.runner.End(w)
		if w.Rules.Mode != nil {
			s.ended = w.Clone()
		}
	default:
		s.runner.Tell(e)
	}
}

// restart starts the scripts of a new round, or stops them all for the lobby.
func (s *scripts) restart() {
	round, ids := 0, []string(nil)
	if w := s.match.World; w.InRound() {
		round, ids = w.Round, s.settings.ScriptIDs()
	}
	s.reason, s.ended = scriptapi.Reason{}, nil
	if book := s.site.Options.Rulebook; s.runner == nil && len(ids) > 0 && book != nil {
		s.runner = book.NewRunner(s.site.Code, s.random.Next(), 0, nil)
	}
	if s.runner != nil && round != s.round {
		s.round = round
		s.runner.Begin(round, ids)
		s.board.post(scriptapi.Board{})
	}
}

func (s *scripts) tellLevel(p *player) {
	if s.runner != nil {
		s.runner.TellLevel(p.id, p.profile.Level)
	}
}

func (s *scripts) consult() {
	// A tick may have no step, and a script must not get a world that lacks its own effects.
	if s.runner == nil || s.match.World.Step == s.effectsQueuedAt {
		return
	}
	sameControl := func(p *player, seen scriptapi.Person) bool { return s.playedByBot(p) == seen.PlayedByBot }
	if s.peopleVersion != s.roster.version || !slices.EqualFunc(s.roster.players, s.people, sameControl) {
		s.peopleVersion, s.people = s.roster.version, nil // a worker may still be reading the old list
		for _, p := range s.roster.players {
			s.people = append(s.people, scriptapi.Person{ID: p.id, Name: p.name, Bot: isBot(p), Level: p.profile.Level, PlayedByBot: s.playedByBot(p)})
		}
	}
	s.runner.Consult(cmp.Or(s.ended, s.match.World), s.people)
}

func (s *scripts) playedByBot(p *player) bool { return isSeated(p) && s.match.PlayedByBot(p.seat) }

// applyOutput carries out what the scripts have done, and returns those that failed. Of an output that
// is late for its round, only the failures count.
func (s *scripts) applyOutput() []scriptapi.Failure {
	if s.runner == nil {
		return nil
	}
	out := s.runner.Output()
	if out == nil {
		return nil
	}
	if out.Round == s.round {
		if len(out.Effects) > 0 {
			s.match.Queue(out.Effects...)
			s.effectsQueuedAt = s.match.World.Step
		}
		if out.Reason != nil {
			s.reason = *out.Reason
		}
		for _, line := range out.Lines {
			s.relay(line)
		}
		if out.Board != nil {
			s.board.post(*out.Board)
		}
	}
	return out.Failures
}

func (s *scripts) relay(line scriptapi.Line) {
	chat := &protocol.Chat{Kind: protocol.ChatRule, Name: line.From, Text: line.Text, Parts: line.Parts, Script: line.Script}
	if line.Shout {
		chat.Kind = protocol.ChatShout
	}
	s.roster.say(func(p *player) bool {
		// A shout is for the moment, so it is not kept for somebody who is away.
		return (line.Member == 0 || p.id == line.Member) && (line.Team == 0 || p.team == line.Team) &&
			p.id != line.Except && (isConnected(p) || !line.Shout)
	}, chat)
}

// abandonMode ends a round that cannot be decided, because its mode's script has failed, and goes back to Sparks.
func (s *scripts) abandonMode(f scriptapi.Failure, host *player) {
	if s.settings.Game == f.ID {
		s.settings.DropMode()
	}
	name := text.Scripted(f.Script, f.Name)
	if w := s.match.World; w.InRound() && w.Rules.Mode != nil && w.Rules.Mode.ID == f.ID {
		reason := text.Msg("{game} has stopped working, so nobody wins this round.", "game", name)
		s.reason = scriptapi.Reason{Text: reason.String(), Parts: reason.Parts()}
		s.match.Queue(game.Finish{Outcome: game.NoWinner})
	}
	s.roster.notify(allBut(host), text.Msg("The mode {game} has stopped working, and is switched off.", "game", name))
	s.roster.tell(only(host), protocol.ChatError, text.Msg("The mode {game} was switched off. {error}", "game", name, "error", f.Error()))
}

// switchOff unticks a rule, so that it stays off in this room until the host ticks it again.
func (s *scripts) switchOff(f scriptapi.Failure, host *player) {
	if mode := s.match.World.Rules.Mode; f.Mode || mode != nil && mode.ID == f.ID {
		s.abandonMode(f, host)
		return
	}
	s.settings.DropRule(f.ID)
	name := text.Scripted(f.Script, f.Name)
	s.roster.notify(allBut(host), text.Msg("The house rule {rule} has stopped working. The round goes on without it.", "rule", name))
	s.roster.tell(only(host), protocol.ChatError,
		text.Msg("The house rule {rule} was switched off, and the round goes on. {error}", "rule", name, "error", f.Error()))
}

func (s *scripts) save() []scriptapi.Saved {
	if s.runner == nil {
		return nil
	}
	return s.runner.Save()
}

func (s *scripts) restore(saved []scriptapi.Saved) {
	book := s.site.Options.Rulebook
	if len(saved) == 0 || book == nil {
		return
	}
	w := s.match.World
	if w.Phase != game.Lobby {
		s.round = w.Round
	}
	s.runner = book.NewRunner(s.site.Code, s.random.Next(), s.round, saved)
	if w.Phase == game.Results && w.Rules.Mode != nil {
		s.runner.Begin(s.round, nil) // the world that the round left was not saved
	}
}
