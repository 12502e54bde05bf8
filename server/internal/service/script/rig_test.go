package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/must"
)

// stillClock never lets time pass, so that no test's result depends on how busy the machine is.
func stillClock() time.Time { return time.Time{} }

// libraryOf returns an inline library of some scripts, given as id and source in turn.
func libraryOf(t testing.TB, scripts ...string) *Library {
	t.Helper()
	dir := t.TempDir()
	for ; len(scripts) > 0; scripts = scripts[2:] {
		must.Succeed(t, os.WriteFile(filepath.Join(dir, scripts[0]+".lua"), []byte(scripts[1]), 0o644))
	}
	l, err := Open(Config{Dir: dir, Inline: true, Now: stillClock})
	must.Succeed(t, err)
	return l
}

func (l *Library) rewrite(t testing.TB, file, source string) {
	t.Helper()
	must.Succeed(t, os.WriteFile(filepath.Join(l.config.Dir, file), []byte(source), 0o644))
	l.Scan()
	l.Scan()
}

func (l *Library) status(id string) Status {
	list := l.Statuses()
	if i := slices.IndexFunc(list, func(s Status) bool { return s.ID == id }); i >= 0 {
		return list[i]
	}
	return Status{}
}

// A testRoom is a trial that remembers what was said, and what failed.
type testRoom struct {
	*trial
	t        testing.TB
	said     []string
	failures []scriptapi.Failure
}

func newTestRoom(t testing.TB, l *Library, seed uint64, players int) *testRoom {
	tb := &testRoom{trial: newTrial(l, seed, players), t: t}
	tb.onLine = func(line scriptapi.Line) { tb.said = append(tb.said, line.Text) }
	return tb
}

// playing starts a quiet round of three, and runs its first tick.
func playing(t testing.TB, l *Library, ids ...string) *testRoom {
	t.Helper()
	for _, id := range ids {
		if l.program(id) == nil {
			t.Fatalf("%s did not load: %v", id, l.status(id).LoadError)
		}
	}
	tb := newTestRoom(t, l, 1, 3)
	tb.again(ids...)
	return tb
}

func (tb *testRoom) again(ids ...string) {
	rules := game.DefaultRules()
	rules.Moths, rules.Weather = game.AmountOff, game.AmountOff
	tb.world.Advance(nil, []game.Command{game.End{}})
	tb.start(rules, ids...)
	tb.ticks(1)
}

func (tb *testRoom) ticks(n int) {
	for range n {
		tb.failures = append(tb.failures, tb.tick()...)
	}
}

func (tb *testRoom) seconds(n int) { tb.ticks(n * second / stepsPerTick) }

// hasSaid checks all that has been said since the last check, and that nothing has failed.
func (tb *testRoom) hasSaid(want ...string) {
	tb.t.Helper()
	if !slices.Equal(tb.said, want) || len(tb.failures) > 0 {
		tb.t.Fatalf("said %q, want %q; failures: %+v", tb.said, want, tb.failures)
	}
	tb.said = nil
}

func (tb *testRoom) hasFailed(line int, words string) {
	tb.t.Helper()
	if len(tb.failures) != 1 || tb.failures[0].Line != line || !strings.Contains(tb.failures[0].Message, words) {
		tb.t.Fatalf("failures: %+v, want one on line %d with %q in it", tb.failures, line, words)
	}
}

// atStart makes a script that runs some code, which is on its line 2, when the round starts.
func atStart(code string) string { return "on('round.start', function()\n" + code + "\nend)" }

// withMode returns the rules of a round with the first mode among some scripts, and those scripts without any other mode.
func (tb *testRoom) withMode(rules game.Rules, ids []string) (game.Rules, []string) {
	l, chosen := tb.runner.library, options.Default()
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		p := l.program(id)
		if p == nil || p.Mode == nil {
			return false
		}
		return chosen.Game != options.Sparks || chosen.Choose(l, "game", id) != nil
	})
	if needed := chosen.GameRules(); needed.Mode != nil {
		rules.Mode = needed.Mode
		if slices.ContainsFunc(l.program(chosen.Game).Mode.Needs, func(n scriptapi.Need) bool { return n.Name == "mode" }) {
			rules.Teams = needed.Teams
		}
	}
	return rules, ids
}

func (tb *testRoom) start(rules game.Rules, ids ...string) {
	rules, ids = tb.withMode(rules, ids)
	tb.trial.start(rules, ids...)
}

func (tb *testRoom) play(rules game.Rules, ids ...string) *scriptapi.Failure {
	rules, ids = tb.withMode(rules, ids)
	return tb.trial.play(rules, ids...)
}
