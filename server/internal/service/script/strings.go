package script

// This file replaces each of Lua's ways to make a string with one that is bounded and paid for.

import (
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (s *sandbox) boundStrings() {
	library := s.library("string")
	library.RawSetString("dump", lua.LNil)
	library.RawSetString("gfind", lua.LNil)
	length := func() int { return len(s.CheckString(1)) / bytesPerInstruction }
	for _, name := range []string{"lower", "upper", "reverse"} {
		s.chargeBefore(library, name, length)
	}
	s.chargeBefore(library, "byte", func() int { return length() * min(s.GetTop()/3, 1) })
	s.Register("string", functions{
		"rep": s.stringRep, "format": s.stringFormat,
		"find": s.stringFind, "match": s.stringMatch, "gmatch": s.stringGmatch, "gsub": s.stringGsub,
	})
	s.Register("", functions{joinName: s.join})
}

// grow pays for adding to a string that is being made, and refuses what would make it too long.
func (s *sandbox) grow(had, more int) {
	if had+more > maxStringBytes {
		s.RaiseError("this would make a string of %d bytes, and one may have %d", had+more, maxStringBytes)
	}
	s.Charge(1 + more/bytesPerInstruction)
}

func (s *sandbox) write(to *strings.Builder, text string) {
	s.grow(to.Len(), len(text))
	to.WriteString(text)
}

// join is the operator `..`.
func (s *sandbox) join() int {
	a, b := s.Get(1), s.Get(2)
	if lua.LVCanConvToString(a) && lua.LVCanConvToString(b) {
		left, right := lua.LVAsString(a), lua.LVAsString(b)
		s.grow(0, len(left)+len(right))
		return s.Return(lua.LString(left + right))
	}
	for _, side := range []lua.LValue{a, b} {
		if method := s.GetMetaField(side, "__concat"); method != lua.LNil {
			s.Return(method, a, b)
			s.Call(2, 1)
			return 1
		}
	}
	if lua.LVCanConvToString(a) {
		a = b
	}
	s.RaiseError("attempt to concatenate a %s value", a.Type())
	return 0
}

func (s *sandbox) stringRep() int {
	text, times := s.CheckString(1), max(s.Int(2), 0)
	s.grow(0, len(text)*times)
	return s.Return(lua.LString(strings.Repeat(text, times)))
}

func (s *sandbox) tableConcat() int {
	list, between := s.CheckTable(1), s.OptString(2, "")
	var out strings.Builder
	for i, last := s.IntOr(3, 1), s.IntOr(4, list.Len()); i <= last; i++ {
		value := list.RawGetInt(i)
		if !lua.LVCanConvToString(value) {
			s.RaiseError("invalid value (%s) at index %d in table for concat", value.Type(), i)
		}
		s.write(&out, lua.LVAsString(value))
		if i < last {
			s.write(&out, between)
		}
	}
	return s.Return(lua.LString(out.String()))
}

// conversion allows two digits of width and of precision, as Lua does. gopher-lua hands the whole
// format to Go, where it may repeat an argument and pad it to a million.
var conversion = regexp.MustCompile(`^%[-+ #0]{0,5}\d{0,2}(\.\d{0,2})?[%cdieEfgGoqsuxX]`)

func (s *sandbox) stringFormat() int {
	var out strings.Builder
	for rest, n := s.CheckString(1), 2; ; {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			s.write(&out, rest)
			return s.Return(lua.LString(out.String()))
		}
		spec := conversion.FindString(rest[start:min(start+16, len(rest))])
		if spec == "" {
			s.RaiseError("invalid conversion '%.8s' in a format", rest[start:])
		}
		s.Charge(8)
		s.write(&out, rest[:start])
		rest = rest[start+len(spec):]
		if strings.HasSuffix(spec, "%") {
			s.write(&out, "%")
			continue
		}
		s.write(&out, s.convert(spec, n))
		n++
	}
}

func (s *sandbox) convert(spec string, n int) string {
	switch flags := spec[:len(spec)-1]; spec[len(flags)] {
	case 'd', 'i', 'u':
		return fmt.Sprintf(flags+"d", int64(s.CheckNumber(n)))
	case 'o', 'x', 'X':
		return fmt.Sprintf(spec, int64(s.CheckNumber(n)))
	case 'c':
		return string([]byte{byte(s.Int(n))})
	case 's', 'q':
		return fmt.Sprintf(spec, s.ToStringMeta(s.CheckAny(n)).String())
	}
	if !strings.Contains(spec, ".") { // C's default, where Go's %g has as many digits as it takes
		spec = spec[:len(spec)-1] + ".6" + spec[len(spec)-1:]
	}
	return fmt.Sprintf(spec, float64(s.CheckNumber(n)))
}

// search prepares to look for the pattern in argument 2, in the string in argument 1.
func (s *sandbox) search() *search {
	source := s.CheckString(2)
	s.Charge(len(source))
	p, err := parsePattern(source)
	if err != nil {
		s.RaiseError("malformed pattern: %s", err.Error())
	}
	return &search{pattern: p, text: s.CheckString(1), charge: s.Charge}
}

// offset returns where argument 3 says to start: from 1, or from the end if it is negative.
func (s *sandbox) offset(text string) int {
	from := s.IntOr(3, 1)
	if from < 0 {
		from += len(text) + 1
	}
	return max(0, min(from-1, len(text)))
}

func (s *sandbox) stringFind() int {
	text, wanted := s.CheckString(1), s.CheckString(2)
	from := s.offset(text)
	if s.ToBool(4) {
		s.Charge((len(text) + len(wanted)) / bytesPerInstruction)
		if i := strings.Index(text[from:], wanted); i >= 0 {
			return s.Return(lua.LNumber(from+i+1), lua.LNumber(from+i+len(wanted)))
		}
		return s.Return(lua.LNil)
	}
	m := s.search()
	found := m.find(from)
	if !found {
		return s.Return(lua.LNil)
	}
	return s.Return(lua.LNumber(m.start+1), lua.LNumber(m.end)) + s.Return(captured(m)[:m.captures]...)
}

func (s *sandbox) stringMatch() int {
	m := s.search()
	found := m.find(s.offset(m.text))
	if found {
		return s.Return(captured(m)...)
	}
	return s.Return(lua.LNil)
}

func (s *sandbox) stringGmatch() int {
	m, from := s.search(), 0
	return s.Return(s.Function(func() int {
		if !m.find(from) {
			return 0
		}
		from = m.next()
		return s.Return(captured(m)...)
	}))
}

func (s *sandbox) stringGsub() int {
	s.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	m, count, copied := s.search(), 0, 0
	var out strings.Builder
	for from, most := 0, s.IntOr(4, len(m.text)+1); count < most && m.find(from); count++ {
		s.write(&out, m.text[copied:m.start])
		s.replace(&out, m, s.Get(3))
		copied, from = m.end, m.next()
	}
	s.write(&out, m.text[copied:])
	return s.Return(lua.LString(out.String()), lua.LNumber(count))
}

func (s *sandbox) replace(out *strings.Builder, m *search, with lua.LValue) {
	whole, parts := m.text[m.start:m.end], captured(m)
	var value lua.LValue
	switch with := with.(type) {
	case *lua.LTable:
		value = s.GetTable(with, parts[0])
	case *lua.LFunction:
		s.Push(with)
		s.Call(s.Return(parts...), 1)
		value = s.Get(-1)
		s.Pop(1)
	default:
		s.expand(out, lua.LVAsString(with), whole, parts)
		return
	}
	switch {
	case lua.LVIsFalse(value):
		s.write(out, whole)
	case lua.LVCanConvToString(value):
		s.write(out, lua.LVAsString(value))
	default:
		s.RaiseError("invalid replacement value (a %s)", value.Type())
	}
}

// expand writes a replacement, in which %0 is the whole match, and %1 to %9 its captures.
func (s *sandbox) expand(out *strings.Builder, template, whole string, parts []lua.LValue) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		s.write(out, plain)
		if rest == "" {
			return
		}
		switch c := rest[0]; {
		case c == '0':
			s.write(out, whole)
		case c < '1' || c > '9':
			s.write(out, rest[:1])
		case int(c-'1') < len(parts):
			s.write(out, lua.LVAsString(parts[c-'1']))
		default:
			s.RaiseError("the pattern has no capture %%%c", c)
		}
		template = rest[1:]
	}
}

// captured returns a match's captures, or the whole of it when the pattern has none.
func captured(m *search) []lua.LValue {
	if m.captures == 0 {
		return []lua.LValue{lua.LString(m.text[m.start:m.end])}
	}
	values := make([]lua.LValue, m.captures)
	for i, span := range m.spans[:m.captures] {
		if span.end == positionOnly {
			values[i] = lua.LNumber(span.start + 1)
		} else {
			values[i] = lua.LString(m.text[span.start:span.end])
		}
	}
	return values
}
