package game

// This file has what a mode declares. A mode is a script, but whatever decides a round is data in the
// world, so replays and saved rooms need no Lua. verdict.go has how it ends, role.go what it makes
// of a lantern, thing.go and zone.go what it places, and goal.go what it asks of bots.

import "slices"

// MaxColumns is the most columns on a mode's scoreboard.
const MaxColumns = 4

// ScoreColumn is the id of the column that shows the ordinary score, in sparks.
const ScoreColumn = "score"

// Mode is what a round is played for, if it is not Sparks. It never changes once made.
type Mode struct {
	ID string `json:"ID"`
	// Name, Goal and TimeUp are English texts for players, and Script is the key of their translations.
	Name   string `json:"Name"`
	Goal   string `json:"Goal"`
	TimeUp string `json:"TimeUp"`
	Script string `json:"Script"`

	Win Win `json:"Win"`
	// Columns has one at least. The first is the points.
	Columns []Column `json:"Columns"`
	// Options has the value of each of the mode's own.
	Options []Extra `json:"Options"`
	Ranks   bool    `json:"Ranks"`
	// NoBeacons leaves the arena without any, and Lacks is the powers that everybody starts without.
	NoBeacons bool   `json:"NoBeacons"`
	Lacks     Powers `json:"Lacks"`
}

// Win is how a mode's players are placed when the script does not say.
type Win int

// The ways to win.
const (
	// ByPoints goes by the first column.
	ByPoints Win = 0
	// BySurvival puts those who are still in first, and the rest in order of how long they lasted.
	BySurvival Win = 1
	// Together is won by everybody if the clock runs out.
	Together Win = 2
)

// Column is one column of a mode's scoreboard.
type Column struct {
	ID    string `json:"ID"`
	Label string `json:"Label"`
	// Seconds is true for a time.
	Seconds bool `json:"Seconds"`
	// BreaksTies is true if it decides between those who are equal in the columns before.
	BreaksTies bool `json:"BreaksTies"`
}

// ColumnNamed returns the index of a column, or -1. The mode may be nil.
func (m *Mode) ColumnNamed(id string) int {
	if m == nil {
		return -1
	}
	return slices.IndexFunc(m.Columns, func(c Column) bool { return c.ID == id })
}

// Powers is a set of the things that a lantern can do. The numbers are those of the wire.
type Powers int

// The powers.
const (
	Throwing  Powers = 1
	Dashing   Powers = 2
	Flaring   Powers = 4
	Dimming   Powers = 8
	Gathering Powers = 16
	Banking   Powers = 32

	AllPowers Powers = 63
)
