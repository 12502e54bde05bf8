// Package server_test holds the project to its layout, so that it cannot drift unnoticed.
package server_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// arrows says what each package may import, and through that whatever those may. A package's
// subfolders follow its rule, and may import it. docs/architecture.md draws the same table.
var arrows = map[string][]string{
	"motion":      {},
	"protocol":    {"motion"},
	"generate":    {},
	"words":       {},
	"prefetch":    {},
	"game":        {"motion"},
	"bot":         {"game"},
	"view":        {"game", "protocol"},
	"replay":      {"view", "store", "outage"},
	"room":        {"bot", "house", "view", "words", "prefetch"},
	"house":       {"game"},
	"script":      {"bot", "house", "words", "settings"},
	"loop":        {"room"},
	"socket":      {"protocol", "prefetch"},
	"store":       {},
	"settings":    {},
	"outage":      {},
	"machine":     {},
	"metrics":     {"cluster", "socket"},
	"checkpoint":  {"loop", "store", "outage"},
	"directory":   {},
	"cluster":     {"directory", "checkpoint"},
	"httpd":       {"replay", "metrics", "script", "machine"},
	"client":      {"socket", "machine"},
	"lockstep":    {"loop"},
	"testbed":     {},
	"clustertest": {},
	"wiretest":    {},
	"web":         {},
	"bench":       {"testbed", "httpd", "client"},
	"cmd":         {"httpd", "client", "settings", "testbed", "web"},
}

// owners are the only packages that may import a library.
var owners = map[string]string{
	"nhooyr.io/websocket":            "socket",
	"github.com/vmihailenco/msgpack": "protocol",
	"github.com/labstack/echo":       "httpd",
	"github.com/yuin/gopher-lua":     "script",
	"github.com/nats-io/nats.go":     "directory",
	"modernc.org/sqlite":             "store",
	"github.com/jackc/pgx":           "store",
}

// shunned is the standard library that would give a package a clock, I/O or locks.
var shunned = map[string][]string{
	"game": {"time", "os", "io", "net", "sync", "log", "context", "math/rand", "crypto/rand"},
	"bot":  {"time", "os", "io", "net", "log", "context", "math/rand", "crypto/rand"},
	"room": {"os", "net", "sync"},
	"loop": {"os", "net"},
}

var project = os.DirFS("..")

func nameOf(folder string) string {
	for _, prefix := range []string{"server/internal/", "server/", "shared/"} {
		folder = strings.TrimPrefix(folder, prefix)
	}
	name, _, _ := strings.Cut(folder, "/")
	return name
}

func reaches(from, to string) bool {
	return from == to || slices.ContainsFunc(arrows[from], func(next string) bool { return reaches(next, to) })
}

func under(imported, library string) bool { return strings.HasPrefix(imported+"/", library+"/") }

// eachSource visits the files below a folder that match a pattern, tests apart.
func eachSource(t *testing.T, folder, pattern string, visit func(file string, source []byte)) {
	t.Helper()
	wanted, visited := regexp.MustCompile(pattern), 0
	err := fs.WalkDir(project, folder, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "node_modules":
			return fs.SkipDir
		case !wanted.MatchString(file) || strings.HasSuffix(file, "_test.go") || strings.Contains(file, ".test."):
			return nil
		}
		source, err := fs.ReadFile(project, file)
		visit(file, source)
		visited++
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("read %d files in %s: %v", visited, folder, err)
	}
}

func TestGoPackagesImportOnlyWhatTheyMay(t *testing.T) {
	for _, folder := range []string{"server", "shared", "web"} {
		eachSource(t, folder, `\.go$`, func(file string, source []byte) {
			name := nameOf(path.Dir(file))
			if _, known := arrows[name]; !known {
				t.Errorf("%s: package %s has no line in the table of arrows", file, name)
			}
			parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range parsed.Imports {
				if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(name, imported) {
					t.Errorf("%s may not import %s", file, imported)
				}
			}
		})
	}
}

func mayImport(name, imported string) bool {
	if ours, ok := strings.CutPrefix(imported, "glimwick/"); ok {
		return reaches(name, nameOf(ours))
	}
	for library, owner := range owners {
		if under(imported, library) {
			return name == owner
		}
	}
	return !slices.ContainsFunc(shunned[name], func(library string) bool { return under(imported, library) })
}

func TestTheBrowsersNetcodeTouchesNoDOMAndNoRenderer(t *testing.T) {
	forbidden := regexp.MustCompile(`from '(pixi\.js|preact|@preact/signals'|[./]*(render|pages|controls|audio|admin)/)|\b(document|window)\.\w`)
	for _, folder := range []string{"web/src/net", "web/src/play"} {
		eachSource(t, folder, `\.tsx?$`, func(file string, source []byte) {
			if found := forbidden.Find(source); found != nil {
				t.Errorf("%s has %q", file, found)
			}
		})
	}
}
