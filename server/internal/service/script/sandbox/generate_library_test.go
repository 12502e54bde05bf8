//go:build infra

package sandbox

import (
	"fmt"
	"math"
	"strconv"
)

// libraryCalls are each the body of a function, whose results or failure are shown.
var libraryCalls = []string{
	"return tostring(<float>), <float> .. ''", "return tonumber(<numeral>)", "return <numeral> + 0", "return -<numeral>", "return tonumber(<digits>, <base>)",
	"return <float> % <float>, <int> % <int>", "return math.floor(<number>), math.ceil(<number>), math.abs(<number>)", "return math.modf(<number>)",
	"return math.fmod(<number>, <number>), math.frexp(<float>)", "return math.max(<number>, <number>), math.min(<number>, <number>, <number>)",
	"return math.sqrt(<number>), math.deg(<number>), math.rad(<number>), math.ldexp(<number>, <int>)", "return <int> ^ <small>, math.log10(10 ^ <small>)",
	"return string.format('<flags><precision><integral>', <int>)", "return string.format('<flags><precision><integral>', <int> * 1234567.5)",
	"return string.format('<flags><precision><floating>', <float>)", "return string.format('<flags><precision><floating>', <float>)",
	"return string.format('[<flags><precision>s]', <text>)", "return string.format('%q %5c%%', <text>, 65)", "return string.format('%d %s', <int>)",
	"return string.sub(<text>, <int>)", "return string.sub(<text>, <int>, <int>)", "return string.byte(<text>)", "return string.byte(<text>, <int>)",
	"return string.byte(<text>, <int>, <int>)", "return string.char(<int>, 200)", "return string.rep(<text>, <int>)",
	"return string.upper(<text>), string.lower(<text>), string.reverse(<text>), string.len(<text>)", "return <string> < <string>, <string> <= <string>",
	"return string.find(<text>, <pattern>)", "return string.find(<text>, <pattern>, <int>)", "return string.find(<text>, <text>, <int>, true)",
	"return string.match(<text>, <pattern>)", "return string.match(<text>, <pattern>, <int>)",
	"return string.gsub(<text>, <pattern>, <replacement>)", "return string.gsub(<text>, <pattern>, <replacement>, <int>)",
	"for a, b in string.gmatch(<text>, <pattern>) do show(a, b) end",
	"return select(<int>, 'a', 'b', 'c')", "return unpack(<list>)", "return unpack(<list>, <int>)", "return unpack(<list>, <int>, <int>)",
	"return table.concat(<list>, <text>)", "return table.concat(<list>, ',', <int>, <int>)", "return table.maxn(<list>), table.getn(<list>), #<list>",
	"local t = <list> table.insert(t, <text>) return unpack(t)", "local t = <list> table.insert(t, <int>, 'new') return unpack(t, -8, 12)",
	"local t = <list> show(table.remove(t)) show(table.remove(t, <int>)) t[#t + 1] = 'last' return unpack(t)",
	"local t = <list> t[#t] = nil table.insert(t, 1) show(table.remove(t, 1)) return unpack(t)",
	"local t = {<numbers>} table.sort(t) return unpack(t)", "local t = {<numbers>} table.sort(t, function(a, b) return a > b end) return unpack(t)",
	"local t, n = <list>, 0 t.a, t[0], t[1.5] = 1, 2, 3 for k in pairs(t) do t[k], n = nil, n + 1 end return n, next(t)",
	"for i, v in ipairs(<list>) do show(i, v) end", "return table.foreachi(<list>, function(i, v) show(i, v) end)",
}

// libraryProgram calls the standard library with arguments at and beyond the edges of what it takes.
func libraryProgram(d dice) string {
	var parts map[string]func() string
	from := func(choices ...string) func() string { return func() string { return fill(d.pick(choices...), parts) } }
	quoted := func(low, high int, pieces ...string) func() string {
		return func() string { return `"` + d.repeat(low, high, "", from(pieces...)) + `"` }
	}
	parts = map[string]func() string{
		"small": func() string { return strconv.Itoa(d.IntN(10)) },
		"int":   from("<small>", "<small>", "(-1 - <small>)", "'<small>'", "<small>.5"),
		"random": func() string {
			return fmt.Sprintf("(%.*g)", 1+d.IntN(17), (d.Float64()-0.3)*math.Pow10(d.IntN(44)-22))
		},
		"float":   from("<random>", "<random>", "<random>", "<small>.5", "(<small> / 7)", "1e1<small>", "(2 ^ 53)", "99999.95", "0", "math.huge", "(-math.huge)"),
		"number":  from("<float>", "<int>", "'0<small>1'"),
		"numbers": func() string { return d.repeat(0, 20, ", ", parts["float"]) },
		"numeral": quoted(0, 5, "0", "1", "7", "9", "1", ".", "e", "E", "-", "+", " ", `\t`, "0x", "f", "_", "p"),
		"digits":  quoted(0, 4, "0", "1", "7", "a", "F", "z", " ", "."), "base": from("2", "8", "10", "16", "36", "37"),
		"flags": func() string {
			return "%" + d.repeat(0, 2, "", from("-", "+", " ", "#", "0")) + d.pick("", "", "3", "12")
		},
		"precision": from("", "", ".", ".0", ".2", ".14", ".20"), "integral": from("d", "i", "u", "o", "x", "X"), "floating": from("e", "E", "f", "g", "G"),
		"string": quoted(0, 8, "a", "a", "b", "B", " ", "1", "(", ")", "^", "-", "é", `\n`, `\"`, `\255`),
		"text":   from("<string>", "<string>", "<string>", "<random>"),
		"set":    from("a", "b", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%c", "%x", "[ab]", "[^a]", "[a-c1]", "[%a-]", "%(", "%-"),
		"item":   from("<set>", "<set>", "<set>*", "<set>+", "<set>-", "<set>?"),
		"pieces": func() string {
			return d.repeat(0, 3, "", from("<item>", "<item>", "(<item>)", "(<item><item>)", "()", "%b()", "%f[%w]", "(.)%1"))
		},
		"pattern":     from(`"<pieces>"`, `"<pieces>"`, `"^<pieces>"`, `"<pieces>$"`),
		"replacement": from("''", "'[%0]'", "'%1%1'", "'%2'", "'%%%a'", "<random>", "{a = 'A', b = false, [1] = 0.5}", "show", "function() return {} end"),
		"list":        func() string { return "{" + d.repeat(0, 6, ", ", from("<text>", "<small>")) + "}" },
	}
	return d.repeat(30, 30, "\n", func() string { return "outcome(pcall(function() " + from(libraryCalls...)() + " end))" }) + "\n"
}
