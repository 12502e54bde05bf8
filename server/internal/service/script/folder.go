package script

// This file is where scripts come from: the binary, and the operator's folder.

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"glimwick/server/internal/config"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/text"
)

//go:embed builtin/*.lua
var builtIn embed.FS

// Annotations describes what scripts can use to the Lua language server.
//
//go:embed annotations.lua
var Annotations string

// BuiltInSource returns the text of a built-in script.
func BuiltInSource(id string) (string, error) {
	text, err := builtIn.ReadFile("builtin/" + idOf(id) + ".lua")
	if err != nil {
		return "", fmt.Errorf("no built-in script is called %.40q; there are %s", id, strings.Join(builtInIDs(), ", "))
	}
	return string(text), nil
}

func builtInIDs() (ids []string) {
	files, _ := fs.Glob(builtIn, "builtin/*.lua") // fails only for a bad pattern
	for _, file := range files {
		ids = append(ids, idOf(file))
	}
	return ids
}

func isLua(file string) bool { return strings.EqualFold(filepath.Ext(file), ".lua") }

// titleOf is the name of a script that gives itself none.
func titleOf(file string) string {
	if file = filepath.Base(file); isLua(file) {
		file = file[:len(file)-len(".lua")]
	}
	return tidy(file, maxTitleLength)
}

// idOf makes "Hot_Potato.lua" hot-potato, which can be typed in a list.
func idOf(file string) string {
	apart := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(titleOf(file)), apart), "-")
}

// A reading is what a file held when it was looked at, or why it could not be read.
type reading struct {
	text, problem string
	line          int
}

func read(path string) reading {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return reading{problem: "it is not a file"}
	}
	text, err := config.ReadText(path)
	if failure, failed := errors.AsType[*config.TextError](err); failed {
		return reading{problem: failure.Err.Error(), line: failure.Line}
	}
	return reading{text: string(text)}
}

func (l *Library) loadReading(file string, r reading) (*program, *scriptapi.Failure) {
	id := idOf(file)
	if id == "" || id == "none" {
		r = reading{problem: "give the file another name, with letters or digits in it"}
	}
	if r.problem != "" {
		return nil, &scriptapi.Failure{ID: id, Name: titleOf(file), File: file, Line: r.line, Message: r.problem}
	}
	return l.load(id, file, r.text)
}

// A folder is what is known of the operator's files.
type folder struct {
	// builtIn never changes once the library is open.
	builtIn map[string]*program
	// seen is the last look, and taken the look that the shelf was made from. Both are by file name.
	seen, taken map[string]reading
	// good is the last version of each file that loaded, and bad why a later one did not.
	good map[string]*program
	bad  map[string]*scriptapi.Failure
	// lost is true while the folder cannot be read, so that this is logged once.
	lost bool
}

func (l *Library) openFolder() (err error) {
	f := &l.folder
	f.builtIn, f.good, f.bad = map[string]*program{}, map[string]*program{}, map[string]*scriptapi.Failure{}
	for _, id := range builtInIDs() {
		source, _ := BuiltInSource(id)
		p, failure := l.load(id, id+".lua", source)
		if failure != nil {
			return failure
		}
		f.builtIn[id] = p
	}
	if l.config.Dir != "" {
		if f.seen, err = readFolder(l.config.Dir); err != nil {
			return err
		}
	}
	l.take(f.seen)
	return nil
}

// readFolder passes over hidden files, which editors and macOS leave about, and the annotations.
func readFolder(dir string) (map[string]reading, error) {
	entries, err := os.ReadDir(dir)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the folder of scripts, %s: %w", dir, inner.Err)
	}
	files := map[string]reading{}
	for _, entry := range entries {
		if name := entry.Name(); isLua(name) && !strings.HasPrefix(name, ".") && !entry.IsDir() {
			if r := read(filepath.Join(dir, name)); !strings.HasPrefix(r.text, "---@meta") {
				files[name] = r
			}
		}
	}
	return files, err
}

// Look reads the folder, as Run does twice a second. A change is taken once two looks agree on it,
// so that neither half a file nor the gap in an editor's save is.
func (l *Library) Look() {
	l.looking.Lock()
	defer l.looking.Unlock()
	f := &l.folder
	files, err := readFolder(l.config.Dir)
	if err != nil && !f.lost {
		l.config.Log.Warn("the scripts stay as they were", "error", err)
	}
	if f.lost = err != nil; f.lost {
		return
	}
	settled := map[string]reading{}
	for _, look := range []map[string]reading{files, f.seen} {
		for name := range look {
			now, is := files[name]
			if before, was := f.seen[name]; is != was || now != before {
				now, is = f.taken[name]
			}
			if is {
				settled[name] = now
			}
		}
	}
	if f.seen = files; !maps.Equal(settled, f.taken) {
		l.take(settled)
	}
}

// take loads the files that have changed, and makes a new shelf.
func (l *Library) take(files map[string]reading) {
	f := &l.folder
	for name, r := range files {
		if before, known := f.taken[name]; known && before == r {
			continue
		}
		p, failure := l.loadReading(name, r)
		if f.bad[name] = failure; failure != nil {
			l.config.Log.Warn("a script was not loaded", "file", name, "line", failure.Line, "error", failure.Message, "keptLastGood", f.good[name] != nil)
		} else {
			f.good[name] = p
			l.config.Log.Info("a script was loaded", "file", name, "id", p.ID)
		}
	}
	f.taken = files
	maps.DeleteFunc(f.good, func(name string, _ *program) bool { _, is := files[name]; return !is })
	maps.DeleteFunc(f.bad, func(name string, _ *scriptapi.Failure) bool { _, is := files[name]; return !is })
	l.shelf.Store(l.shelve())
}

// shelve lets a file take the place of the built-in script with its id.
func (l *Library) shelve() *shelf {
	f := &l.folder
	s := &shelf{programs: maps.Clone(f.builtIn), broken: map[string]*scriptapi.Failure{}}
	for _, name := range slices.Sorted(maps.Keys(f.taken)) {
		id, p, failure := idOf(name), f.good[name], f.bad[name]
		switch rival := s.programs[id]; {
		case p == nil:
		case rival != f.builtIn[id]:
			failure = p.failure(0, fmt.Sprintf("%s has the same id, %s; rename one of them", rival.file, id))
		case rival == nil && len(s.programs) >= scriptapi.MaxOffered:
			failure = p.failure(0, fmt.Sprintf("a server offers %d scripts at most", scriptapi.MaxOffered))
		default:
			s.programs[id] = p
		}
		if failure != nil {
			s.broken[id] = failure
		}
		if failure != f.bad[name] {
			l.config.Log.Warn("a script is not offered", "file", name, "error", failure.Message)
		}
	}
	for _, p := range s.programs {
		s.rules = append(s.rules, p.Rule)
	}
	slices.SortFunc(s.rules, func(a, b scriptapi.Rule) int {
		return cmp.Or(strings.Compare(text.Fold(a.Name), text.Fold(b.Name)), strings.Compare(a.ID, b.ID))
	})
	return s
}
