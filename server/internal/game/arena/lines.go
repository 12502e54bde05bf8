package arena

// This file finds a map in text that has been through an editor, an email or a chat.

import (
	"regexp"
	"strings"
	"unicode"
)

// A line is one line of the text, without its indentation, quoting and trailing space.
type line struct {
	text string
	// number and column are where text begins, from 1.
	number, column int
}

func splitLines(text string) []line {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	var lines []line
	for whole := range strings.SplitSeq(text, "\n") {
		rest := strings.TrimLeftFunc(whole, func(r rune) bool { return isBlank(r) || r == '>' || r == '`' })
		skipped := len([]rune(whole[:len(whole)-len(rest)]))
		lines = append(lines, line{text: strings.TrimRightFunc(rest, isBlank), number: len(lines) + 1, column: skipped + 1})
	}
	return lines
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

// isInvisible reports whether a character is one that mail and chat programs put in unseen: a byte
// order mark, a zero-width space, a word joiner, a soft hyphen or a mark of direction.
func isInvisible(r rune) bool { return strings.ContainsRune("\ufeff\u200b\u2060\u00ad\u200e\u200f", r) }

// The header on a line of its own, and at the end of a line of somebody's words.
var headers = [...]*regexp.Regexp{
	regexp.MustCompile(`(?i)^glimwick[\s\pZ]+map[\s\pZ]+(\d\S*)$`),
	regexp.MustCompile(`(?i)glimwick[\s\pZ]+map[\s\pZ]+(\d+)$`),
}

// findHeader returns the index of the header's line, or -1, and the version that it names.
func findHeader(lines []line) (index int, version string) {
	for _, header := range headers {
		for i, l := range lines {
			if match := header.FindStringSubmatch(l.text); match != nil {
				return i, match[1]
			}
		}
	}
	return -1, ""
}

var flattenedMap = regexp.MustCompile(`(?i)glimwick[\s\pZ]+map[\s\pZ]+\d.*####`)

// isFlattenedMap reports whether a line has both a header and a hedge.
func (l line) isFlattenedMap() bool { return flattenedMap.MatchString(l.text) }

// A character is one cell of a row, as it was typed.
type character struct {
	char   rune
	column int
}

// cells returns a row's characters. An ellipsis is the three dots that autocorrect made it of.
func (l line) cells() (cells []character) {
	for i, char := range []rune(strings.TrimRightFunc(l.text, func(r rune) bool { return isBlank(r) || r == '`' })) {
		switch c := (character{char, l.column + i}); {
		case char == '…':
			c.char = '.'
			cells = append(cells, c, c, c)
		case !isInvisible(char):
			cells = append(cells, c)
		}
	}
	return cells
}

// looksLikeRow tells a row, even one with mistakes, from somebody's words: it has a hedge, and is mostly signs.
func (l line) looksLikeRow() bool {
	cells, signs := l.cells(), 0
	for _, c := range cells {
		if signOf(c.char) != nil {
			signs++
		}
	}
	return strings.ContainsRune(l.text, hedgeSign) && signs*4 >= len(cells)*3
}

func (l line) isAllHedge() bool {
	for _, c := range l.cells() {
		if c.char != hedgeSign {
			return false
		}
	}
	return true
}

// takeRows returns the rows at the start of lines. They end where the words after the map begin. Blank
// lines between rows are passed over, since some mail programs put one after every line.
func takeRows(lines []line) (rows []line) {
	for _, l := range lines {
		if l.text == "" {
			continue
		}
		if len(rows) > 0 {
			last := rows[len(rows)-1]
			apart, closed := l.number > last.number+1, len(rows) > 1 && last.isAllHedge()
			if (apart || closed) && !l.looksLikeRow() || apart && closed && len(l.cells()) != len(last.cells()) {
				break
			}
		}
		rows = append(rows, l)
	}
	return rows
}
