package script

import (
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/pm"
)

func TestStringsWorkAsInLua(t *testing.T) {
	cases := [][2]string{
		{`1 .. 2 .. "x"`, "12x"},
		{`"a" .. (function() return "b", "c" end)()`, "ab"},
		{`"a" .. setmetatable({}, {__concat = function(a) return a .. "!" end})`, "a!"},
		{`("ab"):rep(2), ("ab"):rep(-1) == ""`, "abab|true"},
		{`table.concat({1, "b", 3}, "-"), table.concat({1, 2, 3}, "", 2, 2)`, "1-b-3|2"},
		{`("%03d %.2f %s %x%% %c %g [%-3s]"):format(7, 1/3, nil, 255, 65, 1/3, "a")`, "007 0.33 nil ff% A 0.333333 [a  ]"},
		{`("a.b"):find(".", 1, true)`, "2|2"},
		{`("moth moth"):find("o(t)", -4)`, "7|8|t"},
		{`("moth"):find("x")`, "nil"},
		{`("  two words "):match("^%s*(.-)%s*$")`, "two words"},
		{`("k=v"):match("(%w+)=()")`, "k|3"},
		{`("f(a(b))c"):match("%b()")`, "(a(b))"},
		{`("THE (quick) fox"):match("%f[%l]%l+")`, "quick"},
		{`("say 'hi' now"):match("(['\"])(.-)%1")`, "'|hi"},
		{`("a-]b"):match("[]%-]+"), ("abc"):match("[^a-b]"), ("color"):match("colou?r")`, "-]|c|color"},
		{`("one two"):gsub("(%w+)", "<%1%%>")`, "<one%> <two%>|2"},
		{`("abc"):gsub("", "-")`, "-a-b-c-|4"},
		{`("aaa"):gsub("^a", "b")`, "baa|1"},
		{`("a b c"):gsub("%a", {a = 1, b = false}, 2)`, "1 b c|2"},
		{`("a b"):gsub("%a", string.upper)`, "A B|2"},
		{`(function() local t = {} for k, v in ("a=1, b=2"):gmatch("(%a)=(%d)") do t[#t + 1] = v .. k end return unpack(t) end)()`, "1a|2b"},
		{`pcall(string.find, "a", "[a")`, "false|script:24: malformed pattern: a [ is never closed"},
	}
	source := "local function show(...) local t = {} for i = 1, select('#', ...) do t[i] = tostring((select(i, ...))) end game.say(table.concat(t, '|')) end\n"
	var code, want []string
	for _, c := range cases {
		code, want = append(code, "show("+c[0]+")"), append(want, c[1])
	}
	playing(t, libraryOf(t, "s", source+atStart(strings.Join(code, "\n"))), "s").hasSaid(want...)
}

// unlike matches where gopher-lua's patterns are known to differ from Lua's, and so are no yardstick.
var unlike = regexp.MustCompile(`%[^adlsuw]|%$|[\[\]\x80-\x{10ffff}]|(^|[*+?()^-])[*+?-]|.\^|\$.`)

func FuzzPatternsMatchAsTheLibrarysDo(f *testing.F) {
	for _, seed := range [][2]string{{"(%a+)%s*=%s*(.-)$", "key = value"}, {"^a?b-()c*", "abbc"}, {"%b()%f[%w]%1", "(a)b"}, {"[^%d-x]+", "a-1"}, {"((", ""}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		p, err := parsePattern(source)
		if err != nil {
			return
		}
		const spent = "spent"
		defer func() {
			if cause := recover(); cause != nil && cause != spent {
				panic(cause)
			}
		}()
		fuel := 10_000
		m := &search{pattern: p, text: text, charge: func(n int) {
			if fuel -= n; fuel < 0 {
				panic(spent)
			}
		}}
		found := m.find(0)
		if found {
			captured(m)
		}
		if theirs, err := pm.Find(source, []byte(text), 0, 1); !unlike.MatchString(source) && err == nil {
			if found != (len(theirs) == 1) || found && (m.start != theirs[0].Capture(0) || m.end != theirs[0].Capture(1)) {
				t.Errorf("%q in %q: found %v at %d..%d, and the library %v", source, text, found, m.start, m.end, theirs)
			}
		}
	})
}
