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
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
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

// BuiltInTranslations returns the file of translations beside a built-in script, or nothing if they are in the script.
func BuiltInTranslations(id string) string {
	text, _ := builtIn.ReadFile("builtin/" + idOf(id) + companionEnding)
	return string(text)
}

func builtInIDs() (ids []string) {
	files, _ := fs.Glob(builtIn, "builtin/*.lua") // fails only for a bad pattern
	for _, file := range files {
		if !isCompanion(file) {
			ids = append(ids, idOf(file))
		}
	}
	return ids
}

func isLua(file string) bool { return strings.EqualFold(filepath.Ext(file), ".lua") }

// lookalike matches a script that an editor has given another ending, such as rule.lua.txt, and backup the
// endings that are put on a script to set it aside.
var (
	lookalike = regexp.MustCompile(`(?i)^(.+?)\.(lua.+|lau)$`)
	backup    = regexp.MustCompile(`(?i)(~|#|\.(bak|backup|old|orig|off|disabled|save|sw[a-p]|tmp))$`)
)

// stem returns a file's name without .lua, or what stands in its place.
func stem(file string) string {
	file = filepath.Base(file)
	if isLua(file) {
		return file[:len(file)-len(".lua")]
	}
	return lookalike.ReplaceAllString(file, "$1")
}

func wrongName(file string) string {
	name := stem(file)
	if name == file {
		name = strings.TrimSuffix(file, filepath.Ext(file))
	}
	return fmt.Sprintf("a script's name must end in .lua; save it as plain text, with the name %s.lua", name)
}

// titleOf is the name of a script that gives itself none.
func titleOf(file string) string { return cleanLine(stem(file), maxTitleLength) }

// idOf makes "Hot_Potato.lua" hot-potato, which can be typed in a list.
func idOf(file string) string {
	apart := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(titleOf(file)), apart), "-")
}

// A fileContent is what a file held when it was scanned, or why it could not be read.
type fileContent struct {
	text, problem string
	line          int
	// unrelated is true for a file or a folder that does not seem meant as a script. It is not read.
	unrelated bool
	// beside is a script's translations, so that a change in either loads both.
	beside companion
}

func read(path string) fileContent {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fileContent{problem: "it is not a file"}
	}
	text, err := config.ReadText(path)
	if failure, ok := errors.AsType[*config.TextError](err); ok {
		return fileContent{problem: failure.Err.Error(), line: failure.Line}
	}
	return fileContent{text: string(text)}
}

// readScript reads a script, and the translations beside it.
func readScript(path string) fileContent {
	content, beside := read(path), companionName(path)
	if _, err := os.Stat(beside); err == nil {
		translations := read(beside)
		content.beside = companion{file: filepath.Base(beside), text: translations.text, problem: translations.problem}
	}
	return content
}

func (l *Library) loadFile(file string, r fileContent) (*program, *scriptapi.Failure) {
	id := idOf(file)
	if id == "" || id == "none" {
		r = fileContent{problem: "give the file another name, with letters or digits in it"}
	}
	if r.problem != "" {
		return nil, &scriptapi.Failure{ID: id, Name: titleOf(file), File: file, Line: r.line, Message: r.problem}
	}
	return l.load(id, file, r.text, r.beside)
}

// A folder is what is known of the operator's files.
type folder struct {
	// builtIn never changes once the library is open.
	builtIn map[string]*program
	// scanned is the last scan, and loaded the files that the catalog was made from. Both are by file name.
	scanned, loaded map[string]fileContent
	// good is the last version of each file that loaded, and bad why a later one did not.
	good map[string]*program
	bad  map[string]*scriptapi.Failure
	// unreadable is true while the folder cannot be read, so that this is logged once.
	unreadable bool
}

// builtInPrograms loads the built-in scripts, by id. A program never changes, so all libraries share them.
var builtInPrograms = sync.OnceValues(func() (map[string]*program, *scriptapi.Failure) {
	programs, loader := map[string]*program{}, &Library{config: Config{Now: time.Now}}
	for _, id := range builtInIDs() {
		source, _ := BuiltInSource(id)
		var beside companion
		if text := BuiltInTranslations(id); text != "" {
			beside = companion{file: id + companionEnding, text: text}
		}
		p, failure := loader.load(id, id+".lua", source, beside)
		if failure != nil {
			return nil, failure
		}
		p.BuiltIn, programs[id] = true, p
	}
	return programs, nil
})

func (l *Library) openFolder() (err error) {
	programs, failure := builtInPrograms()
	if failure != nil {
		return failure
	}
	f := &l.folder
	f.builtIn, f.good, f.bad = maps.Clone(programs), map[string]*program{}, map[string]*scriptapi.Failure{}
	if l.config.Dir != "" {
		f.scanned, err = readFolder(l.config.Dir)
		if err != nil {
			return err
		}
	}
	l.loadChanged(f.scanned)
	return nil
}

// readFolder passes over hidden files, which editors and macOS leave about, and the annotations.
func readFolder(dir string) (map[string]fileContent, error) {
	entries, err := os.ReadDir(dir)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the folder of scripts, %s: %w", dir, inner.Err)
	}
	files := map[string]fileContent{}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."), isCompanion(name):
		case isLua(name):
			if r := readScript(filepath.Join(dir, name)); !strings.HasPrefix(r.text, "---@meta") {
				files[name] = r
			}
		case lookalike.MatchString(name) && !backup.MatchString(name):
			files[name] = fileContent{problem: wrongName(name)}
		default:
			files[name] = fileContent{unrelated: true}
		}
	}
	return files, err
}

// Scan reads the folder, as Run does twice a second. A change is loaded only once two scans agree on it,
// so that a half-written file, or one that an editor has removed while saving, is ignored.
func (l *Library) Scan() {
	l.scanning.Lock()
	defer l.scanning.Unlock()
	f := &l.folder
	files, err := readFolder(l.config.Dir)
	if err != nil && !f.unreadable {
		l.config.Log.Warn("the scripts stay as they were", "error", err)
	}
	f.unreadable = err != nil
	if f.unreadable {
		return
	}
	settled := map[string]fileContent{}
	for _, scan := range []map[string]fileContent{files, f.scanned} {
		for name := range scan {
			now, is := files[name]
			if before, was := f.scanned[name]; is != was || now != before {
				now, is = f.loaded[name]
			}
			if is {
				settled[name] = now
			}
		}
	}
	f.scanned = files
	if !maps.Equal(settled, f.loaded) {
		l.loadChanged(settled)
	}
}

// loadChanged loads the files that have changed, and publishes a new catalog.
func (l *Library) loadChanged(files map[string]fileContent) {
	f := &l.folder
	for name, r := range files {
		if before, known := f.loaded[name]; known && before == r {
			continue
		}
		if r.unrelated {
			l.config.Log.Info("a file among the scripts was passed over, because its name does not end in .lua", "file", name)
			continue
		}
		p, failure := l.loadFile(name, r)
		f.bad[name] = failure
		if failure != nil {
			l.config.Log.Warn("a script was not loaded", "file", name, "line", failure.Line, "error", failure.Message, "keptLastGood", f.good[name] != nil)
		} else {
			f.good[name] = p
			l.config.Log.Info("a script was loaded", "file", name, "id", p.ID)
		}
	}
	f.loaded = files
	maps.DeleteFunc(f.good, func(name string, _ *program) bool { _, is := files[name]; return !is })
	maps.DeleteFunc(f.bad, func(name string, _ *scriptapi.Failure) bool { _, is := files[name]; return !is })
	l.catalog.Store(l.buildCatalog())
}

// buildCatalog lists the built-in scripts and the folder's. A file replaces the built-in script with its id.
func (l *Library) buildCatalog() *catalog {
	f := &l.folder
	c := &catalog{programs: maps.Clone(f.builtIn), broken: map[string]*scriptapi.Failure{}}
	for _, name := range slices.Sorted(maps.Keys(f.loaded)) {
		id, p, failure := idOf(name), f.good[name], f.bad[name]
		switch rival := c.programs[id]; {
		case p == nil:
		case rival != f.builtIn[id]:
			failure = p.failure(0, fmt.Sprintf("%s has the same id, %s; rename one of them", rival.file, id))
		case rival == nil && len(c.programs) >= scriptapi.MaxOffered:
			failure = p.failure(0, fmt.Sprintf("a server offers %d scripts at most", scriptapi.MaxOffered))
		default:
			c.programs[id] = p
		}
		if failure != nil && (c.broken[id] == nil || isLua(name)) {
			c.broken[id] = failure
		}
		if failure != f.bad[name] {
			l.config.Log.Warn("a script is not offered", "file", name, "error", failure.Message)
		}
	}
	for _, p := range c.programs {
		c.rules = append(c.rules, p.Rule)
	}
	slices.SortFunc(c.rules, func(a, b scriptapi.Rule) int {
		return cmp.Or(strings.Compare(text.Fold(a.Name), text.Fold(b.Name)), strings.Compare(a.ID, b.ID))
	})
	return c
}
