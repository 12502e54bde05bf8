package protocol

// This file has what modes put on the wire. A mode is called a game here, since Mode is how sides are formed.

import "glimwick/shared/motion"

// The limits of a game.
const (
	// MaxGameIDBytes bounds a game's id.
	MaxGameIDBytes = 160
	// MaxColumns is the most columns on a game's scoreboard.
	MaxColumns = 4
	// MaxGameOptions is the most options that a game adds.
	MaxGameOptions = 8
	// MaxChoices is the most values of one such option that is a choice.
	MaxChoices = 8
	// MaxOptionValue bounds one that is a number.
	MaxOptionValue = 10_000
	// MaxNeeds is the most room options that a game sets.
	MaxNeeds = 16
	// MaxProps is the most things to carry in a round, and the most zones.
	MaxProps = 16
	// MaxLabels is the most labels on those.
	MaxLabels = 2 * MaxProps
	// MaxPropNameBytes bounds the name of a thing or a zone.
	MaxPropNameBytes = 64
	// MaxZoneRadius is more than any arena is across.
	MaxZoneRadius = 100 * motion.Cell
	// MaxMeters is the most meters that a game shows.
	MaxMeters = 4
)

// Win is how a game is won when its clock runs out.
//
//wire:unknown WinPoints
type Win int

// The ways to win.
const (
	// WinPoints goes by the first column.
	WinPoints Win = iota
	// WinSurvival goes by who lasted longest.
	WinSurvival
	// WinTogether is won or lost by everybody at once.
	WinTogether
)

// ColumnUnit is how a column's numbers are written.
//
//wire:unknown UnitCount
type ColumnUnit int

// The units.
const (
	// UnitCount is a plain number.
	UnitCount ColumnUnit = iota
	// UnitSeconds is a time.
	UnitSeconds
)

// Column is one column of a game's scoreboard.
type Column struct {
	// ID is what the script calls it.
	ID string `json:"ID" max:"MaxArgumentBytes"`
	// Label is its heading.
	Label string `json:"Label" max:"MaxTextBytes"`
	// Unit is how its numbers are written.
	Unit ColumnUnit `json:"Unit"`
}

// GameInfo says what a round is played for.
type GameInfo struct {
	// ID names it in the game setting. In an arena or results it is empty for Sparks, as is the rest.
	ID string `json:"ID" max:"MaxGameIDBytes"`
	// Name is what players call it.
	Name string `json:"Name" max:"MaxTextBytes"`
	// Goal is one sentence, for the countdown.
	Goal string `json:"Goal" max:"MaxTextBytes"`
	// Script is the key of the game's translations, if it has any. All of its texts and labels are ids in them.
	Script string `json:"Script" max:"MaxScriptBytes"`
	// Win is how it is won.
	Win Win `json:"Win"`
	// Columns are the scoreboard's. The first is the score.
	Columns []Column `json:"Columns" max:"MaxColumns"`
	// Ranks is true if a round of it in a hostless room counts towards ratings.
	Ranks bool `json:"Ranks"`
}

// OptionKind is the type of a game's own option.
//
//wire:unknown OptionNumber
type OptionKind int

// The kinds of option.
const (
	// OptionNumber is a whole number.
	OptionNumber OptionKind = iota
	// OptionSwitch is 0 or 1, and is set with false or true.
	OptionSwitch
	// OptionChoice is an index into the choices, and is set with that choice's id.
	OptionChoice
)

// GameChoice is one value of an option.
type GameChoice struct {
	// ID is what the set command takes.
	ID string `max:"MaxArgumentBytes"`
	// Label is what the lobby shows.
	Label string `max:"MaxTextBytes"`
}

// GameOption is an option that a game adds to the room's while it is chosen.
type GameOption struct {
	// ID is its name in the set command.
	ID string `max:"MaxArgumentBytes"`
	// Label is what the lobby shows.
	Label string `max:"MaxTextBytes"`
	// Kind is its type.
	Kind OptionKind
	// Min is its lowest value.
	Min int `range:"0..MaxOptionValue"`
	// Max is its highest value.
	Max int `range:"0..MaxOptionValue"`
	// Value is the room's, if the game is chosen, and otherwise the default.
	Value int `range:"0..MaxOptionValue"`
	// Choices are a choice's values.
	Choices []GameChoice `max:"MaxChoices"`
}

// OfferedGame is a game that a room can choose.
type OfferedGame struct {
	// Info is what a round of it is played for.
	Info GameInfo
	// Description says how it is played.
	Description string `max:"MaxTextBytes"`
	// Seconds is the length that it suggests, or 0.
	Seconds int `range:"0..MaxRoundSeconds"`
	// Needs names the room options that it sets, and that cannot be changed while it is chosen.
	Needs []string `max:"MaxNeeds" each:"MaxArgumentBytes"`
	// Options are its own.
	Options []GameOption `max:"MaxGameOptions"`
}

// Games is what the game setting can name. It comes on joining and on every change; in a hostless room, from its first results on.
//
//wire:server 18
type Games struct {
	// Games has Sparks first, and then the rest in order of name.
	Games []OfferedGame `max:"MaxOffered+1"`
}

// Emblem is a small picture, on a thing or over a lantern.
//
//wire:unknown EmblemStar
type Emblem int

// The emblems.
const (
	// EmblemNone is no picture.
	EmblemNone Emblem = iota
	// EmblemFlame is a flame.
	EmblemFlame
	// EmblemCrown is a crown.
	EmblemCrown
	// EmblemStar is a star.
	EmblemStar
	// EmblemKey is a key.
	EmblemKey
	// EmblemShield is a shield.
	EmblemShield
	// EmblemSnuffer is the cone that puts out a candle.
	EmblemSnuffer
)

// Thing is something that a game has placed, for a lantern to carry.
type Thing struct {
	// Name tells it from the other things and the zones. A panel may have a label for it.
	Name string `max:"MaxPropNameBytes"`
	// Emblem is what it looks like.
	Emblem Emblem
	// Team is whose it is, or 0.
	Team int `range:"0..MaxTeams"`
	// Carrier is the lantern that has it, or 0. While there is one, X and Y are 0, so that a hidden carrier stays hidden.
	Carrier int `range:"0..MaxID"`
	X       int `range:"0..motion.MaxCoord"`
	Y       int `range:"0..motion.MaxCoord"`
}

// ZoneLook is how a zone is drawn.
//
//wire:unknown ZoneRing
type ZoneLook int

// The looks of a zone.
const (
	// ZoneRing is ground worth holding.
	ZoneRing ZoneLook = iota
	// ZoneBase is a team's home.
	ZoneBase
	// ZoneNight is safe inside, and dark outside.
	ZoneNight
	// ZoneDanger is ground to keep out of.
	ZoneDanger
)

// Circle is a zone's place and size at one time.
type Circle struct {
	X int `range:"0..motion.MaxCoord"`
	Y int `range:"0..motion.MaxCoord"`
	// Radius is its size.
	Radius int `range:"0..MaxZoneRadius"`
}

// Zone is a circle that a game has marked. It goes evenly from one place and size to another, on the clock of a frame's Elapsed.
type Zone struct {
	// Name tells it from the other zones and the things. A panel may have a label for it.
	Name string `max:"MaxPropNameBytes"`
	// Look is how it is drawn.
	Look ZoneLook
	// Team is whose it is, or 0.
	Team int `range:"0..MaxTeams"`
	// Lantern is the one that it follows, or 0. While there is one, the circles' X and Y are 0.
	Lantern int `range:"0..MaxID"`
	// From is the circle at Since.
	From Circle
	// To is the circle from Until on.
	To Circle
	// Since is when it began to change.
	Since int `range:"0..motion.MaxStep"`
	// Until is when it stops.
	Until int `range:"0..motion.MaxStep"`
}

// Powers is a set of the things that a lantern can do.
type Powers int

// The powers.
const (
	// PowerThrow is throwing.
	PowerThrow Powers = 1 << iota
	// PowerDash is dashing.
	PowerDash
	// PowerFlare is flaring.
	PowerFlare
	// PowerDim is closing the shutters.
	PowerDim
	// PowerGather is picking up sparks and charms.
	PowerGather
	// PowerBank is banking at a beacon.
	PowerBank
)

// RoleState is whether a game lets a lantern play.
//
//wire:unknown RoleIn
type RoleState int

// The states of a role.
const (
	// RoleIn plays as usual.
	RoleIn RoleState = iota
	// RoleFrozen cannot move for a while.
	RoleFrozen
	// RoleOut is snuffed, and does not return by itself.
	RoleOut
	// RoleWisp is out too, but moves and pushes.
	RoleWisp
)

// Role is what a game has made of one lantern.
type Role struct {
	// ID is the lantern's.
	ID int `range:"1..MaxID"`
	// State is whether it plays.
	State RoleState
	// Lacks are the powers that it does not have.
	Lacks Powers
	// Tint is a colour as 0xRRGGBB, or 0 for its own.
	Tint int `range:"0..0xffffff"`
	// Emblem is shown over it.
	Emblem Emblem
}

// MeterStyle is how a meter is drawn.
//
//wire:unknown MeterNumber
type MeterStyle int

// The styles of meter.
const (
	// MeterNumber is the value, and the most if there is one.
	MeterNumber MeterStyle = iota
	// MeterBar is a bar that is full at the most.
	MeterBar
	// MeterPips is as many marks as the most, of which the value are lit.
	MeterPips
	// MeterClock counts down. Its value is the Elapsed at which it reaches 0.
	MeterClock
)

// Meter is a number on a game's HUD.
type Meter struct {
	// Label says what it counts.
	Label string `json:"Label" max:"MaxTextBytes"`
	// LabelParts are the label as a message to translate.
	LabelParts []Part `json:"LabelParts,omitempty" max:"MaxParts" page:"optional"`
	// Style is how it is drawn.
	Style MeterStyle `json:"Style"`
	// Value is the number.
	Value int `json:"Value" range:"0..MaxCount"`
	// Max is the most, or 0.
	Max int `json:"Max" range:"0..MaxCount"`
	// Team is whose it is, or 0.
	Team int `json:"Team" range:"0..MaxTeams"`
}

// Label is a word or two on a thing or a zone.
type Label struct {
	// Name is the thing's or the zone's.
	Name string `json:"Name" max:"MaxPropNameBytes"`
	// Text is the words.
	Text string `json:"Text" max:"MaxTextBytes"`
	// Parts are the text as a message to translate.
	Parts []Part `json:"Parts,omitempty" max:"MaxParts" page:"optional"`
}

// Outcome is how a round came out.
//
//wire:unknown OutcomePlaced
type Outcome int

// The outcomes.
const (
	// OutcomePlaced has places, and the standings say who won. A round of Sparks has no other.
	OutcomePlaced Outcome = iota
	// OutcomeAllWon was won by everybody together.
	OutcomeAllWon
	// OutcomeAllLost was lost by everybody together. All have place 2.
	OutcomeAllLost
	// OutcomeNoWinner is a draw, or a round that could not be decided.
	OutcomeNoWinner
)
