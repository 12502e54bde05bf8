package game

import "glimwick/shared/motion"

// Look is how a moth is drawn.
type Look int

// The looks.
const (
	Flutter   Look = 0
	Frostwing Look = 1
	Emperor   Look = 2
)

// Template is a kind of moth. The rules know moths only by these numbers, so a new kind is a new entry.
type Template struct {
	Name   string `json:"Name"`
	Look   Look   `json:"Look"`
	Health int    `json:"Health"`
	Speed  int    `json:"Speed"`
	// Yield is the percentage of a knock that moves it.
	Yield int `json:"Yield"`
	// Ring is the radius that it bites in.
	Ring int `json:"Ring"`
	// Bite is the flame that a bite takes, and Appetite the percentage of carried sparks, rounded up.
	Bite     int  `json:"Bite"`
	Appetite int  `json:"Appetite"`
	Chills   bool `json:"Chills"`
	// Full is how many sparks it eats before it returns to its nest.
	Full int `json:"Full"`
	// Brood is how many of it a nest keeps alive, and Respawn the steps between two.
	Brood   int `json:"Brood"`
	Respawn int `json:"Respawn"`
	// XP is shared among those who fought it.
	XP int `json:"XP"`
	// Rolls is how many draws from Loot it leaves, besides what it ate.
	Rolls int    `json:"Rolls"`
	Loot  []Loot `json:"Loot"`
}

// DefaultTemplates returns the built-in kinds of moth.
func DefaultTemplates() []Template {
	const cell = motion.Cell
	return []Template{
		{
			Name: "Flutter", Look: Flutter, Health: 30, Speed: 96, Yield: 80,
			Ring: cell * 3 / 2, Bite: 8, Appetite: 20, Full: 12, Brood: 2, Respawn: 15 * second, XP: 4,
			Rolls: 1, Loot: lootTable(Flutter, Loot{Weight: 4, Sparks: 3}),
		},
		{
			Name: "Frostwing", Look: Frostwing, Health: 60, Speed: 72, Yield: 60,
			Ring: cell * 2, Bite: 12, Appetite: 25, Chills: true, Full: 20, Brood: 1, Respawn: 25 * second, XP: 10,
			Rolls: 2, Loot: lootTable(Frostwing, Loot{Weight: 4, Sparks: 5}),
		},
		{
			Name: "Emperor", Look: Emperor, Health: 240, Speed: 44, Yield: 20,
			Ring: cell * 11 / 4, Bite: 25, Appetite: 40, Full: 60, Brood: 1, Respawn: 60 * second, XP: 36,
			Rolls: 5, Loot: lootTable(Emperor, Loot{Weight: 8, Sparks: 10}, Loot{Weight: 1, Sparks: 25}),
		},
	}
}
