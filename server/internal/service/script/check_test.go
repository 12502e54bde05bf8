package script

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/server/internal/testkit/must"
)

func TestCheckNamesTheFileAndLine(t *testing.T) {
	for _, c := range []struct {
		source string
		line   int
		want   string
	}{
		{"x = 1\ny = = 2", 2, "near '='"},
		{"if x then\n  y = 1\n", 2, "at the end of the file"},
		{"\nprint(“hi”)", 2, "column 7 has a character"},
		{"\nbreak", 2, "no loop"},
		{"x = " + strings.Repeat("-(", 5000) + "x" + strings.Repeat(")", 5000), 1, "nested more than"},
		{"\nwhile true do end", 2, "endless loop"},
		{"\ngame.say('early')", 2, "no round yet"},
		{"on('player.hti', print)", 1, "player.hit"},
		{"on('player.leave', function(p)\nreturn p.nope end)", 2, "a player has no"},
		{"command('go', '', function(p, text)\nreturn text + 1 end)", 2, "arithmetic on a string"},
		{"\n-- caf\xe9", 2, "save the file as UTF-8"},
		{"if false then\ngame.add_scroe(1, 1) end", 2, "no function game.add_scroe; the nearest is game.add_score"},
		{" \n", 0, "empty"},
		{strings.Repeat("-", sandbox.MaxSourceBytes+1), 0, "a script may have"},
	} {
		path := filepath.Join(t.TempDir(), "my rule.lua")
		must.Succeed(t, os.WriteFile(path, []byte(c.source), 0o644))
		failure, _ := errors.AsType[*scriptapi.Failure](Check(path, Plan{}, &bytes.Buffer{}, stillClock))
		if failure == nil || failure.File != path || failure.Line != c.line || !strings.Contains(failure.Message, c.want) {
			t.Errorf("%.40q: got %v, want %q on line %d", c.source, failure, c.want, c.line)
		}
	}
}

func TestCheckShowsWhatAScriptSaidAndWhatItCouldNotTry(t *testing.T) {
	path, out := filepath.Join(t.TempDir(), "s.lua"), &bytes.Buffer{}
	must.Succeed(t, os.WriteFile(path, []byte(atStart(`print("a", 1) game.say("b")`)+` on("timer", print)`), 0o644))
	must.Succeed(t, Check(path, Plan{}, out, stillClock))
	for _, want := range []string{"print  a 1", "say    b", "is fine", "were not tried: timer."} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestCheckSaysThatAServerWillNotLoadAFileWithAnotherEnding(t *testing.T) {
	path, out := filepath.Join(t.TempDir(), "rule.lua.txt"), &bytes.Buffer{}
	must.Succeed(t, os.WriteFile(path, []byte(saying("a")), 0o644))
	must.Succeed(t, Check(path, Plan{}, out, stillClock))
	if !strings.Contains(out.String(), "with the name rule.lua.") {
		t.Errorf("it printed:\n%s", out)
	}
}

func TestAnUnknownFunctionIsNamedWithTheNearest(t *testing.T) {
	for source, want := range map[string]string{
		"game.sya('a')":                                "s:1: there is no function game.sya; the nearest is game.say",
		"gmae.say('a')":                                "the nearest is game.say",
		"Game.Say('a')":                                "the nearest is game.say",
		"say('a')":                                     "the nearest is game.say",
		"table.unpack({})":                             "the nearest is unpack",
		"piars({})":                                    "the nearest is pairs",
		"local function reward() end rewrad()":         "the nearest is reward",
		"function reward() end rewrad()":               "the nearest is reward",
		"local s = 'a' s:uper()":                       "no function uper; the nearest is upper",
		"local t = {serve = print} t.srve()":           "no function srve; the nearest is serve",
		"local rewards = {pay = print} reward.pay()":   "the nearest is rewards.pay",
		"local victim game.add_scroe(victim, 1)":       "the nearest is game.add_score",
		"os.time()":                                    "scripts have no os",
		"require('x')":                                 "scripts have no require",
		"function a() b() end\nlocal function b() end": "s:1: there is no function b here: the local b of line 2",
		"one()\none()\ntwo()":                          "s:3: there is no function two",
	} {
		if err := findUnknownCalls("s", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestAFunctionThatMayExistIsNotReported(t *testing.T) {
	for _, source := range []string{
		"function a() b() end function b() end",
		"local b function a() b() end b = print",
		"function string.trim(s) end string.trim('a'); ('a'):trim()",
		"local g = game g.extra = print game.extra()",
		"Class = {} function Class:new() end Class:new() Class.new(Class)",
		"local t = {} t['go'] = print t.go()",
		"local t = {} for _, name in ipairs({'go'}) do t[name] = print end t.go()",
		"local t = {} t['on_' .. 'hit'] = print t.on_hit()",
		"local t = setmetatable({}, {__index = function() return print end}) t.anything()",
		"_G['ma' .. 'de'] = print made()",
		"_G.made = print made()",
		"_G.made = {go = print} made.go()",
		"if table.unpack then table.unpack({}) end",
		"local now = os and os.time()",
		"if type(hook) == 'function' then hook() end",
		"function f(callback, ...) callback() for _, each in ipairs({}) do each() end end",
		"repeat local done = print until done()",
	} {
		if err := findUnknownCalls("s", source); err != nil {
			t.Errorf("%q: %v", source, err)
		}
	}
}
