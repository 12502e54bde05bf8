package script

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"glimwick/server/internal/testkit/must"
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
	l.rewrite(t, "s.lua", saying("three"))
	if l.status("s").LoadError != nil {
		t.Error("the error outlived its cause")
	}
}

func TestAChangeIsTakenOnlyOnceTwoLooksAgree(t *testing.T) {
	l := libraryOf(t, "s", `rule{name = "Whole"}`)
	path := filepath.Join(l.config.Dir, "s.lua")
	must.Succeed(t, os.Remove(path))
	l.Scan()
	must.Succeed(t, os.WriteFile(path, []byte("-- half"), 0o644))
	l.Scan()
	if l.status("s").Name != "Whole" {
		t.Fatalf("in the middle of a save it is %+v", l.status("s"))
	}
	must.Succeed(t, os.Remove(path))
	l.Scan()
	l.Scan()
	if l.program("s") != nil {
		t.Error("a file that has gone is still offered")
	}
}

func TestAFileTakesThePlaceOfABuiltInAndLitterIsPassedOver(t *testing.T) {
	l := libraryOf(t, "Hot_Potato", `rule{name = "Mine"}`, "hot potato", "-- a twin", "._s", "\x00\x05", "glimwick", Annotations)
	if s := l.status("hot-potato"); len(l.Statuses()) != len(builtInIDs()) || s.Name != "Mine" || s.BuiltIn || !strings.Contains(s.LoadError.Message, "same id") {
		t.Errorf("the scripts are %+v", l.Statuses())
	}
}

func TestAFolderThatIsMissingIsAnErrorOnlyAtTheStart(t *testing.T) {
	l := libraryOf(t, "s", saying("one"))
	must.Succeed(t, os.RemoveAll(l.config.Dir))
	l.Scan()
	l.Scan()
	if l.program("s") == nil {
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
		must.Succeed(t, err)
		return text
	}
	for _, text := range []string{
		source, "\ufeff" + crlf, strings.ReplaceAll(source, "\n", "\r"),
		wide(unicode.LittleEndian), wide(unicode.BigEndian), strings.ReplaceAll(source, " ", "\u00a0"),
	} {
		tb := playing(t, libraryOf(t, "s", text), "s")
		tb.hasFailed(5, "here")
		if tb.failures[0].Name != "Café 🏮" {
			t.Errorf("it is called %q", tb.failures[0].Name)
		}
	}
}

func TestNoFileIsPassedOverInSilence(t *testing.T) {
	dir, log := t.TempDir(), &bytes.Buffer{}
	for name, text := range map[string]string{
		"a.lua.txt": saying("a"), "b.LUA": saying("b"), "c.Lua.rtf": `{\rtf1 x}`, "d.lua": `{\rtf1 x}`, "e.lua copy": saying("e"), "f.luau": saying("f"),
		"g.lua": saying("g"), "g.lua.txt": saying("newer"), "h.lua": saying("h"), "h.lua~": saying("older"), "h.lua.bak": saying("older"), "notes.txt": "hello",
	} {
		must.Succeed(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	must.Succeed(t, os.Mkdir(filepath.Join(dir, "more"), 0o755))
	l, err := Open(Config{Dir: dir, Log: slog.New(slog.NewTextHandler(log, nil))})
	must.Succeed(t, err)
	for id, want := range map[string]struct {
		offered bool
		problem string
	}{
		"a": {false, "with the name a.lua"}, "b": {true, ""}, "c": {false, "plain text, with the name c.lua"}, "d": {false, "it is rich text"},
		"e": {false, "with the name e.lua"}, "f": {false, "with the name f.lua"}, "g": {true, "with the name g.lua"}, "h": {true, ""},
	} {
		s := l.status(id)
		if s.Offered != want.offered || (s.LoadError == nil) != (want.problem == "") || s.LoadError != nil && !strings.Contains(s.LoadError.Message, want.problem) {
			t.Errorf("%s is offered: %v, with the error %v; want %+v", id, s.Offered, s.LoadError, want)
		}
	}
	l.Scan()
	l.Scan()
	for _, name := range []string{"a.lua.txt", "h.lua.bak", "notes.txt", "more"} {
		if got := strings.Count(log.String(), "file="+name); got != 1 {
			t.Errorf("the log names %s %d times:\n%s", name, got, log)
		}
	}

	must.Succeed(t, os.Rename(filepath.Join(dir, "a.lua.txt"), filepath.Join(dir, "a.lua")))
	l.Scan()
	l.Scan()
	if s := l.status("a"); !s.Offered || s.LoadError != nil {
		t.Errorf("once renamed it is %+v", s)
	}
}
