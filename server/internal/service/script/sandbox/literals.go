package sandbox

import "github.com/yuin/gopher-lua/ast"

// FirstArguments returns each string that a script writes out as the first argument of global.field, with
// its first line. It follows `local name = global.field`. A source that does not parse has none.
func FirstArguments(source, global, field string) map[string]int {
	chunk, _ := parseSource(source)
	lines, aliases := map[string]int{}, map[string]bool{}
	var v survey
	isWanted := func(e ast.Expr) bool {
		if name, is := e.(*ast.IdentExpr); is {
			return aliases[name.Value]
		}
		g, f := v.path(e)
		return g == global && f == field
	}
	v.onStmt = func(stmt ast.Stmt) ast.Stmt {
		if local, is := stmt.(*ast.LocalAssignStmt); is {
			for i := range min(len(local.Names), len(local.Exprs)) {
				aliases[local.Names[i]] = aliases[local.Names[i]] || isWanted(local.Exprs[i])
			}
		}
		return stmt
	}
	v.onExpr = func(expr ast.Expr) ast.Expr {
		if call, is := expr.(*ast.FuncCallExpr); is && len(call.Args) > 0 && isWanted(call.Func) {
			if written, is := call.Args[0].(*ast.StringExpr); is && lines[written.Value] == 0 {
				lines[written.Value] = written.Line()
			}
		}
		return expr
	}
	v.block(chunk, nil)
	return lines
}
