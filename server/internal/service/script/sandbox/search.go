package sandbox

// This file has the string functions that take a pattern.

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// newSearch prepares to look for a pattern in the string in argument 1.
func newSearch(s *State, source string) *search {
	s.Charge(len(source))
	p, err := parsePattern(source)
	if err != nil {
		s.RaiseError("malformed pattern: %s", err.Error())
	}
	return &search{pattern: p, text: s.textArg(1), charge: s.Charge}
}

// startOffset returns where argument 3 says to start: from 1, or from the end if it is negative.
func startOffset(s *State, text string) int {
	from := s.IntOr(3, 1)
	if from < 0 {
		from += len(text) + 1
	}
	return max(0, min(from-1, len(text)))
}

func stringFind(s *State) int {
	text, wanted := s.textArg(1), s.textArg(2)
	from := startOffset(s, text)
	if s.ToBool(4) || !strings.ContainsAny(wanted, "^$*+?.([%-") {
		if i := strings.Index(text[from:], wanted); i >= 0 {
			s.Charge((i + len(wanted)) / BytesPerInstruction)
			return s.Return(lua.LNumber(from+i+1), lua.LNumber(from+i+len(wanted)))
		}
		s.Charge((len(text) - from + len(wanted)) / BytesPerInstruction)
		return s.Return(lua.LNil)
	}
	m := newSearch(s, s.textArg(2))
	found := m.find(from)
	if !found {
		return s.Return(lua.LNil)
	}
	return s.Return(lua.LNumber(m.start+1), lua.LNumber(m.end)) + s.Return(captured(m)[:m.captures]...)
}

func stringMatch(s *State) int {
	m := newSearch(s, s.textArg(2))
	found := m.find(startOffset(s, m.text))
	if found {
		return s.Return(captured(m)...)
	}
	return s.Return(lua.LNil)
}

func stringGmatch(s *State) int {
	source := s.textArg(2)
	if strings.HasPrefix(source, "^") { // here it is no anchor, which would stop the iteration
		source = "%" + source
	}
	m, from := newSearch(s, source), 0
	return s.Return(s.Function(func() int {
		found := m.find(from)
		if !found {
			return 0
		}
		from = m.next()
		return s.Return(captured(m)...)
	}))
}

func stringGsub(s *State) int {
	s.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	m, count, copied := newSearch(s, s.textArg(2)), 0, 0
	var out strings.Builder
	for from, most := 0, s.IntOr(4, len(m.text)+1); count < most && m.find(from); count++ {
		s.write(&out, m.text[copied:m.start])
		replace(s, &out, m, s.Get(3))
		copied, from = m.end, m.next()
	}
	s.write(&out, m.text[copied:])
	return s.Return(lua.LString(out.String()), lua.LNumber(count))
}

func replace(s *State, out *strings.Builder, m *search, with lua.LValue) {
	whole, parts := m.text[m.start:m.end], captured(m)
	var value lua.LValue
	switch with := with.(type) {
	case *lua.LTable:
		value = s.GetTable(with, parts[0])
	case *lua.LFunction:
		value = s.call(with, parts...)
	default:
		expand(s, out, s.textArg(3), whole, parts)
		return
	}
	switch text, isText := AsText(value); {
	case lua.LVIsFalse(value):
		s.write(out, whole)
	case isText:
		s.write(out, text)
	default:
		s.RaiseError("invalid replacement value (a %s)", value.Type())
	}
}

// expand writes a replacement, in which %0 is the whole match, and %1 to %9 its captures.
func expand(s *State, out *strings.Builder, template, whole string, parts []lua.LValue) {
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
			text, _ := AsText(parts[c-'1'])
			s.write(out, text)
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
