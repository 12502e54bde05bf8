package room

import (
	"slices"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// This file describes a room to those outside it: the list of rooms, and the operator.

// Summary describes a room in a list. It is a copy, which may leave the loop.
type Summary struct {
	Code  string `json:"code"`
	Title string `json:"title"`
	Mode  string `json:"mode"`
	Phase string `json:"phase"`
	Seats int    `json:"seats"`
	// People are those seated, and Players those and the bots.
	People     int `json:"people"`
	Players    int `json:"players"`
	Spectators int `json:"spectators"`
	// Audience are those who watch from outside the roster.
	Audience int  `json:"audience,omitempty"`
	Public   bool `json:"public"`
	// Password is true when the room has one.
	Password bool `json:"password"`
	Locked   bool `json:"locked"`
	Hosted   bool `json:"hosted"`
	// TitleParts are a default title as a message to translate.
	TitleParts []protocol.Part `json:"titleParts,omitempty"`
}

// Summary returns the room as a list shows it.
func (r *Room) Summary() Summary {
	s, ro := &r.settings, &r.roster
	return Summary{
		Code: r.Code, Title: s.Title, Mode: s.Mode.String(), Phase: view.Phase(r.match.World).String(),
		Seats: s.Seats, People: ro.count(isSeatedHuman), Players: ro.count(isSeated), Spectators: ro.count(isWatching),
		Public: s.Public, Password: s.Password, Locked: r.access.locked, Hosted: r.hosting.hosted,
		TitleParts: s.TitleParts(r.hosting.hosted), Audience: len(r.audience.list),
	}
}

// Names returns the names of those in the room who are not bots.
func (r *Room) Names() (names []string) {
	for _, p := range r.roster.all(isHuman) {
		names = append(names, p.name)
	}
	return names
}

// Headcount is who is in some rooms.
type Headcount struct {
	// Players are those who are seated and connected, and Away those whose place is being kept. Spectators include audiences.
	Players    int `json:"players"`
	Away       int `json:"away"`
	Spectators int `json:"spectators"`
	Bots       int `json:"bots"`
	// Resting are the players and spectators whose room is between rounds.
	Resting int `json:"resting"`
}

// CountHeads adds the room's players to a headcount.
func (r *Room) CountHeads(h *Headcount) {
	if r.rounds.Stage != playing {
		h.Resting += len(r.connections.list) + len(r.audience.list)
	}
	h.Spectators += len(r.audience.list)
	for _, p := range r.roster.players {
		switch {
		case isBot(p):
			h.Bots++
		case isAway(p):
			h.Away++
		case isSeated(p):
			h.Players++
		default:
			h.Spectators++
		}
	}
}

// Details describes a room to the operator. In JSON, its lists take the place of the summary's counts.
type Details struct {
	Summary
	Step        int             `json:"step"`
	Round       int             `json:"round"`
	SecondsLeft int             `json:"secondsLeft"`
	Sparks      int             `json:"sparks"`
	Players     []PlayerDetails `json:"players"`
	Spectators  []PlayerDetails `json:"spectators"`
	Map         Map             `json:"map"`
}

// PlayerDetails describes a member to the operator. X and Y are in motion's units.
type PlayerDetails struct {
	ID        int    `json:"id"`
	Name      string `json:"name"`
	X         int    `json:"x"`
	Y         int    `json:"y"`
	Bot       bool   `json:"bot"`
	Host      bool   `json:"host"`
	Connected bool   `json:"connected"`
	Operator  bool   `json:"operator"`
	Muted     bool   `json:"muted"`
	Slot      int    `json:"slot"`
	Team      int    `json:"team"`
	Score     int    `json:"score"`
	Carried   int    `json:"carried"`
	Stolen    int    `json:"stolen"`
	Flame     int    `json:"flame"`
	PingMs    int    `json:"pingMs"`
	Address   string `json:"address"`
	Profile   string `json:"profile"`
}

// Details returns a copy of what the operator may want to know.
func (r *Room) Details() Details {
	w := r.match.World
	d := Details{
		Summary: r.Summary(), Step: w.Step, Round: w.Round, SecondsLeft: w.Left() / motion.StepsPerSecond,
		Sparks: len(w.Field.Sparks), Players: []PlayerDetails{}, Spectators: []PlayerDetails{}, Map: mapOf(w),
	}
	for _, m := range r.roster.players {
		p := PlayerDetails{
			ID: m.id, Name: m.name, Bot: isBot(m), Host: m == r.hosting.host, Connected: !isAway(m), Operator: isOperator(m),
			Muted: isMuted(m), Slot: m.slot, Team: m.team, PingMs: m.ping(), Address: m.address, Profile: m.profile.ID,
		}
		if l := w.Lantern(m.id); l != nil {
			p.X, p.Y, p.Score, p.Carried, p.Stolen, p.Flame = l.At.X, l.At.Y, l.Score(), l.Carried, l.Stolen, l.Flame
		}
		if isSeated(m) {
			d.Players = append(d.Players, p)
		} else {
			d.Spectators = append(d.Spectators, p)
		}
	}
	return d
}

// Map is where things are, for the operator's live map. Each place is x and y in motion's units.
type Map struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Cells has a byte for each cell, row by row, and 1 is hedge.
	Cells []byte `json:"cells"`
	// Terrain is as motion.Grid has it, and empty in an arena of hedges alone.
	Terrain []byte   `json:"terrain"`
	Sparks  [][2]int `json:"sparks"`
	Beacons [][2]int `json:"beacons"`
	Moths   [][2]int `json:"moths"`
}

func mapOf(w *game.World) Map {
	grid := w.Arena.Grid
	m := Map{Width: grid.Width, Height: grid.Height, Cells: slices.Clone(grid.Cells), Sparks: [][2]int{}, Beacons: [][2]int{}, Moths: [][2]int{}}
	m.Terrain = append([]byte{}, grid.Terrain...)
	for _, s := range w.Field.Sparks {
		m.Sparks = append(m.Sparks, [2]int{s.At.X, s.At.Y})
	}
	for _, b := range w.Beacons {
		m.Beacons = append(m.Beacons, [2]int{b.At.X, b.At.Y})
	}
	for _, moth := range w.Moths {
		m.Moths = append(m.Moths, [2]int{moth.At.X, moth.At.Y})
	}
	return m
}
