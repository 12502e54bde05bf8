package arena

import "glimwick/shared/motion"

// A Sign is one kind of cell in a map's text.
type Sign struct {
	Sign byte
	// ID is what programs and scripts call it.
	ID string
	// Terrain is what covers the cell. A hedge and a mark stand on ground.
	Terrain motion.Terrain
	// Most is how many one map may have, or 0 for any number.
	Most int
	// Name and Does are for people, in English. They reach the catalogues through the page's table.
	Name, Does string
}

// The signs that are not terrain.
const (
	hedgeSign     = '#'
	beaconSign    = 'B'
	nestSign      = 'N'
	startSign     = 'S'
	firstTeamSign = '1'
)

// Teams is how many teams have a base in every arena.
const Teams = 4

const (
	gateDoes = "Step into one and out of its twin."
	teamDoes = "Where the team starts and returns. The first one is its base."
)

// Signs is the table of all that a map can have. The parser, the page's table and the docs follow from it.
var Signs = []Sign{
	{Sign: hedgeSign, ID: "hedge", Name: "Hedge", Does: "Stops lanterns, throws and light."},
	{Sign: '.', ID: "ground", Name: "Ground", Does: "Sparks grow on it."},
	{Sign: '~', ID: "water", Terrain: motion.TerrainWater, Name: "Water", Does: "Stops walking. Throws and light cross it, and a dash clears one cell of it."},
	{Sign: '%', ID: "grass", Terrain: motion.TerrainGrass, Name: "Tall grass", Does: "Hides you. You can still gather, but each pickup shows you for a moment."},
	{Sign: '=', ID: "ice", Terrain: motion.TerrainIce, Name: "Ice", Does: "You slide, and knocks carry far."},
	{Sign: 'O', ID: "toadstool", Terrain: motion.TerrainToadstool, Name: "Toadstool", Does: "Bounces lanterns and throws."},
	{Sign: 'L', ID: "lamp", Terrain: motion.TerrainLamp, Name: "Lamp", Does: "Lights 3 cells round it, where nobody hides."},
	{Sign: 'X', ID: "gate_x", Terrain: motion.TerrainGateX, Most: 2, Name: "Gate X", Does: gateDoes},
	{Sign: 'Y', ID: "gate_y", Terrain: motion.TerrainGateY, Most: 2, Name: "Gate Y", Does: gateDoes},
	{Sign: 'Z', ID: "gate_z", Terrain: motion.TerrainGateZ, Most: 2, Name: "Gate Z", Does: gateDoes},
	{Sign: beaconSign, ID: "beacon", Most: 16, Name: "Place for a beacon", Does: "Beacons move between these. A map needs at least one."},
	{Sign: nestSign, ID: "nest", Most: 12, Name: "Nest", Does: "Moths come from it."},
	{Sign: startSign, ID: "start", Most: 64, Name: "Start", Does: "Where lanterns start and return, when there are no teams."},
	{Sign: firstTeamSign, ID: "team_1", Most: 16, Name: "Start of team 1", Does: teamDoes},
	{Sign: '2', ID: "team_2", Most: 16, Name: "Start of team 2", Does: teamDoes},
	{Sign: '3', ID: "team_3", Most: 16, Name: "Start of team 3", Does: teamDoes},
	{Sign: '4', ID: "team_4", Most: 16, Name: "Start of team 4", Does: teamDoes},
}

// signOf returns the row of a character, in either case, or nil.
func signOf(char rune) *Sign {
	if char >= 'a' && char <= 'z' {
		char += 'A' - 'a'
	}
	for i := range Signs {
		if rune(Signs[i].Sign) == char {
			return &Signs[i]
		}
	}
	return nil
}

// CoverAt returns the id of what covers a point: "hedge", "ground" or a terrain's.
func (a *Arena) CoverAt(p Point) string {
	if a.Grid.HedgeAt(p.X, p.Y) {
		return Signs[0].ID
	}
	for _, s := range Signs[1:] {
		if s.Terrain == a.Grid.TerrainAt(p.X, p.Y) {
			return s.ID
		}
	}
	return Signs[1].ID
}

// Theme is the look of a map. Its numbers are those of the wire.
type Theme int

// ThemeNames has the name of each theme in a map's text, by its number.
var ThemeNames = []string{"garden", "winter", "autumn", "rooftops"}
