package sandbox

// This file makes and inspects the nodes of a syntax tree.

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

func is[T ast.Expr](e ast.Expr) bool {
	_, ok := e.(T)
	return ok
}

// at gives a new node the lines of the one that it stands for.
func at[T ast.PositionHolder](source ast.PositionHolder, node T) T {
	node.SetLine(source.Line())
	node.SetLastLine(max(source.Line(), source.LastLine()))
	return node
}

func variable(source ast.PositionHolder, name string) ast.Expr {
	return at(source, &ast.IdentExpr{Value: name})
}

func number(source ast.PositionHolder, n int) ast.Expr {
	return at(source, &ast.NumberExpr{Value: strconv.Itoa(n)})
}

func doBlock(source ast.PositionHolder, stmts ...ast.Stmt) ast.Stmt {
	return at(source, &ast.DoBlockStmt{Stmts: stmts})
}

// callOf returns a call of a global function, for one result.
func callOf(source ast.PositionHolder, name string, args ...ast.Expr) ast.Expr {
	return at(source, &ast.FuncCallExpr{Func: variable(source, name), Args: args, AdjustRet: true})
}

// isMultiple reports whether an expression gives all its values at the end of a list.
func isMultiple(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// single cuts an expression to one value, as brackets do.
func single(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}

// literalTruth returns whether a literal counts as true. ok is false for any other expression.
func literalTruth(e ast.Expr) (truth, ok bool) {
	if !is[ast.ConstExpr](e) {
		return false, false
	}
	return !is[*ast.NilExpr](e) && !is[*ast.FalseExpr](e), true
}
