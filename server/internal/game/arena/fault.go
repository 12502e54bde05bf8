package arena

import (
	"fmt"
	"strings"
)

// Cause says what is wrong with a map. Package maptext has a sentence for each.
type Cause string

// The causes, with what a fault's Text and Number hold.
const (
	// TooLong: the text has over Number bytes.
	TooLong Cause = "too-long"
	// NoHeader: no line says "glimwick map 1".
	NoHeader Cause = "no-header"
	// OneLine: the header and the rows are on one line, as `curl -d` and some text boxes leave them.
	OneLine Cause = "one-line"
	// UnknownVersion: the header names the version Text, and this program reads Number.
	UnknownVersion Cause = "unknown-version"
	// UnknownField: the line Text, before the rows, is no name, author or theme.
	UnknownField Cause = "unknown-field"
	// RepeatedField: the field Text is given twice.
	RepeatedField Cause = "repeated-field"
	// LongField: the field Text has over Number characters.
	LongField Cause = "long-field"
	// UnreadableField: the field Text has a control character, or is not UTF-8.
	UnreadableField Cause = "unreadable-field"
	// UnknownTheme: there is no theme Text.
	UnknownTheme Cause = "unknown-theme"
	// BadWidth: the map is Number cells wide.
	BadWidth Cause = "bad-width"
	// BadHeight: the map has Number rows.
	BadHeight Cause = "bad-height"
	// ShortRow: the row is narrower than the others, which have Number cells.
	ShortRow Cause = "short-row"
	// LongRow: the row is wider than the others, which have Number cells.
	LongRow Cause = "long-row"
	// UnknownSign: Text is no sign.
	UnknownSign Cause = "unknown-sign"
	// OpenEdge: a cell on the edge is no hedge.
	OpenEdge Cause = "open-edge"
	// TooMany: there are over Number of the sign Text.
	TooMany Cause = "too-many"
	// LoneGate: the gate Text has no twin.
	LoneGate Cause = "lone-gate"
	// ShutGate: the gate Text has no ground beside it to step out on.
	ShutGate Cause = "shut-gate"
	// NoBeacon: there is no B.
	NoBeacon Cause = "no-beacon"
	// Unreachable: the start or beacon with the sign Text is cut off from the others.
	Unreachable Cause = "unreachable"
	// Cramped: fewer than Number cells can be reached.
	Cramped Cause = "cramped"
)

// A Fault is one thing that is wrong with a map's text.
type Fault struct {
	Cause Cause
	// Line and Column are its place in the text as it was given, in characters from 1.
	Line, Column int
	// Col and Row are its cell, from 0, or both -1 if it is about no one cell.
	Col, Row int
	// Text and Number are as the cause says.
	Text   string
	Number int
}

// Faults is all that is wrong with a map, in the order of its text.
type Faults []Fault

// Error is for logs. People are shown the sentences of package maptext.
func (fs Faults) Error() string {
	const shown = 3
	var parts []string
	for _, f := range fs[:min(len(fs), shown)] {
		parts = append(parts, fmt.Sprintf("line %d, column %d: %s", f.Line, f.Column, f.Cause))
	}
	if len(fs) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(fs)-shown))
	}
	return "bad map: " + strings.Join(parts, "; ")
}
