package sandbox

// This file finds calls of functions that do not exist, without running the script.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/yuin/gopher-lua/ast"
)

// withheld are the globals of Lua 5.1 that the sandbox leaves out.
var withheld = strings.Fields(`collectgarbage coroutine debug dofile gcinfo getfenv io load loadfile loadstring module newproxy os package require setfenv`)

// A callSite is a call of `global`, of `global.field`, or with no global of a field or method of some other value.
type callSite struct {
	line          int
	global, field string
	// locals are the names in scope there.
	locals []string
}

func (c callSite) name() string { return strings.Trim(c.global+"."+c.field, ".") }

// A survey is what a script calls, and all that it might define.
type survey struct {
	walker
	calls []callSite
	// defined has the globals and the `global.field`s that the script assigns, or tests before it uses them.
	defined map[string]bool
	// fields has every string that could be a table's key, and computesKeys is true if the script
	// also makes keys as it runs, or has an __index function.
	fields       map[string]int
	computesKeys bool
	// bareUses counts how often a global is used other than for a named field. A table that is may gain any function.
	bareUses map[string]int
	// localLines has the line on which each local is declared.
	localLines map[string]int
}

// UnknownCalls returns an error for each function that a script calls and that neither it nor the
// state defines, whether or not the call can be reached. Where it cannot be sure, it is silent.
func (s *State) UnknownCalls(source string) (unknown []*Error) {
	chunk, failure := parseSource(source)
	if failure != nil {
		return []*Error{failure}
	}
	v := &survey{defined: map[string]bool{}, fields: map[string]int{}, bareUses: map[string]int{}, localLines: map[string]int{}}
	v.onStmt, v.onExpr = v.noteStmt, v.noteExpr
	v.block(chunk, nil)
	if v.failure != nil {
		return []*Error{v.failure}
	}
	slices.SortStableFunc(v.calls, func(a, b callSite) int { return a.line - b.line })
	functions, reported := s.FunctionNames(), map[string]bool{}
	for _, call := range v.calls {
		if !reported[call.name()] && len(unknown) < maxUnknownCalls && !v.mayExist(call, functions) {
			reported[call.name()] = true
			unknown = append(unknown, v.explain(call, functions))
		}
	}
	return unknown
}

// maxUnknownCalls bounds the errors of one script.
const maxUnknownCalls = 20

// path returns the global and the field of `global`, `global.field` or `anything.field`.
func (v *survey) path(e ast.Expr) (global, field string) {
	index, ok := e.(*ast.AttrGetExpr)
	if !ok {
		return v.global(e), ""
	}
	if key, ok := index.Key.(*ast.StringExpr); ok {
		return v.global(index.Object), key.Value
	}
	return "", ""
}

func (v *survey) define(exprs ...ast.Expr) {
	for _, e := range exprs {
		global, field := v.path(e)
		if global != "" {
			v.defined[callSite{global: global, field: field}.name()] = true
		}
	}
}

func (v *survey) noteStmt(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		v.define(s.Lhs...)
		for _, target := range s.Lhs {
			if index, ok := target.(*ast.AttrGetExpr); ok && !is[ast.ConstExpr](index.Key) {
				v.computesKeys = v.computesKeys || is[*ast.StringConcatOpExpr](index.Key) || is[*ast.FuncCallExpr](index.Key)
			}
		}
	case *ast.FuncDefStmt:
		v.define(s.Name.Func)
		v.fields[s.Name.Method]++
		if global := v.global(s.Name.Receiver); global != "" {
			v.defined[global+"."+s.Name.Method] = true
		}
	case *ast.LocalAssignStmt:
		for _, name := range s.Names {
			v.localLines[name] = s.Line()
		}
	case *ast.IfStmt:
		v.define(s.Condition)
	}
	return stmt
}

func (v *survey) noteExpr(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.StringExpr:
		v.fields[e.Value]++
	case *ast.TableExpr:
		for _, field := range e.Fields {
			key, ok := field.Key.(*ast.StringExpr)
			v.computesKeys = v.computesKeys || ok && key.Value == "__index" && is[*ast.FunctionExpr](field.Value)
		}
	case *ast.IdentExpr:
		v.bareUses[v.global(e)]++
	case *ast.AttrGetExpr:
		global, _ := v.path(e)
		v.bareUses[global]--
	case *ast.LogicalOpExpr:
		v.define(e.Lhs)
	case *ast.UnaryNotOpExpr:
		v.define(e.Expr)
	case *ast.RelationalOpExpr:
		v.define(e.Lhs)
	case *ast.FuncCallExpr:
		call := callSite{line: e.Line(), global: v.global(e.Receiver), field: e.Method, locals: slices.Clone(v.locals)}
		if e.Func != nil {
			call.global, call.field = v.path(e.Func)
			v.fields[call.field]-- // a call does not define it
		}
		if call.name() == "type" {
			v.define(e.Args...)
		}
		if call.name() != "" {
			v.calls = append(v.calls, call)
		}
	}
	return expr
}

func (v *survey) mayExist(call callSite, functions []string) bool {
	isLibrary := slices.ContainsFunc(functions, func(name string) bool { return strings.HasPrefix(name, call.global+".") })
	switch {
	case v.defined[call.name()], slices.Contains(functions, call.name()), call.global == "_G":
		return true
	case call.global != "" && !isLibrary && !v.defined[call.global]:
		return v.bareUses["_G"] > 0 || v.defined["_G."+call.global]
	case isLibrary && !v.defined[call.global] && v.bareUses[call.global] == 0:
		return false
	case slices.Contains(withheld, call.global): // it was tested for, so this call is not meant to happen
		return true
	}
	// It is a field of a value that could be any table, or a string.
	return v.computesKeys || v.fields[call.field] > 0 ||
		slices.ContainsFunc(functions, func(name string) bool { return lastPart(name) == call.field })
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (v *survey) explain(call callSite, functions []string) *Error {
	name := call.name()
	if slices.Contains(withheld, call.global) {
		return errorAt(call.line, "there is no function %s: scripts have no %s", name, call.global)
	}
	if line, ok := v.localLines[call.global]; ok {
		return errorAt(call.line, "there is no function %s here: the local %s of line %d is known only after that line, and inside its block", name, call.global, line)
	}
	candidates := slices.Concat(functions, slices.Sorted(maps.Keys(v.defined)))
	// A local may be the function that was meant, or its table if the script defines such a field somewhere.
	if call.field == "" || v.fields[call.field] > 0 {
		for _, local := range call.locals {
			candidates = append(candidates, callSite{global: local, field: call.field}.name())
		}
	}
	if call.global == "" {
		candidates = nil
		for _, function := range functions {
			candidates = append(candidates, lastPart(function))
		}
		for field, definitions := range v.fields {
			if definitions > 0 && isName(field) {
				candidates = append(candidates, field)
			}
		}
	}
	return errorAt(call.line, "there is no function %.64s; the nearest is %s", name, nearest(name, candidates))
}

// nearest returns the candidate that is the fewest edits away. The right name in the wrong table counts as one edit.
func nearest(typed string, candidates []string) string {
	typed = strings.ToLower(typed[:min(len(typed), 64)])
	distance := func(name string) int {
		name = strings.ToLower(name)
		if lastPart(name) == lastPart(typed) {
			return min(levenshtein.ComputeDistance(typed, name), 1)
		}
		return levenshtein.ComputeDistance(typed, name)
	}
	return slices.MinFunc(candidates, func(a, b string) int {
		return cmp.Or(distance(a)-distance(b), sharedLetters(typed, b)-sharedLetters(typed, a), strings.Compare(a, b))
	})
}

// sharedLetters breaks ties in favour of a name whose letters were only swapped.
func sharedLetters(typed, name string) (shared int) {
	for _, letter := range typed {
		if strings.ContainsRune(name, letter) {
			shared++
		}
	}
	return shared
}
