package script

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"glimwick/server/internal/engine/room/scriptapi"
)

func saying(word string) string { return `on("pulse", function() game.say("` + word + `") end)` }

func TestARoundKeepsItsVersionAndABrokenEditKeepsTheLastGood(t *testing.T) {
	l := libraryOf(t, "s", saying("one"))
	tb := playing(t, l, "s")
	l.rewrite(t, "s.lua", saying("two"))
	tb.seconds(3)
	tb.hasSaid("one")

	l.rewrite(t, "s.lua", "\n\non('pulse' function() end)")
	tb.again("s")
	tb.seconds(3)
	tb.hasSaid("two")
	if s := l.status("s"); !s.Offered || s.LoadError == nil || s.LoadError.Line != 3 {
		t.Fatalf("the status is %+v", s)
	}
	if l.rewrite(t, "s.lua", saying("three")); l.status("s").LoadError != nil {
		t.Error("the error outlived its cause")
	}
}

func TestAChangeIsTakenOnlyOnceTwoLooksAgree(t *testing.T) {
	l := libraryOf(t, "s", `rule{name = "Whole"}`)
	path := filepath.Join(l.config.Dir, "s.lua")
	must(t, os.Remove(path))
	l.Scan()
	must(t, os.WriteFile(path, []byte("-- half"), 0o644))
	if l.Scan(); l.status("s").Name != "Whole" {
		t.Fatalf("in the middle of a save it is %+v", l.status("s"))
	}
	must(t, os.Remove(path))
	l.Scan()
	if l.Scan(); l.program("s") != nil {
		t.Error("a file that has gone is still offered")
	}
}

func TestAFileTakesThePlaceOfABuiltInAndLitterIsPassedOver(t *testing.T) {
	l := libraryOf(t, "Hot_Potato", `rule{name = "Mine"}`, "hot potato", "-- a twin", "._s", "\x00\x05", "glimwick", Annotations)
	if s := l.status("hot-potato"); len(l.Statuses()) != 4 || s.Name != "Mine" || s.BuiltIn || !strings.Contains(s.LoadError.Message, "same id") {
		t.Errorf("the scripts are %+v", l.Statuses())
	}
}

func TestAFolderThatIsMissingIsAnErrorOnlyAtTheStart(t *testing.T) {
	l := libraryOf(t, "s", saying("one"))
	must(t, os.RemoveAll(l.config.Dir))
	l.Scan()
	if l.Scan(); l.program("s") == nil {
		t.Error("the script went with its folder")
	}
	if _, err := Open(l.config); err == nil || !strings.Contains(err.Error(), l.config.Dir) {
		t.Errorf("opening gave %v", err)
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	const source = "#!/usr/bin/env lua\nrule{name = [[Café\n🏮]]}\non('round.start', function()\nerror('here') end)"
	crlf := strings.ReplaceAll(source, "\n", "\r\n")
	wide := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		must(t, err)
		return text
	}
	for _, text := range []string{
		source, "\ufeff" + crlf, strings.ReplaceAll(source, "\n", "\r"),
		wide(unicode.LittleEndian), wide(unicode.BigEndian), strings.ReplaceAll(source, " ", "\u00a0"),
	} {
		tb := playing(t, libraryOf(t, "s", text), "s")
		if tb.hasFailed(5, "here"); tb.failures[0].Name != "Café 🏮" {
			t.Errorf("it is called %q", tb.failures[0].Name)
		}
	}
}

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
		{"command('go', '', function(p, text)\nreturn text + 1 end)", 2, "cannot perform add"},
		{"\n-- caf\xe9", 2, "save the file as UTF-8"},
		{" \n", 0, "empty"},
		{strings.Repeat("-", maxSourceBytes+1), 0, "a script may have"},
	} {
		path := filepath.Join(t.TempDir(), "my rule.lua")
		must(t, os.WriteFile(path, []byte(c.source), 0o644))
		failure, _ := errors.AsType[*scriptapi.Failure](Check(path, &bytes.Buffer{}, stillClock))
		if failure == nil || failure.File != path || failure.Line != c.line || !strings.Contains(failure.Message, c.want) {
			t.Errorf("%.40q: got %v, want %q on line %d", c.source, failure, c.want, c.line)
		}
	}
}

func TestCheckShowsWhatAScriptSaidAndWhatItCouldNotTry(t *testing.T) {
	path, out := filepath.Join(t.TempDir(), "s.lua"), &bytes.Buffer{}
	must(t, os.WriteFile(path, []byte(atStart(`print("a", 1) game.say("b")`)+` on("timer", print)`), 0o644))
	must(t, Check(path, out, stillClock))
	for _, want := range []string{"print  a 1", "say    b", "is fine", "were not tried: timer."} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}
