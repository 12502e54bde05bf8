//go:build infra

package sandbox

import (
	"fmt"
	"strings"
)

// A languageGenerator writes programs that always end, and whose output Lua's manual defines.
//
// A variable's first letter is its type: n is a number, v is anything, and t is a table. All the names
// are globals at first, and any block may make locals of them, so they shadow each other a lot. A
// function that assigns variables is never called inside an expression, where the order would be undefined.
type languageGenerator struct {
	dice
	parts map[string]func() string
	// depth is of blocks, and nesting of expressions.
	depth, nesting int
	inLoop, vararg bool
}

const languageStart = `n1, n2, n3, v1, v2, v3, t1, t2, saved, turns = 1, 2.5, -3, nil, false, "x", {}, {5, 6}, {}, 0
local function traced(event, result) return function(a, b) show(event, a, b) return result end end
local meta = {__add = traced("add", 1), __mod = traced("mod", 2), __unm = function() return 3 end, __concat = traced("concat", "c"),
  __eq = traced("eq", 0), __lt = traced("lt", nil), __call = traced("call", 4), __index = traced("index", 5), __newindex = traced("set")}
o1, o2, object = setmetatable({}, meta), setmetatable({}, meta), {echo = function(self, ...) return ... end, self = id}
function dump(t) show(t[1], t[2], t[3], t[4], t[49], t[50], t[51], t[52], t.a, t.b) end
function again() turns = turns + 1 return turns % 4 ~= 0 and turns < 200 end
`

const languageEnd = "\nshow(n1, n2, n3, v1, v2, v3) dump(t1) dump(t2)\nfor i = 1, math.min(#saved, 30) do outcome(pcall(saved[i], i, 'x')) end\nshow(n1, n2, n3, v1, v2, v3)\n"

var (
	numberForms = []string{
		"<n>", "<n>", "(<num> + <num>)", "<num> - <num>", "<num> * <num>", "(<num> % <num>)", "(<num> / <divisor>)", "(<num>) ^ 2", "- <num>",
		"(<numeral> + <num>)", "(<num> * <numeral>)", "-<numeral>", "(<numeral> % <num>)", "#(<str>)", "(<any> and <num> or <num>)",
		"(id(<num>, <list>))", "count(<list>)", "(show(<num>))", "(o1 + <any>)", "(<numeral> + o1)", "(<num> % o2)", "-o1", "o1[<key>]",
	}
	stringForms = []string{
		"'a'", "''", "<str> .. <str>", "(<str> .. plain(<num>))", "(plain(<num>) .. <str> .. <str>)", "tostring(plain(<num>))", "type((<any>))",
		"(<str> .. o1 .. <str>)", "(<str>):sub(1, 3)", "(<any> and <str> or <str>)",
	}
	anyForms = []string{
		"<v>", "<v>", "<num>", "<str>", "<literal>", "<any> and <any>", "<any> or <any>", "(<any> and <any>)", "(<any> or <any>)", "(<any> or <any>) and <any>",
		"not <v>", "not (<any>)", "(<num> <compare> <num>)", "(<str> <compare> <str>)", "((<any>) == (<any>))", "(<v> ~= <literal>)", "(o1 <compare> o2)", "(o1 == o2)",
		"<t>[<key>]", "<t>.a", "(<table>)[<key>]", "(<many>)", "<many>", "o1((<any>))",
	}
	manyForms = []string{
		"id(<list>)", "show(<list>)", "id()", "<dots>", "<dots>", "object:echo(<list>)", "object:self():echo(<list>)", "select(2, 0, <list>)", "unpack(<t>, 1, 2)",
		"(function(v1, ...) return ..., v1, ... end)(<list>)", "(function(v2, v3) return id(v3, v2, v1) end)(<list>)",
		"(function(...) return arg.n, arg[1] end)(<list>)",
	}
	simpleStatements = []string{
		"<n> = <num>", "<v> = <any>", "<v> = <any>", "<t> = <table>", "<t>[<key>] = <any>", "<t>.b = <any>", "o1[<key>] = <any>", "<swap>", "<swap>", "<v> = <list>",
		"local <n> = <num>", "local <v> = <any>", "local <t> = <table>", "local <v>", "local v1, v2, v3 = <list>", "local n1, v2, n3 = <num>, <any>, <num>",
		"show(<list>)", "show(<list>)", "show(n1, n2, n3, v1, v2, v3)", "dump(<t>)", "dump(<table>)",
		"local v1 = function() return v1 end show(v1())", "local function v2() return v2 end show(v2())",
		"saved[#saved + 1] = function() <n> = <n> + 1 return n1, n2, n3, v1, v2, v3 end",
	}
	blockStatements = []string{
		"do <block> end", "if <any> then <block> end", "if <any> then <block> else <block> end", "if <any> then <block> elseif <any> then <block> else <block> end",
		"for <n> = <bound>, <bound> do <loop> end", "for <n> = <bound>, <bound>, <step> do <loop> end",
		"for <n>, <v> in ipairs({7, 8, 9}) do <loop> end", "for <n> in next, {7, 8} do <loop> end", "for n1, v1, v2, v3 in object:self():echo(ipairs({7, false})) do <loop> end",
		"for <v> in pairs({a = 1}) do <loop> end", "while again() and (<any>) do <loop> end", "while true do <block> if not again() then break end <loop> end",
		"repeat <loop> until not again() or <any>", "while <falsy> do <loop> end", "repeat <loop> until true",
		"outcome(pcall(<function>, <list>))", "outcome(pcall(<function>, <list>))", "outcome(xpcall(<function>, id))",
		"do local f = <function> outcome(pcall(f, <list>)) saved[#saved + 1] = f end",
		"outcome(pcall(function() <plainblock> <failure> end))", "outcome(xpcall(function() <plainblock> <failure> end, id))",
	}
	failures = []string{
		"error('boom')", "error('boom', 0)", "error({})", "error()", "assert(false, 'boom')", "missing()", "n1 = n1 + {}", "v1 = #n1", "v1 = n1 .. nil", "v1 = n1 < 'a'",
		"t1[nil] = 1", "t1[0/0] = 1", "v1 = missing.field", "local function f() error('boom', 2) end\nf()", "string.rep()", "for _ = 1, {} do end",
	}
)

func languageProgram(d dice) string {
	g := &languageGenerator{dice: d}
	from := func(choices ...string) func() string { return func() string { return g.pick(choices...) } }
	g.parts = map[string]func() string{
		"n": from("n1", "n2", "n3"), "v": from("v1", "v2", "v3"), "t": from("t1", "t2"), "key": from("1", "2", "3", "'a'", "(v1 and 1 or 2)", "id(4)"),
		"literal": from("nil", "false", "true", "1", "'s'"), "falsy": from("nil", "false", "not 1"), "compare": from("<", "<=", ">", ">="),
		"numeral": from("'010'", "' 2 '", "'1e1'", "'0x10'", "'-.5'"), "divisor": from("3", "7", "-0.1"),
		"bound": from("1", "2", "3", "'2'", "id(3)", "(v1 and 1 or 3)"), "step": from("1", "-1", "'2'", "0.75"), "failure": from(failures...),
		"num": g.expression(numberForms, "<n>", "<n>", "1", "2", "7", "0.1", "1e15"),
		"str": g.expression(stringForms, "'a'", "'b'"), "any": g.expression(anyForms, "<v>", "<v>", "<n>", "<literal>"),
		"many": g.expression(manyForms, "id()", "<dots>"), "table": g.table, "swap": g.assignment, "function": g.function,
		"list":  func() string { return g.repeat(1, 3, ", ", g.parts["any"]) },
		"dots":  func() string { return map[bool]string{true: "...", false: "id(1, 2)"}[g.vararg] },
		"block": func() string { return g.block(g.inLoop, g.vararg) }, "loop": func() string { return g.block(true, g.vararg) },
		"plainblock": func() string { return g.block(false, false) },
	}
	return languageStart + g.pick("", "local n1, n2, v1, v2, t1 = n1, n2, v1, v2, t1\n") + g.repeat(4, 10, "\n", g.statement) + languageEnd
}

// expression returns a function that chooses one of some forms or, the deeper it is the likelier, a leaf.
func (g *languageGenerator) expression(forms []string, leaves ...string) func() string {
	return func() string {
		choices := forms
		if g.IntN(5) < g.nesting {
			choices = leaves
		}
		g.nesting++
		defer func() { g.nesting-- }()
		return fill(g.pick(choices...), g.parts)
	}
}

func (g *languageGenerator) statement() string {
	forms := simpleStatements
	if g.IntN(7) > 2+g.depth {
		forms = blockStatements
	}
	return fill(g.pick(forms...), g.parts) + ";"
}

func (g *languageGenerator) block(inLoop, vararg bool) string {
	outerLoop, outerVararg := g.inLoop, g.vararg
	g.inLoop, g.vararg, g.depth = inLoop, vararg, g.depth+1
	defer func() { g.inLoop, g.vararg, g.depth = outerLoop, outerVararg, g.depth-1 }()
	body := g.repeat(0, 4, "\n", g.statement)
	if inLoop && g.IntN(3) == 0 {
		body += fill(g.pick("\ndo break end", "\nif <any> then break end"), g.parts)
	}
	return "\n" + body + "\n"
}

func (g *languageGenerator) function() string {
	parameters := g.pick("", "v1", "v2, v3", "v3, v1, v2", "...", "v1, ...")
	outer := g.vararg
	g.vararg = strings.HasSuffix(parameters, "...")
	defer func() { g.vararg = outer }()
	return fmt.Sprintf("function(%s) do %s end %s end", parameters, g.block(false, g.vararg), fill(g.pick("", "return <list>", "return <many>", "return (<many>)"), g.parts))
}

// assignment has several targets, of which none comes twice.
func (g *languageGenerator) assignment() string {
	targets := []string{"n1", "n2", "n3", "v1", "v2", "v3", "t1", "t1.a", "t2[v2 and 1 or 2]", "t2[3]"}
	g.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	targets = targets[:2+g.IntN(3)]
	var values []string
	for _, target := range targets {
		switch {
		case target[0] == 'n':
			values = append(values, g.pick("<n>", "<num>"))
		case target == "t1":
			values = append(values, g.pick("<t>", "<table>"))
		default:
			values = append(values, g.pick("<v>", "<any>", "<t>[3]"))
		}
	}
	if last := len(values) - 1; targets[last][0] == 'v' {
		values = append(values[:last], [][]string{{}, {"<many>"}, {"<list>"}}[g.IntN(3)]...)
	}
	return strings.Join(targets, ", ") + " = " + fill(strings.Join(values, ", "), g.parts)
}

func (g *languageGenerator) table() string {
	g.nesting++
	defer func() { g.nesting-- }()
	fields := g.repeat(0, 4, ", ", func() string { return g.pick("<any>", "<any>", "<many>", "a = <any>", "b = <many>") })
	if g.nesting == 1 && g.IntN(4) == 0 {
		fields = strings.Repeat("9, ", 47+g.IntN(4)) + fields
	}
	return "{" + fill(fields, g.parts) + "}"
}
