package sandbox

// This file is Lua's patterns, with every step paid for. gopher-lua's matcher cannot be interrupted,
// and backtracking can keep it busy for years on a short string.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxPatternBytes = 1000
	maxCaptures     = 32
	// positionOnly is the end of a capture written ().
	positionOnly = -1
)

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 == 1 }

// add takes pairs of bytes, each the first and last of a run.
func (s *byteSet) add(runs string) {
	for ; runs != ""; runs = runs[2:] {
		for c := int(runs[0]); c <= int(runs[1]); c++ {
			s[c>>6] |= 1 << (c & 63)
		}
	}
}

func (s byteSet) inverse() byteSet { return byteSet{^s[0], ^s[1], ^s[2], ^s[3]} }

var classes = map[byte]string{
	'a': "azAZ", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'l': "az", 'p': "!/:@[`{~", 's': "\t\r  ",
	'u': "AZ", 'w': "azAZ09", 'x': "09afAF", 'z': "\x00\x00",
}

// escaped returns what a byte stands for after a %.
func escaped(c byte) (set byteSet) {
	if runs, known := classes[c]; known {
		set.add(runs)
	} else if runs, known := classes[c+'a'-'A']; known {
		set.add(runs)
		return set.inverse()
	} else {
		set.add(string([]byte{c, c}))
	}
	return set
}

// An item is one piece of a pattern. Its kind is the sign that makes it: * + - ? for a set that
// repeats and . for one that does not, ( ) for a capture's ends and p for a position, $ for the
// end, and b f 1 for %b, %f and %1.
type item struct {
	kind    byte
	set     byteSet
	capture int
	pair    string
}

type pattern struct {
	items    []item
	anchored bool
	captures int
}

func parsePattern(source string) (*pattern, error) {
	if len(source) > maxPatternBytes {
		return nil, fmt.Errorf("it has %d bytes, and may have %d", len(source), maxPatternBytes)
	}
	p := &pattern{}
	source, p.anchored = strings.CutPrefix(source, "^")
	var unclosed []int
	for source != "" {
		var it item
		var err error
		switch {
		case strings.HasPrefix(source, "()"):
			it, source = item{kind: 'p', capture: p.captures}, source[2:]
			p.captures++
		case source[0] == '(':
			it, source, unclosed = item{kind: '(', capture: p.captures}, source[1:], append(unclosed, p.captures)
			p.captures++
		case source[0] == ')' && len(unclosed) == 0:
			err = errors.New("a ) closes nothing")
		case source[0] == ')':
			last := len(unclosed) - 1
			it, source, unclosed = item{kind: ')', capture: unclosed[last]}, source[1:], unclosed[:last]
		case len(source) > 1 && source[0] == '%' && source[1] >= '0' && source[1] <= '9':
			it, source = item{kind: '1', capture: int(source[1]) - '1'}, source[2:]
			if it.capture < 0 || it.capture >= p.captures || slices.Contains(unclosed, it.capture) {
				err = fmt.Errorf("there is no capture %d yet", it.capture+1)
			}
		default:
			it, source, err = parseItem(source)
		}
		if err != nil {
			return nil, err
		}
		p.items = append(p.items, it)
	}
	switch {
	case len(unclosed) > 0:
		return nil, errors.New("a ( is never closed")
	case p.captures > maxCaptures:
		return nil, fmt.Errorf("it has over %d captures", maxCaptures)
	}
	return p, nil
}

// parseItem reads an item that has nothing to do with captures.
func parseItem(source string) (it item, rest string, err error) {
	switch {
	case source == "$":
		return item{kind: '$'}, "", nil
	case strings.HasPrefix(source, "%b") && len(source) >= 4:
		return item{kind: 'b', pair: source[2:4]}, source[4:], nil
	case strings.HasPrefix(source, "%f["):
		it.kind = 'f'
		it.set, rest, err = parseSet(source[3:])
		return it, rest, err
	case source == "%", strings.HasPrefix(source, "%b"), strings.HasPrefix(source, "%f"):
		return it, "", fmt.Errorf("something is missing after %.2s", source)
	case source[0] == '%':
		it.set, rest = escaped(source[1]), source[2:]
	case source[0] == '[':
		it.set, rest, err = parseSet(source[1:])
	case source[0] == '.':
		it.set, rest = it.set.inverse(), source[1:]
	default:
		it.set.add(source[:1] + source[:1])
		rest = source[1:]
	}
	it.kind = '.'
	if rest != "" && strings.IndexByte("*+-?", rest[0]) >= 0 {
		it.kind, rest = rest[0], rest[1:]
	}
	return it, rest, err
}

// parseSet reads what follows a [. A ] that comes first is a member.
func parseSet(source string) (set byteSet, rest string, err error) {
	rest, negated := strings.CutPrefix(source, "^")
	for first := true; len(rest) < 1 || rest[0] != ']' || first; first = false {
		switch {
		case len(rest) < 2:
			return set, "", errors.New("a [ is never closed")
		case rest[0] == '%':
			for i, word := range escaped(rest[1]) {
				set[i] |= word
			}
			rest = rest[2:]
		case len(rest) > 2 && rest[1] == '-' && rest[2] != ']':
			set.add(rest[:1] + rest[2:3])
			rest = rest[3:]
		default:
			set.add(rest[:1] + rest[:1])
			rest = rest[1:]
		}
	}
	if negated {
		set = set.inverse()
	}
	return set, rest[1:], nil
}

// A search is a pattern at work on a text. charge does not return once the script has done too much.
type search struct {
	*pattern
	text   string
	charge func(instructions int)

	// start, end and spans are the last match and its captures.
	start, end int
	spans      [maxCaptures]struct{ start, end int }
}

// find looks for the first match at or after an offset. An anchored pattern has only one try.
func (m *search) find(from int) bool {
	for m.start = from; m.start <= len(m.text); m.start++ {
		if m.matches(m.items, m.start) {
			return true
		}
		if m.anchored {
			break
		}
	}
	return false
}

// next returns where to look for the match after the last.
func (m *search) next() int {
	if m.anchored {
		return len(m.text) + 1
	}
	return max(m.end, m.start+1)
}

func (m *search) matches(items []item, at int) bool {
	for ; len(items) > 0; items = items[1:] {
		m.charge(1)
		it := &items[0]
		if it.kind == '*' || it.kind == '+' || it.kind == '-' || it.kind == '?' {
			return m.repeats(it, items[1:], at)
		}
		at = m.pass(it, at)
		if at < 0 {
			return false
		}
	}
	m.end = at
	return true
}

func (m *search) in(it *item, at int) bool { return at < len(m.text) && it.set.has(m.text[at]) }

// repeats tries the rest of the pattern after each number of repeats that an item allows.
func (m *search) repeats(it *item, rest []item, at int) bool {
	if it.kind == '-' {
		for ; !m.matches(rest, at); at++ {
			if !m.in(it, at) {
				return false
			}
		}
		return true
	}
	end := at
	for m.in(it, end) && (it.kind != '?' || end == at) {
		end++
	}
	m.charge((end - at) / 8)
	for ; end > at; end-- {
		if m.matches(rest, end) {
			return true
		}
	}
	return it.kind != '+' && m.matches(rest, at)
}

// pass returns the offset after an item that leaves no choice, or -1 if it does not match.
func (m *search) pass(it *item, at int) int {
	span, fits := &m.spans[it.capture], true
	switch it.kind {
	case '.':
		fits, at = m.in(it, at), at+1
	case '(', 'p':
		span.start, span.end = at, positionOnly
	case ')':
		span.end = at
	case '$':
		fits = at == len(m.text)
	case 'f':
		fits = !it.set.has(m.byteAt(at-1)) && it.set.has(m.byteAt(at))
	case '1':
		m.charge(max(span.end-span.start, 0) / BytesPerInstruction)
		fits = span.end != positionOnly && strings.HasPrefix(m.text[at:], m.text[span.start:span.end])
		at += span.end - span.start
	case 'b':
		return m.balanced(it.pair, at)
	}
	if !fits {
		return -1
	}
	return at
}

// byteAt counts what lies beyond either end as a zero byte.
func (m *search) byteAt(at int) byte {
	if at < 0 || at >= len(m.text) {
		return 0
	}
	return m.text[at]
}

func (m *search) balanced(pair string, at int) int {
	if !strings.HasPrefix(m.text[at:], pair[:1]) {
		return -1
	}
	for depth := 1; at+1 < len(m.text); {
		m.charge(1)
		at++
		switch m.text[at] {
		case pair[1]:
			depth--
			if depth == 0 {
				return at + 1
			}
		case pair[0]:
			depth++
		}
	}
	return -1
}
