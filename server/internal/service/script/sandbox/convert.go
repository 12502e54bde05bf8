package sandbox

// This file converts between numbers and strings as Lua 5.1 does. gopher-lua's own conversions are
// Go's, which print 17 digits and read "010" as 8, so its CheckNumber, CheckString and LVAsString
// must not be given a value that they would convert.

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// spaces are those that C's isspace knows.
const spaces = " \t\n\v\f\r"

// formatNumber is C's %.14g, except that zero and NaN have no sign.
func formatNumber(n float64) string {
	switch {
	case n == math.Trunc(n) && math.Abs(n) < 1e14:
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

var (
	decimal     = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	hexadecimal = regexp.MustCompile(`^[-+]?0[xX]([[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)([pP][-+]?\d+)?$`)
)

// parseNumber is C's strtod, without the words "inf" and "nan": a player who types one gives no number.
func parseNumber(text string) (n float64, ok bool) {
	text = strings.Trim(text, spaces)
	switch {
	case decimal.MatchString(text):
	case !hexadecimal.MatchString(text):
		return 0, false
	case !strings.ContainsAny(text, "pP"):
		text += "p0" // Go requires the exponent
	}
	n, _ = strconv.ParseFloat(text, 64) // out of range, it returns the infinity that C does
	return n, true
}

// AsText returns a string, or a number as Lua writes it.
func AsText(v lua.LValue) (text string, ok bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return formatNumber(float64(v)), true
	}
	return "", false
}

// asNumber returns a number, or what a string reads as.
func (s *State) asNumber(v lua.LValue) (n float64, ok bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		s.Charge(len(v) / BytesPerInstruction)
		return parseNumber(string(v))
	}
	return 0, false
}

// Display is tostring for Go's use.
func (s *State) Display(v lua.LValue) string {
	v = s.ToStringMeta(numberToString(v))
	if text, ok := AsText(v); ok {
		return text
	}
	return v.String()
}

func numberToString(v lua.LValue) lua.LValue {
	if n, ok := v.(lua.LNumber); ok {
		return lua.LString(formatNumber(float64(n)))
	}
	return v
}

// numberArg returns argument n, which must be a number or a string that reads as one.
func (s *State) numberArg(n int) float64 {
	number, ok := s.asNumber(s.Get(n))
	if !ok {
		s.TypeError(n, lua.LTNumber)
	}
	return number
}

// textArg returns argument n, which must be a string or a number.
func (s *State) textArg(n int) string {
	text, ok := AsText(s.Get(n))
	if !ok {
		s.TypeError(n, lua.LTString)
	}
	return text
}

func (s *State) textOr(n int, fallback string) string {
	if s.Get(n) == lua.LNil {
		return fallback
	}
	return s.textArg(n)
}

// Int returns argument n without its fraction. It is clamped, since what Go makes of a huge float depends on the processor.
func (s *State) Int(n int) int {
	f := s.numberArg(n)
	if math.IsNaN(f) {
		s.ArgError(n, "it is not a number")
	}
	return int(max(math.MinInt32, min(f, math.MaxInt32)))
}

// IntOr is Int for an argument that may be nil.
func (s *State) IntOr(n, fallback int) int {
	if s.Get(n) == lua.LNil {
		return fallback
	}
	return s.Int(n)
}
