package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/text"
)

const root = "server/internal/"

// An entry is one message, in one file. Its id is its English template.
type entry struct {
	ID      string `json:"id"`
	File    string `json:"file"`
	Comment string `json:"comment,omitempty"`
}

// makers are the functions that make a message, with the position of the template among their arguments.
var makers = map[string]int{"text.Msg": 0, "text.Refuse": 0, "refusal.New": 1, "refusal.For": 1}

// english are the folders whose messages no player reads. They are checked, but not listed.
var english = []string{"httpd/admin/", "testkit/"}

// carriers are the types that take text to a player, with the only files that may fill one in themselves: those
// that pass on a person's or a script's own words. The folders in exempt may fill in any.
var (
	carriers = map[string][]string{
		"protocol.Goodbye": nil,
		"protocol.Chat":    {"engine/room/commands_chat.go", "engine/room/roster.go", "engine/room/scripts.go"},
		"text.Message":     {"service/script/messages.go"},
	}
	exempt = []string{"text/", "testkit/"}
)

// extract reads the syntax alone, with no type checking, which would take seconds.
func extract(project fs.FS) ([]entry, error) {
	var entries []entry
	var faults []error
	err := fs.WalkDir(project, strings.TrimSuffix(root, "/"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(project, path)
		if err != nil {
			return err
		}
		s := source{files: token.NewFileSet(), path: path}
		s.file, err = parser.ParseFile(s.files, path, content, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		s.read()
		faults = append(faults, s.faults...)
		if !within(path, english) {
			entries = append(entries, s.entries...)
		}
		return nil
	})
	return entries, errors.Join(append(faults, err)...)
}

// A source is one Go file, and what has been found in it.
type source struct {
	files   *token.FileSet
	file    *ast.File
	path    string
	entries []entry
	faults  []error
}

func (s *source) read() {
	for _, declaration := range s.file.Decls {
		if function, is := declaration.(*ast.FuncDecl); is && function.Recv == nil {
			if _, makes := makers[s.qualified(function.Name)]; makes {
				continue // it passes its caller's template on
			}
		}
		ast.Inspect(declaration, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				s.readCall(node)
			case *ast.CompositeLit:
				s.readLiteral(node)
			}
			return true
		})
	}
}

// readLiteral refuses a text that goes round the makers, and so would reach players in English only.
func (s *source) readLiteral(literal *ast.CompositeLit) {
	if literal.Type == nil {
		return
	}
	name := types.ExprString(literal.Type)
	if allowed, carries := carriers[name]; carries && len(literal.Elts) > 0 && !within(s.path, allowed) && !within(s.path, exempt) {
		s.faults = append(s.faults, fmt.Errorf("%s: make this %s from a text.Msg, so that it can be translated", s.files.Position(literal.Pos()), name))
	}
}

func within(path string, places []string) bool {
	return slices.ContainsFunc(places, func(place string) bool { return strings.HasPrefix(path, root+place) })
}

// qualified returns a function's name with that of its package.
func (s *source) qualified(function ast.Expr) string {
	if name, is := function.(*ast.Ident); is {
		return s.file.Name.Name + "." + name.Name
	}
	return types.ExprString(function)
}

func (s *source) readCall(call *ast.CallExpr) {
	at, makes := makers[s.qualified(call.Fun)]
	if !makes || len(call.Args) <= at {
		return
	}
	template, err := checked(call.Args[at], call.Args[at+1:])
	if err != nil {
		s.faults = append(s.faults, fmt.Errorf("%s: %w", s.files.Position(call.Pos()), err))
		return
	}
	found := entry{ID: template, File: s.path, Comment: s.commentAbove(call)}
	if !slices.Contains(s.entries, found) {
		s.entries = append(s.entries, found)
	}
}

// checked returns a call's template, if the pairs of name and value fill it exactly.
func checked(expression ast.Expr, pairs []ast.Expr) (string, error) {
	template, constant := literal(expression)
	if !constant {
		return "", fmt.Errorf("the template %s is not a constant: write it out in the call", types.ExprString(expression))
	}
	parsed, err := text.Parse(template)
	if err != nil {
		return "", err
	}
	wanted := parsed.Placeholders()
	var given []string
	for pair := range slices.Chunk(pairs, 2) {
		name, constant := literal(pair[0])
		if !constant || len(pair) < 2 {
			return "", errors.New("the arguments must be pairs of a name, written out, and a value")
		}
		if words, constant := literal(pair[1]); constant && strings.Contains(words, " ") {
			return "", fmt.Errorf("the argument %q would stay English: make it a message", words)
		}
		given = append(given, name)
	}
	slices.Sort(given)
	if !slices.Equal(given, wanted) {
		return "", fmt.Errorf("the arguments are %v, and the template's placeholders %v", given, wanted)
	}
	return template, nil
}

func literal(expression ast.Expr) (string, bool) {
	basic, is := expression.(*ast.BasicLit)
	if !is || basic.Kind != token.STRING {
		return "", false
	}
	value, err := strconv.Unquote(basic.Value)
	return value, err == nil
}

func (s *source) commentAbove(call *ast.CallExpr) string {
	line := s.files.Position(call.Pos()).Line
	for _, group := range s.file.Comments {
		if s.files.Position(group.End()).Line == line-1 {
			_, comment, _ := strings.Cut(group.Text(), "Translators:")
			return strings.Join(strings.Fields(comment), " ")
		}
	}
	return ""
}
