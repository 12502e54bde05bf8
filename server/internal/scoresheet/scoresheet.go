// Package scoresheet is the lasting record of how a round, a cup or a tournament came out. It is plain data:
// rooms and services fill a sheet in, the store keeps it, and the API, the page and the webhooks show it.
package scoresheet

import (
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Version is that of a sheet's JSON, as it is stored and served. Adding a field does not raise it.
const Version = 1

// Kind is what a sheet is the record of.
type Kind string

// The kinds.
const (
	Round      Kind = "round"
	Cup        Kind = "cup"
	Tournament Kind = "tournament"
)

// Kinds lists them all.
var Kinds = []Kind{Round, Cup, Tournament}

// Sheet is a table of standings. A player's name belongs in Standing.Name or in the reason, and nowhere else,
// since those are what deleting a profile clears.
type Sheet struct {
	// Version is set by the store.
	Version int  `json:"version"`
	Kind    Kind `json:"kind"`
	// ID is all that a reader needs, so nobody must be able to guess it. A tournament's is its code.
	ID string `json:"id"`
	// Title is one that somebody typed.
	Title string `json:"title,omitempty"`
	// Finished is false for standings so far.
	Finished bool `json:"finished"`
	// EndedAt is when the sheet was last stored, in Unix milliseconds.
	EndedAt int64 `json:"endedAt"`
	// Columns follow place and name. The first is the score.
	Columns []Column `json:"columns"`
	// Standings are in order of place.
	Standings []Standing `json:"standings"`
	// Rounds are those of a cup or a tournament.
	Rounds []Link `json:"rounds,omitempty"`

	// The next ones are a round's.

	Game *Game `json:"game,omitempty"`
	// Map is the map's name. A generated arena has none.
	Map string `json:"map,omitempty"`
	// Mode is solo or teams, and Teams has each team's score, from team 1 on.
	Mode  string `json:"mode,omitempty"`
	Teams []int  `json:"teams,omitempty"`
	// Seconds is how long it was played.
	Seconds int `json:"seconds,omitempty"`
	// Outcome is the name of a protocol.Outcome.
	Outcome string `json:"outcome,omitempty"`
	// Reason is why it ended so, in the game's own words.
	Reason *Label `json:"reason,omitempty"`
	// Replay is the id of its replay, which may have been deleted since.
	Replay string `json:"replay,omitempty"`

	// Room is the code of the room. It is an invitation, so only the operator's webhooks have it.
	Room string `json:"-"`
}

// Label is a text in English, and as a message to translate if it is one.
type Label struct {
	Text  string          `json:"text"`
	Parts []protocol.Part `json:"parts,omitempty"`
}

// LabelOf takes a text.Message, or a string that is shown as it is.
func LabelOf(words any) Label {
	if m, is := words.(text.Message); is {
		return Label{m.String(), m.Parts()}
	}
	plain, _ := words.(string)
	return Label{Text: plain}
}

// Game is what a round was played for.
type Game struct {
	ID   string `json:"id"`
	Name Label  `json:"name"`
}

// Column is one number of each standing.
type Column struct {
	// ID is the key in Standing.Values, and the heading in CSV.
	ID    string `json:"id"`
	Label Label  `json:"label"`
	// Unit is "seconds" for a time.
	Unit string `json:"unit,omitempty"`
}

// NewColumn returns a column of plain numbers.
func NewColumn(id string, label text.Message) Column { return Column{ID: id, Label: LabelOf(label)} }

// Link names a round's sheet.
type Link struct {
	ID    string `json:"id"`
	Label Label  `json:"label"`
}

// NewLink returns a link to the round with that id.
func NewLink(id string, label text.Message) Link { return Link{id, LabelOf(label)} }

// Standing is one player's line.
type Standing struct {
	// Name is empty once the player's profile has been deleted.
	Name  string `json:"name"`
	Place int    `json:"place"`
	Score int    `json:"score"`
	Bot   bool   `json:"bot"`
	Won   bool   `json:"won"`
	// Team is from 1, or 0 in free for all.
	Team int `json:"team"`
	// Slot picks colour and shape.
	Slot int `json:"slot"`
	// Member is the id that the player had in the room, and has in the replay.
	Member int `json:"member,omitempty"`
	// Values are by column. One that is missing is a blank cell.
	Values map[string]int `json:"values,omitempty"`

	Person Person `json:"-"`
}

// Person is who is behind a standing, and is never shown. Any of it may be empty.
type Person struct {
	// Profile is the id of theirs, and Key what the store knows their browser by.
	Profile string `json:"Profile"`
	Key     string `json:"Key"`
	// Address is their network. No sheet stores it: see the store's fair shares.
	Address string `json:"Address"`
}

// Page is where a sheet is shown, below the base path.
func (s *Sheet) Page() string {
	if s.Kind == Tournament {
		return "t/" + s.ID
	}
	return string(s.Kind) + "/" + s.ID
}
