package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/protocol"
)

const (
	trialSeconds = 90
	trialPlayers = 6
)

// Plan is how a script is checked. With the zero value it plays two rounds in which bots come and go and
// give its commands. With any other it plays one round, as Play does.
type Plan struct {
	Players, Seconds int
	Seed             *uint64
	// Settings are room options, and the mode's own.
	Settings map[string]string
	Recorder match.Recorder
}

func (p *Plan) isZero() bool {
	return p.Players == 0 && p.Seconds == 0 && p.Seed == nil && len(p.Settings) == 0 && p.Recorder == nil
}

// Check plays a script with bots, and writes what it said, who won and what it cost. An error of the
// script's wraps one *scriptapi.Failure or more, which name the file as it was given.
func Check(path string, plan Plan, out io.Writer, now func() time.Time) error {
	l, err := Open(Config{Inline: true, Now: now})
	if err != nil {
		return err
	}
	if isCompanion(path) { // translations are checked with their script
		path = path[:len(path)-len(companionEnding)] + ".lua"
	}
	content := readScript(path)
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
	l.folder.builtIn[p.ID] = p // beside the built-in ones, which the settings may name
	l.catalog.Store(l.buildCatalog())
	if plan.isZero() {
		err = l.checkTwoRounds(p, out)
	} else {
		err = l.checkOneRound(p, plan, out)
	}
	if err != nil {
		return err
	}

	c := l.records[p.ID].Cost
	fmt.Fprintf(out, "%s is fine: %q ran %d handlers and made %d effects, in %d instructions a second (%d are allowed).\n",
		path, p.Name, c.Calls-l.records[p.ID].Rounds, c.Effects, c.Instructions*second/max(c.Steps, 1), sandbox.Instructions.PerSecond)
	var untried []string
	for topic := range topics {
		if c.wanted.has(topic) && !c.handled.has(topic) {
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

// withScript returns some settings with the script among them, as the mode or as a house rule.
func withScript(p *program, settings map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, settings)
	if p.Mode != nil {
		all["game"] = p.ID
	} else {
		all["rules"] += "," + p.ID
	}
	return all
}

// checkTwoRounds plays a second round, which finds what the first left in the store, and has teams unless a mode forbids them.
func (l *Library) checkTwoRounds(p *program, out io.Writer) error {
	t := newTrial(l, 1, trialPlayers)
	l.print = func(_, _, text string) { writeLine(out, t.world, "print", text) }
	t.onLine = func(line scriptapi.Line) { writeSaid(out, t.world, line) }
	for i, seconds := range []int{trialSeconds, trialSeconds / 3} {
		// The script is named last, so that its needs take the place of these.
		settings, err := options.Parse(map[string]string{"mode": protocol.ModeNames[i], "moths": "wild", "weather": "wild"})
		for name, value := range withScript(p, nil) {
			err = cmp.Or(err, settings.Choose(l, name, value))
		}
		if err != nil {
			return err
		}
		if i > 0 || p.Mode == nil {
			settings.RoundSeconds = seconds
		}
		if failure := t.play(settings.GameRules(), p.ID); failure != nil {
			return failure
		}
		writeVerdict(out, t.world, t.results)
	}
	return nil
}

func (l *Library) checkOneRound(p *program, plan Plan, out io.Writer) error {
	for name := range plan.Settings {
		switch {
		case strings.EqualFold(name, "bots") || strings.EqualFold(name, "seats"):
			return fmt.Errorf("%s does nothing here; give the number of bots as --players", name)
		case strings.EqualFold(name, "game") && p.Mode != nil:
			return fmt.Errorf("game cannot be set, since %s is the mode", p.ID)
		}
	}
	round := Round{
		Seed: *cmp.Or(plan.Seed, new(uint64(1))), Settings: withScript(p, plan.Settings), Recorder: plan.Recorder,
		Hear: func(w *game.World, line scriptapi.Line) { writeSaid(out, w, line) },
	}
	if plan.Seconds != 0 {
		round.Settings["roundSeconds"] = strconv.Itoa(plan.Seconds)
	}
	settings, err := options.ParseWith(l, round.Settings)
	if err != nil {
		return err
	}
	round.Skills = slices.Repeat([]bot.Skill{options.BotSkills[settings.BotSkill]}, cmp.Or(plan.Players, trialPlayers))
	world := new(game.World)
	round.Watch = func(w *game.World, _ []game.Event) { world = w }
	l.print = func(_, _, text string) { writeLine(out, world, "print", text) }
	played, err := l.Play(round)
	if err == nil {
		writeVerdict(out, played.World, played.Results)
	}
	return err
}

func writeLine(out io.Writer, w *game.World, kind, text string) {
	at := w.Elapsed / second
	fmt.Fprintf(out, "round %d, %d:%02d  %-5s  %s\n", w.Round, at/60, at%60, kind, text)
}

func writeSaid(out io.Writer, w *game.World, line scriptapi.Line) {
	kind := "say"
	if line.Shout {
		kind = "shout"
	}
	writeLine(out, w, kind, line.Text)
}

// writeVerdict says who won and why, and for a mode lists its scoreboard.
func writeVerdict(out io.Writer, w *game.World, results *protocol.Results) {
	var winners []string
	for _, s := range results.Standings {
		if s.Won {
			winners = append(winners, s.Name)
		}
	}
	verdict := cmp.Or(strings.Join(winners, ", "), "Nobody") + " won."
	switch {
	case results.Outcome == protocol.OutcomeAllWon:
		verdict = "Everybody won."
	case results.Outcome == protocol.OutcomeAllLost:
		verdict = "Everybody lost."
	case results.Uncontested:
		verdict = "Nobody won, since there was only one team."
	case len(winners) > 0 && len(results.Teams) > 0 && !w.Contest.Verdict.ByLantern:
		verdict = fmt.Sprintf("Team %d won: %s.", results.Standings[0].Team, strings.Join(winners, ", "))
	}
	writeLine(out, w, "end", verdict+" "+cmp.Or(results.Reason, "The highest score wins."))
	if w.Rules.Mode == nil {
		return
	}
	for _, s := range results.Standings {
		fmt.Fprintf(out, "  %2d. %-10s", s.Place, s.Name)
		for i, column := range results.Game.Columns {
			fmt.Fprintf(out, "  %s %d", column.Label, s.Columns[i])
		}
		fmt.Fprintln(out)
	}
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
