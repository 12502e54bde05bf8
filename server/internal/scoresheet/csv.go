package scoresheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
)

// byteOrderMark is what makes Excel read a file as UTF-8.
const byteOrderMark = "\ufeff"

// CSV returns the standings as RFC 4180 has them, with a line of headings.
func (s *Sheet) CSV() []byte {
	headings := []string{"place", "name", "score", "bot", "won", "team"}
	var columns []string
	for i, column := range s.Columns {
		heading := inert(column.ID)
		if i == 0 && heading == "score" {
			continue
		}
		if slices.Contains(headings, heading) {
			heading = "game_" + heading
		}
		columns, headings = append(columns, column.ID), append(headings, heading)
	}
	lines := [][]string{headings}
	for _, row := range s.Standings {
		line := []string{
			strconv.Itoa(row.Place), inert(row.Name), strconv.Itoa(row.Score),
			strconv.FormatBool(row.Bot), strconv.FormatBool(row.Won), strconv.Itoa(row.Team),
		}
		for _, id := range columns {
			cell := ""
			if value, has := row.Values[id]; has {
				cell = strconv.Itoa(value)
			}
			line = append(line, cell)
		}
		lines = append(lines, line)
	}
	out := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	_ = writer.WriteAll(lines) // a buffer takes everything
	return out.Bytes()
}

// formulaStart finds a sign that begins a formula, in its usual or its wide form, wherever a cell could begin. That is
// also after a semicolon or a tab, at which a spreadsheet in many countries splits a line with no regard for our quotes.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\p{Z}\p{Cf}"]*[=+\-@＝＋－＠])`)

// inert puts an apostrophe before whatever a spreadsheet would take for a formula, which makes it text.
func inert(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
