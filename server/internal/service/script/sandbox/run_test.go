package sandbox

import (
	"os"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func testdata(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// newState returns a state whose clock stands still, so that no result depends on how busy the machine is.
func newState() *State {
	s := New()
	s.Now = func() time.Time { return time.Time{} }
	return s
}

func (s *State) runSource(source string) *Error {
	code, err := Compile(source)
	if err != nil {
		return err
	}
	_, err = s.Run(s.NewFunctionFromProto(code))
	return err
}

// runProgram runs the prelude and then a program, and returns the lines that they emit.
func runProgram(prelude *lua.FunctionProto, source string) (lines []string, err *Error) {
	s := newState()
	s.Fuel = Allowance{Most: 50_000_000}.Full()
	s.Register("", Functions{"emit": func() int {
		lines = append(lines, s.textArg(1))
		return 0
	}})
	_, err = s.Run(s.NewFunctionFromProto(prelude))
	if err == nil {
		err = s.runSource(source)
	}
	return lines, err
}

func compilePrelude(t testing.TB) *lua.FunctionProto {
	t.Helper()
	code, err := Compile(testdata(t, "prelude.lua"))
	if err != nil {
		t.Fatal(err)
	}
	return code
}

type fixedCase struct{ name, source string }

// fixedCases check their own results. The tests with the tag infra run them in lua5.1 too.
func fixedCases(t testing.TB) (cases []fixedCase) {
	for _, file := range []string{"language.lua", "library.lua"} {
		for _, part := range strings.Split(testdata(t, file), "\n-- case: ")[1:] {
			name, source, _ := strings.Cut(part, "\n")
			cases = append(cases, fixedCase{name, source})
		}
	}
	return append(cases, fixedCase{"a form feed is a space", "local a\f=\v1 check('1', a)"})
}

func TestTheFixedCasesHold(t *testing.T) {
	prelude := compilePrelude(t)
	for _, c := range fixedCases(t) {
		_, err := runProgram(prelude, c.source)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

// These are the differences from Lua 5.1 that docs/script-api.md states.
func TestWhatDiffersOnPurpose(t *testing.T) {
	_, err := runProgram(compilePrelude(t), `
		local shared, gets = 0, {}
		local function read() return shared end
		for i = 1, 3 do
			local mine = i
			gets[i] = function() return mine end
			if i == 2 then goto continue end
			shared = shared + i
			::continue::
		end
		goto on
		::on::
		shared = shared + 10
		check("14 2", read(), gets[2]())
		check("7", #setmetatable({}, {__len = function() return 7 end}))
		check("'nil true'", ("%s %s"):format(nil, true))
		check("'0' 'nan' nil nil", tostring(math.ceil(-0.5)), tostring(0/0), tonumber("nan"), tonumber("inf"))
		check("'a\\194\\160b'",`+"\u00a0'a\u00a0b')"+`
		local order = ""
		for key in pairs({z = 1, "first", a = 2}) do order = order .. key end
		check("'1za'", order)`)
	if err != nil {
		t.Error(err)
	}
}

func TestErrorsNameTheirLineAndCause(t *testing.T) {
	for source, want := range map[string]string{
		"\nlocal t = {} t.missing()": "line 2: attempt to call 'missing' (a nil value)",
		"\nlocal t = {} t[1]()":      "line 2: attempt to call a nil value",
		"\nreturn ('a'):find('[a')":  "line 2: malformed pattern: a [ is never closed",
		"\nx = 1e+":                  "line 2: malformed number",
		"local _, e = pcall(function()\nerror('a') end)\nerror(e, 0)": "line 2: a",
		"pcall(function()\nwhile true do end end)":                    "line 2: too much work",
		"local function f() assert(pcall(f)) end f()":                 "stack overflow",
		"t = {" + strings.Repeat("1,", maxConstructorItems+1) + "}":   "line 1: this table has 25551 items",
	} {
		err := newState().runSource(source + "\n")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", source, err, want)
		}
	}
}

func TestARefundNeverPaysForALoop(t *testing.T) {
	for _, body := range []string{"x = x % x", "for _ = x, y do end", "x = x % x % x % x"} {
		err := newState().runSource("local x, y = 1, 0 while true do " + body + " end")
		if err == nil || !strings.Contains(err.Error(), "too much work") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
