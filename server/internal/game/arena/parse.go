package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"glimwick/shared/motion"
)

// The format and its limits.
const (
	// Version is the number in a map's first line.
	Version = 1
	// MinSide and MaxSide bound a map's width and height in cells, the outer hedge included.
	MinSide = 12
	MaxSide = motion.MaxCells
	// MaxTextBytes bounds a map's text, with whatever is round it.
	MaxTextBytes = 64 << 10
	// MaxNameLength bounds the characters of a map's name, and of its author's.
	MaxNameLength = 60
	// minGround is the fewest open cells that there must be to play on.
	minGround = 8
)

// A Draft is a map's parts, which may have faults. Parse its text to play on it.
type Draft struct {
	Name, Author string
	Theme        Theme
	// Rows have a sign for each cell.
	Rows []string
}

// String returns the text of the map, in the form that is stored.
func (d Draft) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "glimwick map %d\n", Version)
	if d.Name != "" {
		fmt.Fprintf(&out, "name: %s\n", d.Name)
	}
	if d.Author != "" {
		fmt.Fprintf(&out, "author: %s\n", d.Author)
	}
	if d.Theme != 0 {
		fmt.Fprintf(&out, "theme: %s\n", ThemeNames[d.Theme])
	}
	return out.String() + "\n" + strings.Join(d.Rows, "\n") + "\n"
}

// A parser reads one text, and gathers its faults.
type parser struct {
	draft  Draft
	faults Faults
	// lines and cells are the rows as they were typed.
	lines []line
	cells [][]character
}

// Parse reads the first map in a text, and works out all that playing on it needs. That takes up to a
// few milliseconds, so a map from a person is not read on the loop. Every error is Faults.
func Parse(text string) (*Map, error) {
	p := new(parser)
	var m *Map
	if p.read(text) {
		m = p.validate()
	}
	if len(p.faults) > 0 {
		slices.SortStableFunc(p.faults, func(a, b Fault) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
		return nil, p.faults
	}
	m.complete()
	return m, nil
}

// ReadDraft returns the parts of the first map in a text, without asking whether it can be played.
// It reports false if they cannot be read as they were typed, and Parse then says why.
func ReadDraft(text string) (Draft, bool) {
	p := new(parser)
	read := p.read(text)
	return p.draft, read && len(p.faults) == 0
}

// read fills the draft, and reports whether it can be validated.
func (p *parser) read(text string) bool {
	top := line{number: 1, column: 1}
	if len(text) > MaxTextBytes {
		p.failLine(top, TooLong, "", MaxTextBytes)
		return false
	}
	lines := splitLines(text)
	header, version := findHeader(lines)
	switch {
	case header < 0:
		if flat := slices.IndexFunc(lines, line.isFlattenedMap); flat >= 0 {
			p.failLine(lines[flat], OneLine, "", 0)
		} else {
			p.failLine(top, NoHeader, "", Version)
		}
		return false
	case version != strconv.Itoa(Version):
		p.failLine(lines[header], UnknownVersion, version, Version)
		return false
	}
	p.lines = takeRows(p.readFields(lines[header+1:]))
	if len(p.lines) == 0 {
		p.failLine(lines[header], BadHeight, "", 0)
		return false
	}
	return p.readRows()
}

// failLine notes a fault that is about no one cell.
func (p *parser) failLine(l line, cause Cause, text string, number int) {
	text = strings.ToValidUTF8(fmt.Sprintf("%.40s", text), "\ufffd")
	p.faults = append(p.faults, Fault{Cause: cause, Line: l.number, Column: l.column, Col: -1, Row: -1, Text: text, Number: number})
}

// failCell notes a fault in a cell, which may be past the end of its row. The fault's text is the cell's character.
func (p *parser) failCell(col, row int, cause Cause, number int) {
	f := Fault{Cause: cause, Line: p.lines[row].number, Col: col, Row: row, Number: number}
	if cells := p.cells[row]; col < len(cells) {
		f.Column, f.Text = cells[col].column, string(cells[col].char)
	} else {
		f.Column = p.lines[row].column + utf8.RuneCountInString(p.lines[row].text)
	}
	p.faults = append(p.faults, f)
}

// readFields reads the lines between the header and the rows, and returns the rest.
func (p *parser) readFields(lines []line) []line {
	var seen []string
	for i, l := range lines {
		key, value, _ := strings.Cut(l.text, ":")
		key = strings.ToLower(strings.TrimFunc(key, isBlank))
		value = strings.Join(strings.FieldsFunc(strings.TrimFunc(value, isBlank), unicode.IsSpace), " ")
		switch {
		case l.text == "":
		case slices.Contains(seen, key):
			p.failLine(l, RepeatedField, key, 0)
		case key == "name":
			p.draft.Name, seen = p.readName(l, key, value), append(seen, key)
		case key == "author":
			p.draft.Author, seen = p.readName(l, key, value), append(seen, key)
		case key == "theme":
			p.draft.Theme, seen = p.readTheme(l, value), append(seen, key)
		case l.looksLikeRow():
			return lines[i:]
		default:
			p.failLine(l, UnknownField, l.text, 0)
		}
	}
	return nil
}

func (p *parser) readName(l line, key, value string) string {
	switch {
	case !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
		p.failLine(l, UnreadableField, key, 0)
	case utf8.RuneCountInString(value) > MaxNameLength:
		p.failLine(l, LongField, key, MaxNameLength)
	}
	return value
}

func (p *parser) readTheme(l line, value string) Theme {
	theme := slices.Index(ThemeNames, strings.ToLower(value))
	if theme < 0 && value != "" {
		p.failLine(l, UnknownTheme, value, 0)
	}
	return Theme(max(theme, 0))
}

// readRows fills the draft's rows, and reports whether they make a rectangle of a size that can be
// checked further. An unknown sign counts as ground, or on the edge as hedge, so that it is one fault.
func (p *parser) readRows() (rectangle bool) {
	// The width is that of most rows, so that the odd one is blamed even if it is the first.
	width, rowsOfWidth := 0, map[int]int{}
	for _, l := range p.lines {
		cells := l.cells()
		p.cells = append(p.cells, cells)
		rowsOfWidth[len(cells)]++
		if rowsOfWidth[len(cells)] > rowsOfWidth[width] {
			width = len(cells)
		}
	}
	before, height := len(p.faults), len(p.lines)
	if width < MinSide || width > MaxSide {
		p.failLine(p.lines[0], BadWidth, "", width)
	}
	if height < MinSide || height > MaxSide {
		p.failLine(p.lines[min(height-1, MaxSide)], BadHeight, "", height)
	}
	p.cells = p.cells[:min(height, MaxSide)]
	for row, cells := range p.cells {
		if len(cells) < width {
			p.failCell(len(cells), row, ShortRow, width)
		} else if len(cells) > width {
			p.failCell(width, row, LongRow, width)
		}
	}
	rectangle = len(p.faults) == before
	for row, cells := range p.cells {
		signs := make([]byte, min(len(cells), MaxSide))
		for col := range signs {
			sign, edge := signOf(cells[col].char), row == 0 || row == height-1 || col == 0 || col == len(cells)-1
			switch {
			case sign == nil:
				p.failCell(col, row, UnknownSign, 0)
				sign = signOf('.')
			case edge && rectangle && sign.Sign != hedgeSign:
				p.failCell(col, row, OpenEdge, 0)
			}
			signs[col] = sign.Sign
			if edge {
				signs[col] = hedgeSign
			}
		}
		p.draft.Rows = append(p.draft.Rows, string(signs))
	}
	return rectangle
}
