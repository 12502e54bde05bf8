package script

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"glimwick/server/internal/engine/room/scriptapi"
)

const (
	// chunkName stands for the file in Lua's messages, so that a line number is found whatever the file is called.
	chunkName = "script"
	// joinName is the global that `..` is compiled to call. No script can spell it as a variable.
	joinName = "(..)"
)

// A program is one version of a script. It never changes, and any number of states run it.
type program struct {
	scriptapi.Rule
	file, source string
	proto        *lua.FunctionProto
}

func (p *program) failure(line int, message string) *scriptapi.Failure {
	return &scriptapi.Failure{ID: p.ID, Name: p.Name, File: p.file, Line: line, Message: cleanLine(message, maxMessageLength)}
}

// compile fills in the program's code.
func (p *program) compile() (failure *scriptapi.Failure) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = p.failure(0, fmt.Sprint("it could not be compiled: ", cause))
		}
	}()
	switch {
	case len(p.source) > maxSourceBytes:
		return p.failure(0, fmt.Sprintf("it has %d bytes, and a script may have %d", len(p.source), maxSourceBytes))
	case strings.TrimSpace(p.source) == "":
		return p.failure(0, "it is empty")
	}
	source := p.source
	if strings.HasPrefix(source, "#") { // as Lua itself skips a first line such as #!/usr/bin/lua
		source = "--" + source
	}
	chunk, err := parse.Parse(strings.NewReader(source), chunkName)
	if err != nil { // code that is copied from a web page often has no-break spaces between its words
		source = strings.ReplaceAll(source, "\u00a0", " ")
		chunk, err = parse.Parse(strings.NewReader(source), chunkName)
	}
	if err == nil {
		err = meterJoins(reflect.ValueOf(chunk), 0, 0)
	}
	if err == nil {
		p.proto, err = lua.Compile(chunk, chunkName)
	}
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		return p.failure(e.Line, e.Message)
	}
	e, ok := errors.AsType[*parse.Error](err)
	switch {
	case !ok:
		return p.failure(0, err.Error())
	case e.Pos.Line == parse.EOF:
		return p.failure(strings.Count(strings.TrimSpace(source), "\n")+1, e.Message+" at the end of the file: is an `end` or a closing bracket missing?")
	case e.Message == "Invalid token":
		return p.failure(e.Pos.Line, fmt.Sprintf("column %d has a character that Lua does not know, such as a curly quote", e.Pos.Column))
	case e.Token == "":
		return p.failure(e.Pos.Line, e.Message)
	}
	return p.failure(e.Pos.Line, fmt.Sprintf("%s near '%.40s'", e.Message, e.Token))
}

// meterJoins turns each `a .. b` below a node into a call. As an instruction it would cost one
// whatever its length, and forty doublings of a string are a terabyte.
func meterJoins(v reflect.Value, depth, line int) (err error) {
	switch v.Kind() {
	case reflect.Interface:
		node, ok := reflect.TypeAssert[ast.PositionHolder](v)
		if !ok {
			return nil
		}
		line = max(line, node.Line())
		if depth > maxNesting {
			return &parse.Error{Pos: ast.Position{Line: line}, Message: fmt.Sprintf("this is nested more than %d deep", maxNesting)}
		}
		if join, ok := node.(*ast.StringConcatOpExpr); ok {
			call := &ast.FuncCallExpr{Func: &ast.IdentExpr{Value: joinName}, Args: []ast.Expr{join.Lhs, join.Rhs}, AdjustRet: true}
			for _, made := range []ast.Expr{call, call.Func} {
				made.SetLine(join.Line())
				made.SetLastLine(join.LastLine())
			}
			v.Set(reflect.ValueOf(call))
		}
		return meterJoins(v.Elem(), depth+1, line)
	case reflect.Pointer:
		return meterJoins(v.Elem(), depth, line)
	case reflect.Slice:
		for i := 0; i < v.Len() && err == nil; i++ {
			err = meterJoins(v.Index(i), depth, line)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			if v.Field(i).CanSet() {
				err = meterJoins(v.Field(i), depth, line)
			}
		}
	}
	return err
}
