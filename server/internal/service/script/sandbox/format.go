package sandbox

// This file is string.format, which follows C's printf. gopher-lua hands the whole format to Go,
// where it may repeat an argument and pad it to a million, and where widths count characters.

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// conversionSyntax allows two digits of width and of precision, as Lua does.
var conversionSyntax = regexp.MustCompile(`^%([-+ #0]{0,5})(\d{0,2})(\.\d{0,2})?([%cdieEfgGoqsuxX])`)

// A conversion is one % of a format.
type conversion struct {
	flags string
	// precision is -1 if there is none.
	width, precision int
	verb             byte
}

func stringFormat(s *State) int {
	var out strings.Builder
	for rest, n := s.textArg(1), 2; ; {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			s.write(&out, rest)
			return s.Return(lua.LString(out.String()))
		}
		parts := conversionSyntax.FindStringSubmatch(rest[start:min(start+16, len(rest))])
		if parts == nil {
			s.RaiseError("invalid conversion '%.8s' in a format", rest[start:])
		}
		s.Charge(8)
		s.write(&out, rest[:start])
		rest = rest[start+len(parts[0]):]
		c := conversion{flags: parts[1], precision: -1, verb: parts[4][0]}
		c.width, _ = strconv.Atoi(parts[2]) // no digits are 0
		if parts[3] != "" {
			c.precision, _ = strconv.Atoi(parts[3][1:])
		}
		if c.verb == '%' {
			s.write(&out, "%")
			continue
		}
		s.write(&out, c.format(s, n))
		n++
	}
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

// format converts argument n.
func (c conversion) format(s *State, n int) string {
	switch c.verb {
	case 'c':
		return c.pad("", string([]byte{byte(s.Int(n))}), false)
	case 'q':
		return `"` + quoter.Replace(s.Display(s.CheckAny(n))) + `"`
	case 's':
		text := s.Display(s.CheckAny(n))
		if c.precision >= 0 {
			text = text[:min(len(text), c.precision)]
		}
		return c.pad("", text, false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return c.integer(s.numberArg(n))
	}
	return c.float(s.numberArg(n))
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

// pad brings a conversion to its width. Zeros, where they are allowed, go between the prefix and the rest.
func (c conversion) pad(prefix, text string, zeros bool) string {
	missing := max(c.width-len(prefix)-len(text), 0)
	switch {
	case c.has("-"):
		return prefix + text + strings.Repeat(" ", missing)
	case zeros && c.has("0"):
		return prefix + strings.Repeat("0", missing) + text
	}
	return strings.Repeat(" ", missing) + prefix + text
}

func (c conversion) integer(f float64) string {
	signed := c.verb == 'd' || c.verb == 'i'
	n := uint64(1 << 63) // for a number out of range, on any processor
	if math.Abs(f) < 1<<63 {
		n = uint64(int64(f))
	} else if !signed && f > 0 && f < 1<<64 {
		n = uint64(f)
	}
	prefix, verb := "", string(c.verb)
	switch {
	case signed:
		prefix, verb = c.sign(int64(n) < 0), "d"
		if int64(n) < 0 {
			n = -n
		}
	case c.verb == 'u':
		verb = "d"
	case c.verb != 'o' && c.has("#") && n != 0:
		prefix = "0" + verb
	}
	least := c.precision
	if least < 0 {
		least = 1
	}
	digits := fmt.Sprintf("%.*"+verb, least, n)
	if c.verb == 'o' && c.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.pad(prefix, digits, c.precision < 0)
}

func (c conversion) float(f float64) string {
	sign, size := c.sign(f < 0), math.Abs(f)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		word := formatNumber(size)
		if c.verb == 'E' || c.verb == 'G' {
			word = strings.ToUpper(word)
		}
		return c.pad(sign, word, false)
	}
	precision, format := c.precision, "%"
	if precision < 0 {
		precision = 6
	} else if c.verb == 'g' || c.verb == 'G' {
		precision = max(precision, 1)
	}
	if c.has("#") {
		format += "#"
	}
	return c.pad(sign, fmt.Sprintf(format+".*"+string(c.verb), precision, size), true)
}
