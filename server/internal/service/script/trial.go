package script

import (
	"fmt"
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/protocol"
)

const stepsPerTick = 3

// A trial stands in for a room: bots play, and now and then one does what only people do.
type trial struct {
	runner   *runner
	world    *game.World
	people   []scriptapi.Person
	brains   map[int]*bot.Bot
	commands []game.Command
	board    scriptapi.Board
	onLine   func(scriptapi.Line)

	// reason came with a mode's verdict, and results are those of the last round that ended.
	reason  scriptapi.Reason
	results *protocol.Results
	// watch and recorder may be nil. settings are for the recorder.
	watch    func(*game.World, []game.Event)
	recorder match.Recorder
	settings protocol.Settings
}

func newTrial(l *Library, seed uint64, players int) *trial {
	t := &trial{
		runner: l.NewRunner("CHECK", seed, 0, nil).(*runner), world: game.New(seed, 1, game.DefaultRules()),
		brains: map[int]*bot.Bot{}, onLine: func(scriptapi.Line) {},
	}
	for range players {
		t.join()
	}
	return t
}

// join seats a bot. Every second one is marked as a person, so that a script's private messages are tried too.
func (t *trial) join() {
	id := len(t.brains) + 1
	t.brains[id] = bot.New(bot.Normal, t.world.Seed+uint64(id))
	t.people = append(slices.Clip(t.people), scriptapi.Person{ID: id, Name: nameOf(id), Bot: id%2 == 0, Level: 1, PlayedByBot: true})
	c := game.Join{ID: id}
	if teams := t.world.Rules.Teams; teams > 0 {
		c.Team = 1 + id%teams
	}
	t.commands = append(t.commands, c)
}

func (t *trial) start(rules game.Rules, ids ...string) {
	for _, p := range t.people {
		c := game.SetTeam{ID: p.ID}
		if rules.Teams > 0 {
			c.Team = 1 + p.ID%rules.Teams
		}
		t.commands = append(t.commands, c)
	}
	t.world.Advance(nil, append(t.commands, game.Start{Rules: rules, Countdown: second}))
	t.commands, t.reason = nil, scriptapi.Reason{}
	t.recordCast()
	t.runner.Begin(t.world.Round, ids)
}

func (t *trial) play(rules game.Rules, ids ...string) *scriptapi.Failure {
	t.start(rules, ids...)
	for ticks := 1; t.world.InRound(); ticks++ {
		if ticks%(10*second/stepsPerTick) == 0 {
			t.actAsPeople()
		}
		failures := t.tick()
		if len(failures) > 0 {
			return &failures[0]
		}
	}
	t.runner.TellLevel(t.people[0].ID, 2)
	failures := t.tick()
	if len(failures) > 0 {
		return &failures[0]
	}
	return nil
}

// actAsPeople has one player give every command, another leave, and a new one come.
func (t *trial) actAsPeople() {
	for _, verb := range t.board.Verbs {
		for _, text := range []string{"", "3"} {
			t.runner.TellCommand(t.people[0].ID, verb.Name, text)
		}
	}
	if t.world.Elapsed/(10*second)%3 == 1 && len(t.people) > 1 {
		t.commands = append(t.commands, game.Leave{ID: t.people[1].ID})
		t.people = slices.Delete(slices.Clone(t.people), 1, 2)
		t.join()
	}
}

func (t *trial) tick() []scriptapi.Failure {
	w := t.world
	for range stepsPerTick {
		t.step()
	}
	t.runner.Consult(w, t.people)
	out := t.runner.Output()
	if out == nil {
		return nil
	}
	t.commands = slices.Clone(out.Effects)
	if out.Board != nil {
		t.board = *out.Board
	}
	if out.Board != nil && t.recorder != nil {
		var message protocol.Board
		t.board.Fill(&message, 0)
		t.recorder.Board(protocol.Encode(&message))
	}
	if out.Reason != nil {
		t.reason = *out.Reason
	}
	for _, line := range out.Lines {
		t.onLine(line)
	}
	return out.Failures
}

func nameOf(id int) string { return fmt.Sprintf("Lantern %d", id) }

func (t *trial) step() {
	w := t.world
	var moves []game.Move
	for _, l := range w.Lanterns {
		moves = append(moves, game.Move{ID: l.ID, Input: t.brains[l.ID].Input(w, l.ID)})
	}
	events := w.Advance(moves, t.commands)
	if t.recorder != nil {
		t.recorder.Step(w, moves, t.commands, events)
	}
	if t.watch != nil {
		t.watch(w, events)
	}
	t.commands = nil
	for i := range events {
		t.runner.Tell(&events[i])
		switch events[i].Kind {
		case game.Reteamed:
			t.recordCast()
		case game.RoundEnded:
			t.runner.End(w)
			t.finish()
		}
	}
}
