package scoresheet

import (
	"slices"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

var (
	// Translators: the name of the ordinary game, in which sparks are gathered and banked.
	sparks = Game{ID: "sparks", Name: LabelOf(text.Msg("Sparks"))}

	sparksColumns = []Column{
		NewColumn("score", text.Msg("Score")), NewColumn("banked", text.Msg("Banked")),
		NewColumn("stolen", text.Msg("Stolen")), NewColumn("moths", text.Msg("Moths")),
	}
)

// OfRound returns the sheet of a round's results. The room adds what they do not say, such as who is behind each standing.
func OfRound(results *protocol.Results) Sheet {
	sheet := Sheet{
		Kind: Round, ID: results.ID, Finished: true, Game: &sparks, Columns: sparksColumns, Replay: results.Replay,
		Mode: protocol.ModeSolo.String(), Teams: slices.Clone(results.Teams), Outcome: results.Outcome.String(),
	}
	if len(results.Teams) > 0 {
		sheet.Mode = protocol.ModeTeams.String()
	}
	if results.Reason != "" {
		sheet.Reason = &Label{results.Reason, results.ReasonParts}
	}
	game := results.Game
	if game.ID != "" {
		sheet.Game, sheet.Columns = &Game{game.ID, LabelOf(text.Scripted(game.Script, game.Name))}, columnsOf(game)
	}
	for _, s := range results.Standings {
		numbers := s.Columns
		if game.ID == "" {
			numbers = []int{s.Score, s.Banked, s.Stolen, s.Moths}
		}
		values := map[string]int{}
		for i, n := range numbers[:min(len(numbers), len(sheet.Columns))] {
			values[sheet.Columns[i].ID] = n
		}
		sheet.Standings = append(sheet.Standings, Standing{
			Name: s.Name, Place: s.Place, Score: s.Score, Bot: s.Bot, Won: s.Won, Team: s.Team, Slot: s.Slot, Member: s.ID, Values: values,
		})
	}
	return sheet
}

func columnsOf(game protocol.GameInfo) (columns []Column) {
	for _, c := range game.Columns {
		column := Column{ID: c.ID, Label: LabelOf(text.Scripted(game.Script, c.Label))}
		if c.Unit == protocol.UnitSeconds {
			column.Unit = c.Unit.String()
		}
		columns = append(columns, column)
	}
	return columns
}
