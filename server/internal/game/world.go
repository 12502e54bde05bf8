// Package game is the rules of Glimwick.
//
// A World is plain data, and Advance is the one way to change it. There is no clock, I/O or
// goroutine here, and no iteration over a map. Numbers are integers, and random ones come from the
// world's own generator. So the same seed, inputs and commands always give the same world. Each
// mechanism has a file, and step.go calls them in order.
package game

import (
	"slices"

	"glimwick/server/internal/game/arena"
)

// World is one room's game. Any code may read it; only Advance writes it.
//
// Saved rooms and replays store it as JSON. The json tags and the numbers of the enums are that
// format, here and in the commands, and never change. A world stored before a field was added reads
// with that field at zero, so zero must mean "as before".
type World struct {
	// Step is the number of the last step. It counts on through every phase, since inputs are numbered by it.
	Step int `json:"Step"`
	// Seed decides every round's arena.
	Seed uint64 `json:"Seed"`
	// Random is the generator for everything but the arena.
	Random Random `json:"Random"`

	Rules Rules `json:"Rules"`
	// Round counts the rounds that have been started.
	Round int   `json:"Round"`
	Phase Phase `json:"Phase"`
	// Countdown is the steps left of a countdown.
	Countdown int `json:"Countdown"`
	// Elapsed is the steps played in this round. It stands still in a pause, so timers use it and not Step.
	Elapsed int `json:"Elapsed"`

	Arena arena.Arena `json:"Arena"`
	// Lanterns are in order of joining.
	Lanterns []*Lantern `json:"Lanterns"`
	// Leader is the id of the lantern with the highest score, or 0 while nobody has any. For a mode, see leaderInMode.
	Leader int `json:"Leader"`
	// TeamBanks holds what each team has banked, by team number. It includes players who have left.
	TeamBanks [MaxTeams + 1]int `json:"TeamBanks"`
	Field     Field             `json:"Field"`
	Throws    []Throw           `json:"Throws"`
	// LastThrow is the id of the newest throw.
	LastThrow int      `json:"LastThrow"`
	Beacons   []Beacon `json:"Beacons"`

	// Templates are the kinds of moth.
	Templates  []Template   `json:"Templates"`
	Nests      []Nest       `json:"Nests"`
	Moths      []*Moth      `json:"Moths"`
	Encounters []*Encounter `json:"Encounters"`
	// LastMoth and LastEncounter are the ids of the newest moth and encounter.
	LastMoth      int `json:"LastMoth"`
	LastEncounter int `json:"LastEncounter"`
	Sky           Sky `json:"Sky"`

	// Redefined is true once an effect has changed Templates, so that the next round resets them.
	Redefined bool `json:"Redefined"`

	Contest Contest `json:"Contest,omitzero"`

	// events are those of the step in progress. They are not part of the state.
	events []Event
}

// Rules are the settings of one round.
type Rules struct {
	Layout arena.Layout `json:"Layout"`
	// Map takes the place of Layout, unless it is nil. It is stored as its text.
	Map *arena.Map `json:"Map,omitempty"`
	// GenerateMap asks for a new Map when the arena is laid out. It is false in a world's own rules.
	GenerateMap bool `json:"GenerateMap,omitempty"`
	// RoundSteps is the length of play.
	RoundSteps int `json:"RoundSteps"`
	// Teams is the number of teams, or 0 for free for all.
	Teams int `json:"Teams"`
	// Speed, Damage, Knockback and Density are percentages of the usual.
	Speed     int `json:"Speed"`
	Damage    int `json:"Damage"`
	Knockback int `json:"Knockback"`
	Density   int `json:"Density"`
	// Moths and Weather say how much of each there is.
	Moths   Amount `json:"Moths"`
	Weather Amount `json:"Weather"`
	// Light turns on dimming, ambush and the bonus for greed.
	Light bool `json:"Light,omitempty"`
	// Seed, unless it is 0, takes the place of the world's, so that every round with these rules begins alike.
	Seed uint64 `json:"Seed,omitempty"`
	// LongRewind allows MaxRewind. Rounds of the first release lack it.
	LongRewind bool `json:"LongRewind,omitempty"`
	// Extras holds the other Options. Each has a generated method that reads it.
	Extras []Extra `json:"Extras,omitempty"`
	// Mode is nil for Sparks.
	Mode *Mode `json:"Mode,omitempty"`
}

// Amount is how much there is of something that a host can turn off or up.
type Amount int

// The amounts.
const (
	AmountOff    Amount = 0
	AmountNormal Amount = 1
	AmountWild   Amount = 2
)

// DefaultRules returns the rules of an ordinary round.
func DefaultRules() Rules {
	rules := Rules{RoundSteps: roundSteps, Moths: AmountNormal, Weather: AmountNormal, Light: true, LongRewind: true}
	for _, option := range Options {
		option.Set(&rules, option.Default)
	}
	return rules
}

// New returns an empty world in the lobby. Slow cycles fall on multiples of Step, so rooms that
// are given different first steps do their housekeeping in different ticks.
func New(seed uint64, firstStep int, rules Rules) *World {
	w := &World{Step: firstStep, Seed: seed, Random: Random(seed), Templates: DefaultTemplates()}
	w.layOut(rules)
	return w
}

// Every reports whether the last step was one on which a cycle of that period falls.
func (w *World) Every(period int) bool { return w.Step%period == 0 }

// Lantern returns the lantern with that id, or nil.
func (w *World) Lantern(id int) *Lantern {
	for _, l := range w.Lanterns {
		if l.ID == id {
			return l
		}
	}
	return nil
}

// Find returns the index in Lanterns of an id, or -1. It searches from the index guess first, which
// makes it constant time for a caller that remembers the last answer or goes in order of joining.
func (w *World) Find(id, guess int) int {
	for i := max(guess, 0); i < len(w.Lanterns); i++ {
		if w.Lanterns[i].ID == id {
			return i
		}
	}
	return slices.IndexFunc(w.Lanterns, func(l *Lantern) bool { return l.ID == id })
}

// Point is a position in the arena.
type Point = arena.Point
