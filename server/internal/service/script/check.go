package script

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/service/script/sandbox"
)

const (
	trialSeconds = 90
	trialPlayers = 6
	stepsPerTick = 3
)

// Check plays a script through two short rounds with bots, and writes what it said and cost. An
// error of the script's wraps one *scriptapi.Failure or more, which name the file as it was given.
func Check(path string, out io.Writer, now func() time.Time) error {
	l, err := Open(Config{Inline: true, Now: now})
	if err != nil {
		return err
	}
	content := read(path)
	if content.problem == "" {
		err = findUnknownCalls(path, content.text)
		if err != nil {
			return err
		}
	}
	p, failure := l.loadFile(path, content)
	if failure != nil {
		return failure
	}
	if err := p.checkTranslations(); err != nil {
		return err
	}
	l.catalog.Store(&catalog{programs: map[string]*program{p.ID: p}})
	t := newTrial(l, 1, trialPlayers)
	l.print = func(_, _, text string) { t.write(out, "print", text) }
	t.onLine = func(line scriptapi.Line) {
		t.write(out, map[bool]string{false: "say", true: "shout"}[line.Shout], line.Text)
	}

	// The second round finds what the first left in the store, and has teams.
	for _, round := range []struct{ seconds, teams int }{{trialSeconds, 0}, {trialSeconds / 3, 2}} {
		rules := game.DefaultRules()
		rules.RoundSteps, rules.Teams, rules.Moths, rules.Weather = round.seconds*second, round.teams, game.AmountWild, game.AmountWild
		failure := t.play(rules, p.ID)
		if failure != nil {
			return failure
		}
	}

	c := l.records[p.ID].Cost
	fmt.Fprintf(out, "%s is fine: %q ran %d handlers and made %d effects, in %d instructions a second (%d are allowed).\n",
		path, p.Name, c.Calls-2, c.Effects, c.Instructions*second/max(c.Steps, 1), sandbox.Instructions.PerSecond)
	var untried []string
	for topic := range topics {
		if t.wanted.has(topic) && !c.handled.has(topic) {
			untried = append(untried, topicNames[topic])
		}
	}
	if len(untried) > 0 {
		fmt.Fprintf(out, "These never happened, so their handlers were not tried: %s.\n", strings.Join(untried, ", "))
	}
	if name := filepath.Base(path); !isLua(name) {
		fmt.Fprintf(out, "A server will not load it: %s.\n", wrongName(name))
	}
	return nil
}

// findUnknownCalls reads a script without running it, so it also sees the branches that a trial never takes.
func findUnknownCalls(path, source string) error {
	p := &program{Rule: scriptapi.Rule{ID: idOf(path), Name: titleOf(path)}, file: path}
	var failures []error
	for _, e := range newInstance().UnknownCalls(source) {
		failures = append(failures, p.failure(e.Line, e.Err.Error()))
	}
	return errors.Join(failures...)
}

// A trial stands in for a room: bots play, and now and then one does what only people do.
type trial struct {
	runner *runner
	world  *game.World
	people []scriptapi.Person
	brains map[int]*bot.Bot
	orders []game.Command
	board  scriptapi.Board
	onLine func(scriptapi.Line)
	// wanted is every topic that the script has asked for.
	wanted topicSet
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

func (t *trial) write(out io.Writer, kind, text string) {
	at := t.world.Elapsed / second
	fmt.Fprintf(out, "round %d, %d:%02d  %-5s  %s\n", t.world.Round, at/60, at%60, kind, text)
}

// join seats a bot. Every second one is marked as a person, so that a script's private messages are tried too.
func (t *trial) join() {
	id := len(t.brains) + 1
	t.brains[id] = bot.New(bot.Normal, t.world.Seed+uint64(id))
	t.people = append(slices.Clip(t.people), scriptapi.Person{ID: id, Name: fmt.Sprintf("Lantern %d", id), Bot: id%2 == 0, Level: 1})
	c := game.Join{ID: id}
	if teams := t.world.Rules.Teams; teams > 0 {
		c.Team = 1 + id%teams
	}
	t.orders = append(t.orders, c)
}

func (t *trial) start(rules game.Rules, ids ...string) {
	for _, p := range t.people {
		if rules.Teams > 0 {
			t.orders = append(t.orders, game.SetTeam{ID: p.ID, Team: 1 + p.ID%rules.Teams})
		}
	}
	t.world.Advance(nil, append(t.orders, game.Start{Rules: rules, Countdown: second}))
	t.orders = nil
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
	if t.world.Elapsed/(10*second)%3 == 1 {
		t.orders = append(t.orders, game.Leave{ID: t.people[1].ID})
		t.people = slices.Delete(slices.Clone(t.people), 1, 2)
		t.join()
	}
}

func (t *trial) tick() []scriptapi.Failure {
	w := t.world
	for range stepsPerTick {
		var moves []game.Move
		for _, l := range w.Lanterns {
			moves = append(moves, game.Move{ID: l.ID, Input: t.brains[l.ID].Input(w, l.ID)})
		}
		for _, e := range w.Advance(moves, t.orders) {
			t.runner.Tell(&e)
		}
		t.orders = nil
	}
	t.runner.Consult(w, t.people)
	v := t.runner.Output()
	if v == nil {
		return nil
	}
	t.orders = slices.Clone(v.Effects)
	if v.Board != nil {
		t.board = *v.Board
	}
	for _, line := range v.Lines {
		t.onLine(line)
	}
	t.wanted |= t.runner.wants
	return v.Failures
}
