package sandbox

// This file has the operators that gopher-lua's instructions get wrong or do not meter.

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The globals that rewrite.go makes calls of. No script can spell one as a variable.
const (
	concatName    = "(..)"
	moduloName    = "(%)"
	loopBoundName = "(for)"
	appendName    = "(append)"
)

var operators = builtins{concatName: concat, moduloName: moduloOperator, loopBoundName: loopBound, appendName: appendValues}

// stringArithmetic are metamethods of strings. They come before gopher-lua's own conversion to a number.
var stringArithmetic = builtins{
	"__add": arithmetic("__add", func(a, b float64) float64 { return a + b }),
	"__sub": arithmetic("__sub", func(a, b float64) float64 { return a - b }),
	"__mul": arithmetic("__mul", func(a, b float64) float64 { return a * b }),
	"__div": arithmetic("__div", func(a, b float64) float64 { return a / b }),
	"__pow": arithmetic("__pow", math.Pow),
	"__unm": negate,
}

func openOperators(s *State) {
	s.install(s.G.Global, operators)
	ofStrings, ofNil := s.CreateTable(0, len(stringArithmetic)+1), s.CreateTable(0, 1)
	ofStrings.RawSetString("__index", s.library("string"))
	s.install(ofStrings, stringArithmetic)
	s.SetMetatable(lua.LString(""), ofStrings)
	s.install(ofNil, builtins{"__call": callNil})
	s.SetMetatable(lua.LNil, ofNil)
}

// callNil names the function that is missing, which gopher-lua's own error does not.
func callNil(s *State) int {
	frame, _ := s.GetStack(0)
	_, _ = s.GetInfo("n", frame, lua.LNil) // fails only for an unknown letter
	if isName(frame.Name) {
		s.RaiseError("attempt to call '%s' (a nil value)", frame.Name)
	}
	s.RaiseError("attempt to call a nil value")
	return 0
}

func isName(text string) bool { return text != "" && !strings.ContainsAny(text, "(<? ") }

// refund gives back instructions that only the rewriting made necessary, so that it takes nothing from the allowance.
func (s *State) refund(instructions int) { s.Fuel.left += instructions }

// modulo is Lua's definition. The conversion keeps the multiplication from being fused with the subtraction.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

var moduloOfAny = arithmetic("__mod", modulo)

func moduloOperator(s *State) int {
	s.refund(2) // of the four that make the call
	return moduloOfAny(s)
}

func arithmetic(event string, operate func(a, b float64) float64) func(*State) int {
	return func(s *State) int {
		a, b := s.Get(1), s.Get(2)
		x, leftIsNumber := s.asNumber(a)
		y, rightIsNumber := s.asNumber(b)
		if leftIsNumber && rightIsNumber {
			return s.Return(lua.LNumber(operate(x, y)))
		}
		for _, side := range []lua.LValue{a, b} {
			method := s.GetMetaField(side, event)
			// For a string that would be this very function, unless the script has put its own there.
			if f, ok := method.(*lua.LFunction); method != lua.LNil && (side.Type() != lua.LTString || !ok || !f.IsG) {
				return s.Return(s.call(method, a, b))
			}
		}
		if leftIsNumber {
			a = b
		}
		s.RaiseError("attempt to perform arithmetic on a %s value", a.Type())
		return 0
	}
}

func negate(s *State) int {
	n, ok := s.asNumber(s.Get(1))
	if !ok {
		s.RaiseError("attempt to perform arithmetic on a string value")
	}
	return s.Return(lua.LNumber(-n))
}

// loopBound converts a numeric for's start, limit or step. The loop itself refuses what is no number.
func loopBound(s *State) int {
	s.refund(2)
	n, ok := s.asNumber(s.Get(1))
	if !ok {
		return s.Return(s.Get(1))
	}
	return s.Return(lua.LNumber(n))
}

// appendValues takes a table, an index, and the values to put there and after. It returns the table.
func appendValues(s *State) int {
	table, first := s.CheckTable(1), s.Int(2)
	for n := 3; n <= s.GetTop(); n++ {
		table.RawSetInt(first+n-3, s.Get(n))
	}
	return s.Return(table)
}

// concat is a chain of `..`, which groups from the right.
func concat(s *State) int {
	right := s.Get(-1)
	for n := s.GetTop() - 1; n >= 1; n-- {
		right = concatPair(s, s.Get(n), right)
	}
	return s.Return(right)
}

func concatPair(s *State, a, b lua.LValue) lua.LValue {
	left, leftIsText := AsText(a)
	right, rightIsText := AsText(b)
	if leftIsText && rightIsText {
		s.grow(0, len(left)+len(right))
		return lua.LString(left + right)
	}
	for _, side := range []lua.LValue{a, b} {
		if method := s.GetMetaField(side, "__concat"); method != lua.LNil {
			return s.call(method, a, b)
		}
	}
	if leftIsText {
		a = b
	}
	s.RaiseError("attempt to concatenate a %s value", a.Type())
	return nil
}
