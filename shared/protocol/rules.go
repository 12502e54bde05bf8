package protocol

import "glimwick/shared/motion"

// The limits of house rules.
const (
	// MaxOffered is the most house rules that a server offers.
	MaxOffered = 100
	// MaxRules is the most that a room has on at once.
	MaxRules = 4
	// MaxSigns is the most signs that one rule has up.
	MaxSigns = 8
	// MaxSignRadius is the largest ring round one.
	MaxSignRadius = 16 * motion.Cell
	// MaxRuleCommands is the most chat commands that one house rule adds.
	MaxRuleCommands = 8
	// MaxBoardCommands is the most that all of a room's house rules add.
	MaxBoardCommands = MaxRules * MaxRuleCommands
)

// HouseRule is a script that a host can tick.
type HouseRule struct {
	// ID names it in the rules setting, which is a list of them with commas between.
	ID string `max:"MaxTextBytes"`
	// Name is what players call it.
	Name string `max:"MaxTextBytes"`
	// Description says how it is played.
	Description string `max:"MaxTextBytes"`
	// On is true when the room's next round has it.
	On bool
	// Script is the key of the rule's translations, if it has any. The name and the description are ids in them.
	Script string `max:"MaxScriptBytes" page:"optional"`
	// Game is true for a rule of the first release that has become a game. Ticking it chooses that.
	Game bool `page:"optional"`
}

// HouseRules is what the server offers, and what the host has ticked. It comes on joining and on every change.
//
//wire:server 13
type HouseRules struct {
	// Rules are in order of name.
	Rules []HouseRule `max:"MaxOffered"`
}

// Sign is a house rule's mark on a place or on a lantern.
type Sign struct {
	// Lantern is the id of the lantern that it follows, or 0 for one that stays at X and Y.
	Lantern int `range:"0..MaxID"`
	X       int `range:"0..motion.MaxCoord"`
	Y       int `range:"0..motion.MaxCoord"`
	// Radius is the size of its ring, or 0.
	Radius int `range:"0..MaxSignRadius"`
	// Label is a word or two.
	Label string `max:"MaxTextBytes"`
	// LabelParts are the label as a message to translate.
	LabelParts []Part `max:"MaxParts" page:"optional"`
}

// Panel is what one running house rule shows.
type Panel struct {
	// Name is the rule's.
	Name string `max:"MaxTextBytes"`
	// Description says how it is played.
	Description string `max:"MaxTextBytes"`
	// Status is how things stand, for everybody.
	Status string `max:"MaxTextBytes"`
	// Own is how the receiver is doing.
	Own string `max:"MaxTextBytes"`
	// Signs are drawn in the arena.
	Signs []Sign `max:"MaxSigns"`
	// Script is the key of the rule's translations, if it has any. The name and the description are ids in them.
	Script string `max:"MaxScriptBytes" page:"optional"`
	// StatusParts are the status as a message to translate.
	StatusParts []Part `max:"MaxParts" page:"optional"`
	// OwnParts are the receiver's own line as a message to translate.
	OwnParts []Part `max:"MaxParts" page:"optional"`
	// Game is true for the panel of the round's game, which comes first.
	Game bool `page:"optional"`
	// Meters are a game's HUD.
	Meters []Meter `max:"MaxMeters" page:"optional"`
	// Labels are for a game's things and zones.
	Labels []Label `max:"MaxLabels" page:"optional"`
}

// Board replaces what the round's house rules show. Until one comes they show nothing.
//
//wire:server 14
type Board struct {
	// Panels has one for each rule that is running.
	Panels []Panel `max:"MaxRules"`
	// Commands are the chat commands that those rules add, without the slash.
	Commands []string `max:"MaxBoardCommands" each:"MaxNameBytes" page:"optional"`
}
