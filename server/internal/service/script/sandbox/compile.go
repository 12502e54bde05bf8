package sandbox

import (
	"errors"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// chunkName stands for the file in Lua's messages, so that a line number is found whatever the file is called.
const chunkName = "script"

// Compile returns a script's code. It never changes, and any number of states can run it.
func Compile(source string) (code *lua.FunctionProto, failure *Error) {
	defer func() {
		cause := recover()
		if cause != nil {
			failure = errorAt(0, "it could not be compiled: %v", cause)
		}
	}()
	chunk, failure := parseSource(source)
	if failure != nil {
		return nil, failure
	}
	failure = rewrite(chunk)
	if failure != nil {
		return nil, failure
	}
	code, err := lua.Compile(chunk, chunkName)
	if e, ok := errors.AsType[*lua.CompileError](err); ok { // it returns no other kind
		return nil, errorAt(e.Line, "%s", e.Message)
	}
	return code, nil
}

func parseSource(source string) ([]ast.Stmt, *Error) {
	switch {
	case len(source) > MaxSourceBytes:
		return nil, errorAt(0, "it has %d bytes, and a script may have %d", len(source), MaxSourceBytes)
	case strings.TrimSpace(source) == "":
		return nil, errorAt(0, "it is empty")
	case strings.HasPrefix(source, `{\rtf`):
		return nil, errorAt(0, "it is rich text; save it as plain text")
	case strings.HasPrefix(source, "#"): // as Lua itself skips a first line such as #!/usr/bin/lua
		source = "--" + source
	}
	chunk, err := parse.Parse(strings.NewReader(normalizeSpace(source)), chunkName)
	e, ok := errors.AsType[*parse.Error](err)
	switch {
	case err == nil:
		return chunk, nil
	case !ok:
		return nil, &Error{Err: err}
	case e.Pos.Line == parse.EOF:
		lastLine := strings.Count(strings.TrimSpace(source), "\n") + 1
		return nil, errorAt(lastLine, "%s at the end of the file: is an `end` or a closing bracket missing?", e.Message)
	case len(e.Token) == 1 && (e.Token[0] < ' ' || e.Token[0] > '~'):
		return nil, errorAt(e.Pos.Line, "column %d has a character that Lua does not know, such as a curly quote", e.Pos.Column)
	case e.Token == "":
		return nil, errorAt(e.Pos.Line, "%s", e.Message)
	}
	return nil, errorAt(e.Pos.Line, "%s near '%.40s'", e.Message, e.Token)
}

// lexeme finds the next long bracket, comment, quoted string or unusual space.
var lexeme = regexp.MustCompile(`(--)?\[(=*)\[|--.*|"(?:\\(?s:.)|[^"\\\n])*"?|'(?:\\(?s:.)|[^'\\\n])*'?|[\f\v\x{a0}]`)

// normalizeSpace makes a plain space of whatever separates tokens and gopher-lua's scanner would
// refuse: a form feed, a vertical tab, or a comment such as --[=====]. So it does of a no-break
// space, which code that is copied from a web page often has. Strings and lines stay as they are.
func normalizeSpace(source string) string {
	var out strings.Builder
	for {
		found := lexeme.FindStringSubmatchIndex(source)
		if found == nil {
			return out.String() + source
		}
		start, end := found[0], found[1]
		isLong := found[4] >= 0
		if isLong {
			inside, _, _ := strings.Cut(source[end:], "]"+source[found[4]:found[5]]+"]")
			end += len(inside)
		}
		if isLong || source[start] == '"' || source[start] == '\'' {
			out.WriteString(source[:end])
		} else {
			out.WriteString(source[:start] + " ")
		}
		source = source[end:]
	}
}
