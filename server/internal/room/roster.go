package room

import (
	"time"

	"glimwick/server/internal/view"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// roster describes the room to its members.
func (r *Room) roster() *protocol.Roster {
	roster := &protocol.Roster{Hosted: r.hosting.hosted, Host: r.hosting.host.idOrNone(), Locked: r.door.locked, Settings: r.settings.Settings}
	for _, m := range r.members {
		roster.Members = append(roster.Members, protocol.Member{
			ID: m.id, Name: m.name, Bot: m.bot, Seated: m.seated, Connected: !r.awayFor(m, 0),
			Ready: m.ready, Muted: m.record.Muted, Slot: m.slot, Team: m.team, Wins: m.record.Wins, Total: m.record.Total,
			Level: m.profile.Level, Look: m.profile.Look,
		})
	}
	return roster
}

// ping is the round trip in milliseconds. It is rounded up, since 0 means that none is known.
func (m *member) ping() int {
	if m.link == nil {
		return 0
	}
	return int((m.link.conn.Ping() + time.Millisecond - 1) / time.Millisecond)
}

// Summary describes a room in a list. It is a copy, which may leave the loop.
type Summary struct {
	Code  string `json:"code"`
	Title string `json:"title"`
	Mode  string `json:"mode"`
	Phase string `json:"phase"`
	Seats int    `json:"seats"`
	// People are those seated, and Players those and the bots.
	People     int  `json:"people"`
	Players    int  `json:"players"`
	Spectators int  `json:"spectators"`
	Public     bool `json:"public"`
	// Password is true when the room has one.
	Password bool `json:"password"`
	Locked   bool `json:"locked"`
	Hosted   bool `json:"hosted"`
}

// Summary returns the room as a list shows it.
func (r *Room) Summary() Summary {
	s := &r.settings
	return Summary{
		Code: r.Code, Title: s.Title, Mode: s.Mode.String(), Phase: view.Phase(r.world).String(),
		Seats: s.Seats, People: r.count(isPlayer), Players: r.count(isSeated), Spectators: r.count(isSpectator),
		Public: s.Public, Password: s.Password, Locked: r.door.locked, Hosted: r.hosting.hosted,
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
	w := r.world
	d := Details{
		Summary: r.Summary(), Step: w.Step, Round: w.Round, SecondsLeft: w.Left() / motion.StepsPerSecond,
		Sparks: len(w.Field.Sparks), Players: []PlayerDetails{}, Spectators: []PlayerDetails{}, Map: r.sketch(),
	}
	for _, m := range r.members {
		p := PlayerDetails{
			ID: m.id, Name: m.name, Bot: m.bot, Host: m == r.hosting.host, Connected: !r.awayFor(m, 0), Operator: m.operator,
			Muted: m.record.Muted, Slot: m.slot, Team: m.team, PingMs: m.ping(), Address: m.address, Profile: m.profile.ID,
		}
		if l := w.Lantern(m.id); l != nil {
			p.X, p.Y, p.Score, p.Carried, p.Stolen, p.Flame = l.At.X, l.At.Y, l.Score(), l.Carried, l.Stolen, l.Flame
		}
		if m.seated {
			d.Players = append(d.Players, p)
		} else {
			d.Spectators = append(d.Spectators, p)
		}
	}
	return d
}

// Headcount is who is in some rooms.
type Headcount struct {
	// Players are the people who are seated and connected, and Away those whose seat is being kept.
	Players    int `json:"players"`
	Away       int `json:"away"`
	Spectators int `json:"spectators"`
	Bots       int `json:"bots"`
	// Resting are the players and spectators whose room is between rounds.
	Resting int `json:"resting"`
}

// CountHeads adds the room's members to a headcount.
func (r *Room) CountHeads(h *Headcount) {
	if r.round.Stage != playing {
		h.Resting += r.count(isConnected)
	}
	for _, m := range r.members {
		switch {
		case m.bot:
			h.Bots++
		case m.link == nil:
			h.Away++
		case m.seated:
			h.Players++
		default:
			h.Spectators++
		}
	}
}
