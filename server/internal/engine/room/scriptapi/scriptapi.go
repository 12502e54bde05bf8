// Package scriptapi is what passes between a room and its house rules. It is plain data, so that room
// knows nothing of Lua, and script nothing of seats or sockets.
package scriptapi

import (
	"fmt"

	"glimwick/server/internal/game"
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
type Rule struct{ ID, Name, Description string }

// A Referee runs one room's scripts. Its methods are called on the loop, and never block: the
// scripts run elsewhere, and what they do comes back in a later tick.
type Referee interface {
	// Begin ends the scripts that are running, and starts today's version of others for a round.
	Begin(round int, ids []string)
	// Tell queues an event, if a script has asked for its kind.
	Tell(e *game.Event)
	// TellLevel is Tell for a profile's new level.
	TellLevel(member, level int)
	// TellCommand queues a chat command that a script has added.
	TellCommand(member int, verb, text string)
	// Consult follows a tick's steps. If any script has something to hear, it sends the events off
	// with a copy of the world. people is never changed afterwards.
	Consult(w *game.World, people []Person)
	// Verdict returns, once, what the scripts made of that; or nil.
	Verdict() *Verdict
	// Save returns the scripts as they were at the last verdict.
	Save() []Saved
}

// Person is somebody in the room.
type Person struct {
	ID    int
	Name  string
	Bot   bool
	Level int
}

// Verdict is what a room's scripts did about some events.
type Verdict struct {
	// Round is the one that they ran in.
	Round    int
	Effects  []game.Command
	Lines    []Line
	Failures []Failure
	// Board is nil when it has not changed.
	Board *Board
}

// Line is something that a script says: to Member if that is set, else to Team if that is, else to
// everybody; and never to Except.
type Line struct {
	// From is the rule's name.
	From, Text           string
	Shout                bool
	Member, Team, Except int
}

// Failure is why a script was switched off, or could not be loaded.
type Failure struct {
	ID   string `json:"-"`
	Name string `json:"-"`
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

// Verb is a chat command.
type Verb struct{ Name, Help string }

// Panel is one script's part of a board.
type Panel struct {
	Rule
	Display
}

// Display is what a script has put on the screen.
type Display struct {
	Status string
	// Own is a line for each of some members.
	Own   map[int]string
	Signs []Sign
}

// Sign marks a lantern or, when Lantern is 0, a place.
type Sign struct {
	Name, Label string
	Lantern     int
	At          game.Point
	Radius      int
}

// Saved is what outlasts the process of one script in one room. Nothing in it is ever changed, and
// its field names are a stored format.
type Saved struct {
	ID string
	// Store has booleans, float64s, strings, and for a table a []any of its keys and values in turn.
	Store map[string]any
	// Running is nil for a script that is not in the present round.
	Running *Running
}

// Running is a script in the middle of a round.
type Running struct {
	// File and Source are the version that the round began with.
	File, Source string
	// Started is true once it has heard of the round's start.
	Started bool
	Random  game.Random
	Timers  []Timer
	Display Display
}

// Timer is a named timer. Due is on the clock of the world's Elapsed, and Every is 0 if it rings once.
type Timer struct {
	Name       string
	Due, Every int
}
