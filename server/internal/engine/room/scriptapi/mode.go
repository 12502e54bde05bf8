package scriptapi

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Mode is what a script that is a mode has declared. It never changes.
type Mode struct {
	// Mode goes into the rules of each round, with the room's values for the options.
	game.Mode
	// Seconds is the length that it suggests, or 0.
	Seconds int
	// Needs are the room options that it sets.
	Needs []Need
	// Offers are its own options, with their defaults.
	Offers []protocol.GameOption
}

// Need is a room option and its value, as a host would type them.
type Need struct{ Name, Value string }

// Reason is why a mode's round ended, in English and as a message to translate.
type Reason struct {
	Text  string
	Parts []protocol.Part
}

// Meter is a number on a mode's HUD.
type Meter struct {
	Name string `json:"Name"`
	protocol.Meter
}

// Explain returns the reason for the end of a mode's round. given is the script's, if it gave one.
func Explain(w *game.World, given Reason) Reason {
	mode, said := w.Rules.Mode, text.Msg("The round was ended early.")
	switch {
	case mode == nil:
		return Reason{}
	case w.Contest.Verdict.Given && given.Text != "":
		return given
	case w.Contest.Verdict.Given:
		said = text.Msg("The round has been decided.")
	case w.Left() <= 0 && mode.TimeUp != "":
		if translated, is := text.Scripted(mode.Script, mode.TimeUp).(text.Message); is {
			return Reason{Text: mode.TimeUp, Parts: translated.Parts()}
		}
		return Reason{Text: mode.TimeUp}
	case w.Left() <= 0:
		said = text.Msg("Time is up.")
	}
	return Reason{Text: said.String(), Parts: said.Parts()}
}

// Fill makes a message of the board, with one member's own lines, in the memory of the last.
func (b *Board) Fill(message *protocol.Board, member int) {
	message.Panels = slices.Grow(message.Panels[:0], len(b.Panels))[:len(b.Panels)]
	for i, p := range b.Panels {
		signs, meters := message.Panels[i].Signs[:0], message.Panels[i].Meters[:0]
		for _, s := range p.Signs {
			signs = append(signs, protocol.Sign{Lantern: s.Lantern, X: s.At.X, Y: s.At.Y, Radius: s.Radius, Label: s.Label, LabelParts: s.LabelParts})
		}
		for _, m := range p.Meters {
			meters = append(meters, m.Meter)
		}
		message.Panels[i] = protocol.Panel{
			Name: p.Name, Description: p.Description, Status: p.Status, Own: p.Own[member], Signs: signs,
			Script: p.Script, StatusParts: p.StatusParts, OwnParts: p.OwnParts[member],
			Game: p.Mode != nil, Meters: meters, Labels: p.Labels,
		}
	}
}
