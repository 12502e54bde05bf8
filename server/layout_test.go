// Package server_test holds the project to its layout, so that it cannot drift unnoticed.
package server_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// imports lists, for each package, the project's packages that it imports directly. An import that
// is not listed fails, and so does one that is listed and not made. docs/architecture.md has the layers.
var imports = map[string]string{
	"app":                        "engine engine/admission/machine engine/match engine/matchmaker engine/room engine/transport httpd httpd/about httpd/admin httpd/api httpd/refusal lease service/backup service/certificate service/checkpoint service/cluster service/cluster/directory service/daily service/gallery service/metrics service/moderation service/playtest service/progress service/replay service/script service/tournament service/webhook store",
	"cmd/cluster":                "testkit/testbed",
	"cmd/glimwick":               "app config datadir desktop doctor engine engine/admission engine/loop engine/matchmaker engine/room engine/transport game game/arena httpd lan logqueue service/backup service/certificate service/cluster/directory service/gallery service/playtest service/replay service/script service/webhook shared/protocol store testkit/client text/maptext web",
	"cmd/release":                "",
	"config":                     "datadir text",
	"datadir":                    "",
	"desktop":                    "datadir store",
	"doctor":                     "config datadir engine/admission/machine engine/transport httpd httpd/about service/certificate service/cluster/directory service/script shared/protocol store",
	"engine":                     "engine/admission engine/loop engine/matchmaker",
	"engine/admission":           "engine/loop engine/room shared/protocol",
	"engine/admission/machine":   "",
	"engine/loop":                "shared/motion",
	"engine/match":               "engine/match/view engine/prefetch game game/bot shared/motion shared/protocol",
	"engine/match/view":          "game shared/protocol",
	"engine/matchmaker":          "engine/admission engine/loop engine/match engine/room engine/room/options lease shared/motion shared/protocol text",
	"engine/prefetch":            "",
	"engine/room":                "engine/match engine/match/view engine/prefetch engine/room/chat engine/room/options engine/room/scriptapi game game/arena game/bot lease rating scoresheet shared/motion shared/protocol text",
	"engine/room/chat":           "shared/motion shared/protocol text",
	"engine/room/generate":       "engine/room shared/generate/output",
	"engine/room/options":        "engine/room/scriptapi game game/arena game/bot shared/motion shared/protocol text",
	"engine/room/scriptapi":      "game shared/protocol text",
	"engine/transport":           "engine/prefetch shared/motion shared/protocol text",
	"game":                       "game/arena game/mapgen shared/motion",
	"game/arena":                 "shared/motion",
	"game/bot":                   "game game/arena shared/motion",
	"game/generate":              "game game/arena shared/generate/output",
	"game/mapgen":                "game/arena shared/motion",
	"httpd":                      "engine/admission engine/admission/machine engine/room engine/transport game/arena httpd/openapi httpd/refusal service/cluster service/cluster/directory shared/protocol store text",
	"httpd/about":                "config httpd httpd/api service/gallery store text",
	"httpd/admin":                "engine engine/matchmaker engine/room engine/transport httpd httpd/api httpd/mappicture httpd/openapi httpd/refusal service/cluster service/cluster/directory service/gallery service/metrics service/moderation service/script service/webhook shared/protocol store text",
	"httpd/api":                  "config engine/matchmaker engine/room engine/room/options engine/transport game game/arena httpd httpd/mappicture httpd/openapi httpd/refusal scoresheet service/cluster service/daily service/gallery service/moderation service/playtest service/progress service/replay service/script service/tournament service/webhook shared/protocol store text text/maptext",
	"httpd/generate":             "engine/room engine/room/scriptapi httpd/admin httpd/api httpd/jsontype scoresheet service/cluster/directory service/gallery service/metrics service/playtest service/script service/tournament service/webhook shared/protocol store",
	"httpd/jsontype":             "",
	"httpd/mappicture":           "game/arena",
	"httpd/openapi":              "httpd/jsontype",
	"httpd/refusal":              "engine/admission engine/loop engine/matchmaker engine/room service/cluster service/gallery service/moderation service/playtest service/tournament shared/protocol store text",
	"lan":                        "",
	"lease":                      "",
	"logqueue":                   "",
	"rating":                     "",
	"scoresheet":                 "shared/protocol text",
	"service/backup":             "datadir service/outage sleep store",
	"service/certificate":        "sleep store",
	"service/checkpoint":         "engine/matchmaker engine/room engine/room/options lease scoresheet service/outage store",
	"service/cluster":            "engine engine/admission engine/loop engine/matchmaker engine/room engine/room/options lease service/checkpoint service/cluster/directory service/replay shared/protocol store",
	"service/cluster/directory":  "lease",
	"service/daily":              "engine/room/options game game/arena store",
	"service/gallery":            "engine/room/options game game/arena shared/protocol store text",
	"service/metrics":            "engine engine/admission engine/loop engine/matchmaker engine/transport service/backup service/certificate service/cluster service/outage service/replay service/webhook store",
	"service/moderation":         "engine/matchmaker engine/room service/outage shared/protocol sleep store text",
	"service/outage":             "",
	"service/playtest":           "game game/arena game/bot shared/motion shared/protocol text",
	"service/progress":           "engine/loop engine/matchmaker engine/room shared/protocol store",
	"service/replay":             "datadir engine/match/view game lease service/outage shared/motion shared/protocol sleep store",
	"service/script":             "config engine/match engine/match/view engine/room/options engine/room/scriptapi game game/bot service/script/sandbox shared/motion shared/protocol text",
	"service/script/sandbox":     "game shared/motion",
	"service/tournament":         "engine/matchmaker engine/room engine/room/options rating scoresheet service/cluster service/outage service/tournament/bracket shared/motion shared/protocol store text",
	"service/tournament/bracket": "",
	"service/webhook":            "scoresheet service/outage sleep store text",
	"shared/generate":            "shared/generate/output",
	"shared/generate/output":     "",
	"shared/motion":              "",
	"shared/motion/trajectories": "shared/motion",
	"shared/protocol":            "shared/motion",
	"sleep":                      "",
	"store":                      "datadir lease rating scoresheet sleep",
	"text":                       "shared/protocol",
	"text/extract":               "text",
	"text/maptext":               "game/arena text",
	"web":                        "",
	"web/precompress":            "",
}

// unrestricted are the folders of tests and benchmarks, whose packages may import any other.
var unrestricted = []string{"testkit", "bench"}

// owners are the only packages that may import a library, with their subfolders.
var owners = map[string]string{
	"nhooyr.io/websocket":            "engine/transport",
	"github.com/vmihailenco/msgpack": "shared/protocol",
	"github.com/labstack/echo":       "httpd",
	"github.com/yuin/gopher-lua":     "service/script",
	"github.com/nats-io/nats.go":     "service/cluster/directory",
	"github.com/standard-webhooks":   "service/webhook",
	"github.com/caddyserver":         "service/certificate",
	"go.uber.org/zap":                "service/certificate",
	"modernc.org/sqlite":             "store",
	"github.com/jackc/pgx":           "store",
}

// forbidden is the standard library that would give a folder's packages a clock, I/O or locks.
// A generator is no part of the server, and is exempt.
var forbidden = map[string][]string{
	"game":         {"time", "os", "io", "net", "log", "context", "math/rand", "crypto/rand"},
	"engine/match": {"os", "net", "sync"},
	"engine/room":  {"os", "net", "sync"},
	"engine/loop":  {"os", "net"},
}

var project = os.DirFS("..")

func nameOf(folder string) string {
	return strings.TrimPrefix(strings.TrimPrefix(folder, "server/"), "internal/")
}

func under(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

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

// eachGoFile visits the project's Go files, tests apart, with the name of their package.
func eachGoFile(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	for _, folder := range []string{"server", "shared", "web"} {
		eachSource(t, folder, `\.go$`, func(file string, source []byte) {
			parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			visit(nameOf(path.Dir(file)), parsed)
		})
	}
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, imported)
	}
	return paths
}

func TestEachPackageImportsExactlyWhatTheTableSays(t *testing.T) {
	found := map[string][]string{}
	eachGoFile(t, func(name string, file *ast.File) {
		list := found[name]
		for _, imported := range importsOf(file) {
			if ours, ok := strings.CutPrefix(imported, "glimwick/"); ok {
				list = append(list, nameOf(ours))
			}
		}
		found[name] = list
	})
	for name, list := range found {
		if slices.ContainsFunc(unrestricted, func(folder string) bool { return under(name, folder) }) {
			continue
		}
		slices.Sort(list)
		got := strings.Join(slices.Compact(list), " ")
		if want, listed := imports[name]; !listed || got != want {
			t.Errorf("package %s imports %q, and the table says %q", name, got, want)
		}
	}
	for name := range imports {
		if _, exists := found[name]; !exists {
			t.Errorf("the table lists %s, which is no package", name)
		}
	}
}

func TestLibrariesStayWhereTheyBelong(t *testing.T) {
	eachGoFile(t, func(name string, file *ast.File) {
		for _, imported := range importsOf(file) {
			for library, owner := range owners {
				if under(imported, library) && !under(name, owner) {
					t.Errorf("%s imports %s, which only %s may", name, imported, owner)
				}
			}
			for folder, libraries := range forbidden {
				if under(name, folder) && path.Base(name) != "generate" && slices.ContainsFunc(libraries, func(library string) bool { return under(imported, library) }) {
					t.Errorf("%s may not import %s", name, imported)
				}
			}
			if name == "game" && under(imported, "sync") {
				t.Errorf("the rules import %s", imported)
			}
		}
	})
}

func TestNoTypeHasMoreMethodsThanOneJobNeeds(t *testing.T) {
	const most = 40
	methods := map[string]int{}
	eachGoFile(t, func(name string, file *ast.File) {
		for _, declaration := range file.Decls {
			if f, is := declaration.(*ast.FuncDecl); is && f.Recv != nil && name != "game" {
				methods[name+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")]++
			}
		}
	})
	for name, count := range methods {
		if count > most {
			t.Errorf("%s has %d methods: split it by its jobs", name, count)
		}
	}
}

func TestTheBrowsersNetcodeTouchesNoDOMAndNoRenderer(t *testing.T) {
	drawing := regexp.MustCompile(`from '(pixi\.js|preact|@preact/signals'|[./]*(render|pages|controls|audio|admin)/)|\b(document|window)\.\w`)
	for _, folder := range []string{"web/src/net", "web/src/play"} {
		eachSource(t, folder, `\.tsx?$`, func(file string, source []byte) {
			if found := drawing.Find(source); found != nil {
				t.Errorf("%s has %q", file, found)
			}
		})
	}
}
