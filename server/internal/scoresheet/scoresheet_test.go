package scoresheet

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glimwick/shared/protocol"
)

func TestTheCSVOfAModeHasItsColumnsAndAnyScript(t *testing.T) {
	sheet := OfRound(&protocol.Results{
		Game:  protocol.GameInfo{ID: "king", Columns: []protocol.Column{{ID: "held", Unit: protocol.UnitSeconds}, {ID: "score"}}},
		Teams: []int{9, 0},
		Standings: []protocol.Standing{
			{Name: `灯, "نور" 🏮`, Place: 1, Team: 1, Score: 9, Won: true, Columns: []int{9, 40}},
			{Name: "=1+1", Place: 2, Team: 2, Bot: true, Columns: []int{0}},
		},
	})
	want := "\ufeffplace,name,score,bot,won,team,held,game_score\r\n" + `1,"灯, ""نور"" 🏮",9,false,true,1,9,40` + "\r\n2,'=1+1,0,true,false,2,0,\r\n"
	if got := string(sheet.CSV()); got != want || sheet.Mode != "teams" || sheet.Columns[0].Unit != "seconds" {
		t.Errorf("got %q from %+v", got, sheet)
	}
}

func TestNoNameIsAFormulaHoweverASpreadsheetSplitsTheLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringOfN(rapid.RuneFrom([]rune("=+-@＝;,\t\" \u200fa")), 1, 6, -1).Draw(t, "name")
		file := (&Sheet{Standings: []Standing{{Name: name}}}).CSV()
		lines, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
		if err != nil || strings.ReplaceAll(lines[1][1], "'", "") != name {
			t.Fatalf("%q reads as %q: %v", file, lines, err)
		}
		cells := slices.Concat(lines[1], strings.FieldsFunc(string(file), func(r rune) bool { return r == ';' || r == '\t' }))
		for _, cell := range cells {
			if strings.IndexAny(strings.TrimLeft(cell, "\" \t\u200f"), "=+-@＝") == 0 {
				t.Fatalf("%q has the cell %q", file, cell)
			}
		}
	})
}
