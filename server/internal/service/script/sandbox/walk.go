package sandbox

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// A walker visits every statement and expression of a syntax tree, children first, and puts what
// its functions return in their place. It keeps track of scopes as Lua 5.1 defines them.
type walker struct {
	onStmt func(ast.Stmt) ast.Stmt
	// onExpr also gets the targets of assignments.
	onExpr func(ast.Expr) ast.Expr

	// locals are the names in scope, and loops counts the loops of this function round the node.
	locals []string
	loops  int
	depth  int
	// failure is the first error that the walker or one of its functions has met.
	failure *Error
}

func (w *walker) fail(at ast.PositionHolder, format string, args ...any) {
	if w.failure == nil {
		w.failure = errorAt(at.Line(), format, args...)
	}
}

// global returns the name of the global variable that an expression is, or "".
func (w *walker) global(e ast.Expr) string {
	if name, ok := e.(*ast.IdentExpr); ok && !slices.Contains(w.locals, name.Value) {
		return name.Value
	}
	return ""
}

// isLocalFunction tells `local function f` from `local f = function`. The parser makes the same
// node of both, but gives only the first a last line.
func isLocalFunction(s *ast.LocalAssignStmt) bool { return s.LastLine() != 0 }

// block walks statements in a new scope that starts with some names. until is a repeat's condition, or nil.
func (w *walker) block(stmts []ast.Stmt, until *ast.Expr, names ...string) {
	outer := len(w.locals)
	w.locals = append(w.locals, names...)
	for i := range stmts {
		w.stmt(&stmts[i])
	}
	if until != nil {
		w.expr(until)
	}
	w.locals = w.locals[:outer]
}

func (w *walker) loopBody(stmts []ast.Stmt, until *ast.Expr, names ...string) {
	w.loops++
	w.block(stmts, until, names...)
	w.loops--
}

func (w *walker) function(f *ast.FunctionExpr, implicit ...string) {
	if f.ParList.HasVargs {
		implicit = append(implicit, "arg")
	}
	loops := w.loops
	w.loops = 0
	w.block(f.Stmts, nil, append(implicit, f.ParList.Names...)...)
	w.loops = loops
}

func (w *walker) tooDeep(node ast.PositionHolder) bool {
	if w.depth > maxNesting {
		w.fail(node, "this is nested more than %d deep", maxNesting)
	}
	return w.failure != nil
}

func (w *walker) stmt(at *ast.Stmt) {
	if w.tooDeep(*at) {
		return
	}
	w.depth++
	switch s := (*at).(type) {
	case *ast.AssignStmt:
		w.exprs(s.Lhs)
		w.exprs(s.Rhs)
	case *ast.LocalAssignStmt:
		if isLocalFunction(s) {
			w.locals = append(w.locals, s.Names...)
			w.exprs(s.Exprs)
		} else {
			w.exprs(s.Exprs)
			w.locals = append(w.locals, s.Names...)
		}
	case *ast.FuncCallStmt:
		w.expr(&s.Expr)
	case *ast.DoBlockStmt:
		w.block(s.Stmts, nil)
	case *ast.WhileStmt:
		w.expr(&s.Condition)
		w.loopBody(s.Stmts, nil)
	case *ast.RepeatStmt:
		w.loopBody(s.Stmts, &s.Condition)
	case *ast.IfStmt:
		w.expr(&s.Condition)
		w.block(s.Then, nil)
		w.block(s.Else, nil)
	case *ast.NumberForStmt:
		w.expr(&s.Init, &s.Limit, &s.Step)
		w.loopBody(s.Stmts, nil, s.Name)
	case *ast.GenericForStmt:
		w.exprs(s.Exprs)
		w.loopBody(s.Stmts, nil, s.Names...)
	case *ast.FuncDefStmt:
		w.expr(&s.Name.Func, &s.Name.Receiver)
		if s.Name.Receiver != nil {
			w.function(s.Func, "self")
		} else {
			w.function(s.Func)
		}
	case *ast.ReturnStmt:
		w.exprs(s.Exprs)
	}
	w.depth--
	*at = w.onStmt(*at)
}

func (w *walker) exprs(list []ast.Expr) {
	for i := range list {
		w.expr(&list[i])
	}
}

// expr walks some expressions, and passes over those that are absent.
func (w *walker) expr(places ...*ast.Expr) {
	for _, at := range places {
		if *at == nil || w.tooDeep(*at) {
			continue
		}
		w.depth++
		w.children(*at)
		w.depth--
		*at = w.onExpr(*at)
	}
}

func (w *walker) children(parent ast.Expr) {
	switch e := parent.(type) {
	case *ast.AttrGetExpr:
		w.expr(&e.Object, &e.Key)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			w.expr(&field.Key, &field.Value)
		}
	case *ast.FuncCallExpr:
		w.expr(&e.Func, &e.Receiver)
		w.exprs(e.Args)
	case *ast.LogicalOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.RelationalOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.StringConcatOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.ArithmeticOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.UnaryMinusOpExpr:
		w.expr(&e.Expr)
	case *ast.UnaryNotOpExpr:
		w.expr(&e.Expr)
	case *ast.UnaryLenOpExpr:
		w.expr(&e.Expr)
	case *ast.FunctionExpr:
		w.function(e)
	}
}
