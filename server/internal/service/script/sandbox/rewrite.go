package sandbox

// This file rewrites a syntax tree into an equivalent one that gopher-lua compiles correctly. Each
// function says which fault it avoids, and testdata/language.lua has a case for each.

import (
	"fmt"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	// breakLabel follows every loop. Like the other names in brackets, no script can spell it.
	breakLabel = "(break)"
	// maxConstructorItems is where gopher-lua's numbering of a constructor's batches of 50 overflows.
	maxConstructorItems = 511 * 50
)

type rewriter struct{ walker }

func rewrite(chunk []ast.Stmt) *Error {
	r := &rewriter{}
	r.onStmt, r.onExpr = r.rewriteStmt, r.rewriteExpr
	r.block(chunk, nil)
	return r.failure
}

func (r *rewriter) rewriteStmt(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		if r.needsTemporaries(s) {
			return assignThroughTemporaries(s)
		}
	case *ast.LocalAssignStmt:
		// In `local f = function`, gopher-lua has f in scope inside the function, unless another value follows.
		if len(s.Exprs) == 1 && is[*ast.FunctionExpr](s.Exprs[0]) && !isLocalFunction(s) {
			s.Exprs = append(s.Exprs, at(s, &ast.NilExpr{}))
		}
	case *ast.IfStmt:
		s.Condition = testable(s.Condition)
	case *ast.WhileStmt:
		if truth, _ := literalTruth(s.Condition); !truth {
			s.Condition = testable(s.Condition)
		}
		return withBreakLabel(s)
	case *ast.RepeatStmt:
		s.Condition = testable(s.Condition)
		return withBreakLabel(s)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = numeric(s.Init), numeric(s.Limit), numeric(s.Step)
		return withBreakLabel(s)
	case *ast.GenericForStmt:
		return withBreakLabel(hoistIterator(s))
	case *ast.BreakStmt:
		// gopher-lua's break does not close the upvalues of the blocks that it leaves inside the loop.
		if r.loops > 0 {
			return closingGoto(at(s, &ast.GotoStmt{Label: breakLabel}))
		}
	case *ast.GotoStmt:
		return closingGoto(s)
	}
	return stmt
}

func (r *rewriter) rewriteExpr(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.NumberExpr:
		// gopher-lua reads 0010 as octal, and 1e999 and a malformed number as NaN.
		n, ok := parseNumber(e.Value)
		if !ok {
			r.fail(e, "malformed number near '%.40s'", e.Value)
		}
		e.Value = strconv.FormatFloat(n, 'e', -1, 64)
	case *ast.StringConcatOpExpr:
		// As an instruction it would cost one whatever its length, and forty doublings of a string are a terabyte.
		if rest, ok := e.Rhs.(*ast.FuncCallExpr); ok && r.global(rest.Func) == concatName {
			return callOf(e, concatName, append([]ast.Expr{e.Lhs}, rest.Args...)...)
		}
		return callOf(e, concatName, e.Lhs, single(e.Rhs))
	case *ast.ArithmeticOpExpr:
		if e.Operator == "%" { // gopher-lua's is built on fmod, which rounds differently
			return callOf(e, moduloName, e.Lhs, single(e.Rhs))
		}
	case *ast.LogicalOpExpr:
		// See testable.
		if truth, ok := literalTruth(e.Lhs); ok && truth == (e.Operator == "or") {
			return e.Lhs
		} else if ok {
			return single(e.Rhs)
		}
	case *ast.UnaryNotOpExpr:
		if truth, ok := literalTruth(e.Expr); ok && truth {
			return at(e, &ast.FalseExpr{})
		} else if ok {
			return at(e, &ast.TrueExpr{})
		}
	case *ast.TableExpr:
		return r.constructor(e)
	}
	return expr
}

// needsTemporaries reports whether gopher-lua would write to a target before it has read every
// value. It computes a value straight into a local: `a, b = b, a` gives both the same.
func (r *rewriter) needsTemporaries(s *ast.AssignStmt) bool {
	if len(s.Lhs) > 1 || len(s.Rhs) > 1 {
		return true
	}
	if field, ok := s.Lhs[0].(*ast.AttrGetExpr); ok {
		return is[ast.ConstExpr](field.Object) // it would take the constant's number for a register's
	}
	value := s.Rhs[0]
	return r.global(s.Lhs[0]) == "" && (is[*ast.LogicalOpExpr](value) || is[*ast.FuncCallExpr](value) || is[*ast.Comma3Expr](value))
}

// assignThroughTemporaries makes `t[k], a = x, y` into
//
//	do local t1 = t; local k1 = k; local v1, v2 = x, y; a = v2; t1[k1] = v1 end
func assignThroughTemporaries(s *ast.AssignStmt) ast.Stmt {
	var stmts []ast.Stmt
	hold := func(e ast.Expr) ast.Expr {
		name := fmt.Sprintf("(part %d)", len(stmts))
		stmts = append(stmts, at(s, &ast.LocalAssignStmt{Names: []string{name}, Exprs: []ast.Expr{e}}))
		return variable(e, name)
	}
	values := at(s, &ast.LocalAssignStmt{Exprs: s.Rhs})
	for i, target := range s.Lhs {
		values.Names = append(values.Names, fmt.Sprintf("(value %d)", i))
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object = hold(field.Object)
			if !is[ast.ConstExpr](field.Key) {
				field.Key = hold(field.Key)
			}
		}
	}
	stmts = append(stmts, values)
	for i, target := range slices.Backward(s.Lhs) {
		stmts = append(stmts, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{variable(s, values.Names[i])}}))
	}
	return doBlock(s, stmts...)
}

// testable makes a comparison of a literal condition. gopher-lua compiles a literal to a bare
// jump, and a loop that begins with a jump is sent to the wrong place when it repeats.
func testable(condition ast.Expr) ast.Expr {
	truth, ok := literalTruth(condition)
	if !ok {
		return condition
	}
	comparison := at(condition, &ast.RelationalOpExpr{Operator: "~=", Lhs: number(condition, 1), Rhs: number(condition, 1)})
	if truth {
		comparison.Operator = "=="
	}
	return comparison
}

// numeric converts a bound of a numeric for, if it could be a string. gopher-lua would refuse one.
func numeric(e ast.Expr) ast.Expr {
	switch e.(type) {
	case nil, *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr:
		return e
	}
	return callOf(e, loopBoundName, single(e))
}

// hoistIterator evaluates a generic for's three values before the loop. gopher-lua leaves stale
// ones when fewer are given, as in `next, t`, and misplaces those of `f():g()`.
func hoistIterator(s *ast.GenericForStmt) ast.Stmt {
	values := at(s, &ast.LocalAssignStmt{Names: []string{"(iterator)", "(state)", "(control)"}, Exprs: s.Exprs})
	s.Exprs = nil
	for _, name := range values.Names {
		s.Exprs = append(s.Exprs, variable(s, name))
	}
	return doBlock(s, values, s)
}

func withBreakLabel(loop ast.Stmt) ast.Stmt {
	return doBlock(loop, loop, at(loop, &ast.LabelStmt{Name: breakLabel}))
}

// closingGoto makes a goto close the upvalues of the blocks that it leaves, and no others. If none
// of them has a captured local, gopher-lua closes all of the function's. So this adds one that has:
//
//	do local x; goto label; local f = function() return x end end
func closingGoto(s *ast.GotoStmt) ast.Stmt {
	capture := at(s, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{at(s, &ast.ReturnStmt{Exprs: []ast.Expr{variable(s, "(x)")}})}})
	return doBlock(s,
		at(s, &ast.LocalAssignStmt{Names: []string{"(x)"}}), s,
		at(s, &ast.LocalAssignStmt{Names: []string{"(f)"}, Exprs: []ast.Expr{capture}}))
}

// constructor avoids three faults of gopher-lua, which stores a table's items in batches of 50. It
// takes a call in a last, keyed field for more items. After a full batch, a keyed field stores that
// batch again from stale registers, and a last call overwrites it.
func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	items, miscompiled := 0, false
	for i, field := range e.Fields {
		if field.Key != nil || i < len(e.Fields)-1 {
			field.Value = single(field.Value)
		}
		if field.Key == nil && !isMultiple(field.Value) {
			items++
		} else if items > 0 && items%lua.FieldsPerFlush == 0 {
			miscompiled = true
		}
	}
	if items > maxConstructorItems {
		r.fail(e, "this table has %d items, and may have %d", items, maxConstructorItems)
	}
	if !miscompiled || r.failure != nil {
		return e
	}
	// The first batch is never filled: from its last place on, items get their index as a key.
	index := 0
	for i, field := range e.Fields {
		if field.Key != nil {
			continue
		}
		index++
		if isMultiple(field.Value) {
			e.Fields = e.Fields[:i]
			return callOf(e, appendName, e, number(e, index), field.Value)
		}
		if index >= lua.FieldsPerFlush {
			field.Key = number(field.Value, index)
		}
	}
	return e
}
