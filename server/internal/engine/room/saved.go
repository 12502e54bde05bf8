package room

// This file is the stored form of a room. The JSON names are the format, and a test in the checkpoint
// package pins them; the Go names may change.

import (
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// Saved is all of a room that outlasts the process. It shares nothing with the room that may
// change, so it can be written off the loop.
type Saved struct {
	// Dormant is the part that a lobby keeps even when it is empty.
	Dormant
	// Open is the rest, or nil for a lobby that has been reaped.
	Open *Open `json:"Open"`
}

// Dormant is the little that is kept of a reaped lobby, so that its link still works hours later.
type Dormant struct {
	Settings options.Settings `json:"Settings"`
	// Creator is the key of the person who gets the host's role when the lobby is reopened.
	Creator string        `json:"Creator"`
	People  []SavedPerson `json:"People"`
	Tally   Tally         `json:"Tally"`
	Bans    []Ban         `json:"Bans"`
	// Revoked are the fingerprints of kicked players' tokens.
	Revoked []string `json:"Revoked"`
	// TurnedAway are oldest first.
	TurnedAway []TurnedAway `json:"TurnedAway,omitempty"`
	// Rounds is how many have been started.
	Rounds int `json:"Rounds"`
	// Cup is nil unless there is one.
	Cup *Cup `json:"Cup,omitempty"`
}

// SavedPerson is somebody who is in the room, or of whom there is something to remember.
type SavedPerson struct {
	Key             string     `json:"Key"`
	Anonymous       bool       `json:"Anonymous,omitempty"`
	Operator        bool       `json:"Operator,omitempty"`
	Muted           bool       `json:"Muted,omitempty"`
	MutedByOperator bool       `json:"MutedByOperator,omitempty"`
	Spent           chat.Spent `json:"Spent,omitempty"`
	Aliases         []Alias    `json:"Aliases,omitempty"`
	Renamed         bool       `json:"Renamed,omitempty"`
	HoldsHostKey    bool       `json:"HoldsHostKey,omitempty"`
}

// Open is what only an open room has.
type Open struct {
	World    *game.World   `json:"World"`
	Random   game.Random   `json:"Random"`
	Players  []SavedPlayer `json:"Members"`
	LastID   int           `json:"LastID"`
	Departed []Departed    `json:"Departed"`
	Votes    []Vote        `json:"Votes"`

	Hosted   bool `json:"Hosted"`
	Entered  bool `json:"Entered"`
	Reopened bool `json:"Reopened"`
	Locked   bool `json:"Locked"`
	// KeptForKey is true while a reserved room makes no guest its host.
	KeptForKey bool `json:"KeptForKey,omitempty"`
	// AutoTeams is false once somebody has picked a team.
	AutoTeams bool `json:"AutoTeams"`
	// Host is a player's id, and Lender that of any of the lender's players. Each may be 0.
	Host   int `json:"Host"`
	Lender int `json:"Lender"`

	// Play is the kind of a hostless room.
	Play PlayKind `json:"Play,omitempty"`
	// Ballot is the cards of the vote that is on.
	Ballot []Pick `json:"Ballot,omitempty"`

	// Heat is nil unless the room is part of a tournament.
	Heat *HeatPlan `json:"Heat,omitempty"`

	Round    Round             `json:"Round"`
	Results  *protocol.Results `json:"Results"`
	Scripts  []scriptapi.Saved `json:"Scripts"`
	Progress Progress          `json:"Progress"`
}

// SavedPlayer is a player without its connection.
type SavedPlayer struct {
	ID         int    `json:"ID"`
	Name       string `json:"Name"`
	ChosenName string `json:"ChosenName"`
	Bot        bool   `json:"Bot"`
	// Person is the key of one of the saved people, and Token a fingerprint.
	Person  string  `json:"Device"`
	Token   string  `json:"Token"`
	Address string  `json:"Address"`
	Profile Profile `json:"Profile"`
	// DeclaredBot and Released are what its hellos said of the client.
	DeclaredBot bool `json:"DeclaredBot,omitempty"`
	Released    bool `json:"Released,omitempty"`
	// Screen and AtScreen are as in its latest hello.
	Screen   bool `json:"Screen,omitempty"`
	AtScreen bool `json:"AtScreen,omitempty"`

	Seated   bool           `json:"Seated"`
	Ready    bool           `json:"Ready"`
	Slot     int            `json:"Slot"`
	Team     int            `json:"Team"`
	Played   match.PlayTime `json:"Played"`
	MaySitAt int            `json:"MaySitAt"`
	Record   Record         `json:"Record"`
	Vote     int            `json:"Vote,omitempty"`
	TallyKey string         `json:"TallyKey"`
	// Expected is true for a player who was connected, and is waited for after a restart.
	Expected bool `json:"Expected"`
}

// Departed is a player who has left.
type Departed struct {
	ID   int    `json:"ID"`
	Name string `json:"Name"`
}
