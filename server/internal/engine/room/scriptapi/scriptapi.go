// Package scriptapi is the data that passes between a room and its Lua scripts, modes and house rules
// alike. It is plain data, so that package room knows nothing of Lua, and package script nothing of seats or sockets.
package scriptapi

import (
	"fmt"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// The limits that both sides keep to. Room's tests hold them within the wire's.
const (
	MaxOffered = 100
	MaxSigns   = 8
	// MaxSignRadius is in cells.
	MaxSignRadius = 16
	// MaxTextBytes is where a script's text is cut. Normalising it afterwards can make it three times as long.
	MaxTextBytes = 1000
)

// Rule is a script as a host sees it.
type Rule struct {
	ID, Name, Description string
	// Script is the key of its translations, or empty if it has none.
	Script string
	// BuiltIn is false for a file of the operator's.
	BuiltIn bool
	// Mode is nil for a house rule.
	Mode *Mode
}

// A Runner runs one room's scripts. Its methods are called on the loop, and never block: the
// scripts run elsewhere, and what they do comes back in a later tick.
type Runner interface {
	// Begin ends the scripts that are running, and starts the current version of each of ids for a round.
	Begin(round int, ids []string)
	// Tell queues an event, if a script has a handler for its kind.
	Tell(e *game.Event)
	// End follows the round's last event. The events that are still queued are handled with the world as it is
	// now, however late: in the next step the room already deals the teams of the next round.
	End(w *game.World)
	// TellLevel is Tell for a profile's new level.
	TellLevel(member, level int)
	// TellCommand queues a chat command that a script has added.
	TellCommand(member int, verb, text string)
	// Consult is called after a tick's steps. If there are queued events or a timer is due, it hands
	// them to a worker with a copy of the world. The caller must not change people afterwards.
	Consult(w *game.World, people []Person)
	// Output returns what the scripts did about the last Consult, once; or nil if there is nothing new.
	Output() *Output
	// Save returns the scripts as they were at the last output.
	Save() []Saved
}

// Person is somebody in the room.
type Person struct {
	ID    int
	Name  string
	Bot   bool
	Level int
	// PlayedByBot is true of a bot, and of a person while a bot stands in.
	PlayedByBot bool
}

// Output is what a room's scripts did about some events.
type Output struct {
	// Round is the one that they ran in.
	Round    int
	Effects  []game.Command
	Lines    []Line
	Failures []Failure
	// Board is nil when it has not changed.
	Board *Board
	// Reason goes with a verdict among the effects, and is otherwise nil.
	Reason *Reason
}

// Line is something that a script says: to Member if that is set, else to Team if that is, else to
// everybody; and never to Except.
type Line struct {
	// From is the rule's name.
	From, Text           string
	Shout                bool
	Member, Team, Except int
	// Script is the rule's, and Parts are the text as a message to translate.
	Script string
	Parts  []protocol.Part
}

// Failure is why a script was switched off, or could not be loaded.
type Failure struct {
	ID     string `json:"-"`
	Name   string `json:"-"`
	Script string `json:"-"`
	// Mode is true if the script is one.
	Mode bool   `json:"-"`
	File string `json:"file"`
	// Line is 0 when no one line is at fault.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (f *Failure) Error() string {
	if f.Line == 0 {
		return fmt.Sprintf("%s: %s", f.File, f.Message)
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}

// Board is what the running scripts offer to players.
type Board struct {
	Panels []Panel
	Verbs  []Verb
}

// Verb is a chat command. Script is its rule's.
type Verb struct{ Name, Help, Script string }

// Panel is one script's part of a board.
type Panel struct {
	Rule
	Display
	// Translated has the English texts that the script has translations of.
	Translated map[string]bool
}

// The types below are stored in a room's checkpoint. Their JSON names are that format, and must not change.

// Display is what a script has put on the screen.
type Display struct {
	Status string `json:"Status"`
	// Own is a private line of text for some members, by member id.
	Own   map[int]string `json:"Own"`
	Signs []Sign         `json:"Signs"`
	// StatusParts and OwnParts are those texts as messages to translate. A list of parts is never changed once made.
	StatusParts []protocol.Part         `json:"StatusParts,omitempty"`
	OwnParts    map[int][]protocol.Part `json:"OwnParts,omitempty"`
	// Meters and Labels are a mode's.
	Meters []Meter          `json:"Meters,omitempty"`
	Labels []protocol.Label `json:"Labels,omitempty"`
}

// Sign marks a lantern or, when Lantern is 0, a place.
type Sign struct {
	Name    string `json:"Name"`
	Label   string `json:"Label"`
	Lantern int    `json:"Lantern"`
	At      Point  `json:"At"`
	Radius  int    `json:"Radius"`
	// LabelParts are the label as a message to translate.
	LabelParts []protocol.Part `json:"LabelParts,omitempty"`
}

// Point is a game.Point as it is stored.
type Point struct {
	X int `json:"X"`
	Y int `json:"Y"`
}

// Saved is the state of one script in one room that survives a restart. It is never changed once made.
type Saved struct {
	ID string `json:"ID"`
	// Store has booleans, float64s, strings, and for a table a []any of its keys and values in turn.
	Store map[string]any `json:"Store"`
	// Running is nil for a script that is not in the present round.
	Running *Running `json:"Running"`
}

// Running is a script in the middle of a round.
type Running struct {
	// File and Source are the version that the round began with.
	File   string `json:"File"`
	Source string `json:"Source"`
	// Started is true once its round.start handlers have been called.
	Started bool        `json:"Started"`
	Random  game.Random `json:"Random"`
	Timers  []Timer     `json:"Timers"`
	Display Display     `json:"Display"`
}

// Timer is a named timer. Due is on the clock of the world's Elapsed, and Every is 0 if it fires once.
type Timer struct {
	Name  string `json:"Name"`
	Due   int    `json:"Due"`
	Every int    `json:"Every"`
}
