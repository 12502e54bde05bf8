package gallery

import (
	"strings"
	"sync"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

// A Kind is where a map comes from.
type Kind string

// The kinds. A layout's id is a value of the room option layout, and that of any other kind is one of map.
const (
	BuiltIn   Kind = "built-in"
	Saved     Kind = "saved"
	Generated Kind = "generated"
	Layout    Kind = "layout"
)

// Kinds lists them all.
var Kinds = []Kind{BuiltIn, Saved, Generated, Layout}

// Info describes a map in a list.
type Info struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Author string `json:"author"`
	Kind   Kind   `json:"kind"`
	Theme  string `json:"theme"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Rows are those of its text. For what is generated anew in each round, they are a sample.
	Rows []string `json:"rows"`
	// FewestPlayers and MostPlayers are how many it suits. Both are 0 for what is generated to fit.
	FewestPlayers int `json:"fewestPlayers"`
	MostPlayers   int `json:"mostPlayers"`

	// The rest is zero but for a saved map, and as in store.Map.
	Players   int   `json:"players"`
	CreatedAt int64 `json:"createdAt"`
	Published bool  `json:"published"`
	Held      bool  `json:"held"`
	// Own is true if the asker saved it.
	Own bool `json:"own"`
}

// Describe describes a map that is not a saved one.
func Describe(id string, kind Kind, m *arena.Map) Info {
	fewest, most := m.Suits()
	return Info{
		ID: id, Name: m.Name(), Author: m.Author(), Kind: kind, Theme: arena.ThemeNames[m.Theme()],
		Width: m.Width(), Height: m.Height(), Rows: m.Draft().Rows, FewestPlayers: fewest, MostPlayers: most,
	}
}

// DescribeSaved describes a saved map to the profile with an id. It parses nothing, so a long list is cheap.
func DescribeSaved(m store.Map, asker string) Info {
	_, drawing, _ := strings.Cut(m.Text, "\n\n")
	rows := strings.Fields(drawing)
	return Info{
		ID: m.ID, Name: m.Name, Author: m.Author, Kind: Saved, Theme: m.Theme,
		Width: len(rows[0]), Height: len(rows), Rows: rows, FewestPlayers: m.Fewest, MostPlayers: m.Most,
		Players: m.Players, CreatedAt: m.CreatedAt, Published: m.Published, Held: m.Held, Own: m.Profile == asker,
	}
}

// BuiltIns describes the built-in maps.
func BuiltIns() (all []Info) {
	for _, b := range arena.BuiltIns {
		all = append(all, Describe(b.ID, BuiltIn, b.Map))
	}
	return all
}

// Samples describes the layouts and the generator. The caller must not change the list.
var Samples = sync.OnceValue(func() (all []Info) {
	const seed, players = 1, 6
	for layout, name := range protocol.LayoutNames {
		random := game.Random(seed)
		grid := arena.Generate(arena.Layout(layout), players, random.Below).Grid
		rows := make([]string, grid.Height)
		for cell, hedge := range grid.Cells {
			rows[cell/grid.Width] += ".#"[hedge : hedge+1]
		}
		all = append(all, Info{ID: name, Name: name, Kind: Layout, Theme: arena.ThemeNames[0], Width: grid.Width, Height: grid.Height, Rows: rows})
	}
	wild := Describe(arena.WildID, Generated, game.GenerateMap(seed, players))
	wild.FewestPlayers, wild.MostPlayers = 0, 0
	return append(all, wild)
})
