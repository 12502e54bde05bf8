package room

// This file runs a cup: a playlist of rounds, with points by place. A round is counted as it finishes, so the
// points are in the checkpoint of its end, and a kill can neither lose them nor count them twice.

import (
	"crypto/rand"
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// cupBreak is the time between two rounds of a cup.
const cupBreak = 15 * second

// Cup is a cup that is on, or whose ceremony is. It is saved with its room, also while that is dormant.
type Cup struct {
	ID       string `json:"ID"`
	Playlist []Pick `json:"Playlist"`
	// Counted has the ids of the rounds that count, in order.
	Counted []string `json:"Counted"`
	Table   cupTable `json:"Table"`
	// Turn, Held and Fresh are as in protocol.Cup.
	Turn  int  `json:"Turn"`
	Held  bool `json:"Held,omitempty"`
	Fresh bool `json:"Fresh,omitempty"`
	// Spoiled is true if the round that is on is not to count.
	Spoiled bool `json:"Spoiled,omitempty"`
	// Before is what the host had chosen, which the room goes back to afterwards.
	Before        Pick       `json:"Before"`
	BeforeMap     *arena.Map `json:"BeforeMap,omitempty"`
	BeforeOptions string     `json:"BeforeOptions,omitempty"`
}

func (c *Cup) clone() *Cup {
	if c == nil {
		return nil
	}
	twin := *c
	twin.Playlist, twin.Counted, twin.Table = slices.Clone(c.Playlist), slices.Clone(c.Counted), slices.Clone(c.Table)
	return &twin
}

func (c *Cup) isOn() bool { return c != nil && len(c.Counted) < len(c.Playlist) }

// cups runs a room's cups, one at a time.
type cups struct {
	rounds   *rounds
	mapFetch *mapFetch
	random   *game.Random

	// Cup is nil while there is none.
	*Cup
	// message is the cup as clients get it, made when the roster had the version shown.
	message match.Latest
	shown   int
	// lastRequest is the last that a button sent, so that the same again is no error.
	lastRequest string
}

// changed has the cup saved, and sent with the next roster.
func (c *cups) changed() {
	c.rounds.roster.changed()
	c.rounds.checkpoints.urgent = true
}

// open starts a cup if the settings ask for one and none is on.
func (c *cups) open() {
	rs, s := c.rounds, c.rounds.settings
	if c.isOn() {
		return
	}
	c.clear()
	if s.CupRounds == 0 {
		return
	}
	who := party{people: rs.roster.count(isSeatedHuman), fill: s.Bots, seats: s.Seats}
	plain := rs.roster.find(isSeatedReleased) != nil
	c.Cup = &Cup{
		ID: rand.Text(), Playlist: drawPlaylist(s, rs.site.Options.Rulebook, who, plain, c.random),
		Before: Pick{s.Game, s.Map, s.Layout.String()}, BeforeMap: s.SavedMap, BeforeOptions: s.GameOptions,
	}
	s.GivenSeconds = s.RoundSeconds // which bounds the length that a mode suggests
	c.prepare()
}

// prepare gives the room the settings of the cup's next round, or after its last one the host's own again.
func (c *cups) prepare() {
	rs, s := c.rounds, c.rounds.settings
	pick := c.Before
	if c.isOn() {
		pick = c.Playlist[len(c.Counted)]
	}
	*c.mapFetch = mapFetch{}
	if err := rs.choose(pick); err != nil {
		rs.roster.notify(everyone, text.Msg("The next round cannot be played as planned, so it is plain Sparks. {why}", "why", explain(err)))
		_ = rs.choose(Pick{}) // which needs nothing that can be missing
	}
	if s.Game == c.Before.Game {
		s.GameOptions = c.BeforeOptions
	}
	if s.Map == c.Before.Map {
		s.SavedMap = c.BeforeMap
	}
	c.fetchMap()
	rs.seating.rearrange()
	c.changed()
}

// fetchMap asks for the next round's map, if that is a saved one which the room lacks. roundBegins deals with a failure.
func (c *cups) fetchMap() {
	if s := c.rounds.settings; c.isOn() && s.LacksMap() {
		_ = c.mapFetch.start(s.Map, c.rounds.site.Options.Maps, nil)
	}
}

// step comes just before rounds.afterStep. It puts the next round off while its map loads, or while nobody is there to play it.
func (c *cups) step() {
	rs := c.rounds
	if c.isOn() && rs.RestartAt == rs.match.World.Step &&
		(c.mapFetch.pending() || rs.roster.find(isConnected) == nil || rs.roster.find(isSeated) == nil) {
		rs.RestartAt += second
	}
}

func (c *cups) roundBegins() {
	if !c.isOn() {
		return
	}
	rs := c.rounds
	if rs.settings.LacksMap() {
		rs.settings.Map = ""
		rs.roster.notify(everyone, text.Msg("This round’s map could not be loaded, so it is played in a generated garden."))
	}
	c.Turn++
	c.Held, c.Fresh, c.Spoiled = false, false, false
	rs.roster.notify(everyone, text.Msg("Round {number} of {rounds} in the cup.", "number", len(c.Counted)+1, "rounds", len(c.Playlist)))
	c.changed()
}

// roundFinished counts a round, unless it was spoiled or called off: then it is played again.
func (c *cups) roundFinished(results *protocol.Results) {
	if !c.isOn() {
		return
	}
	c.Turn++
	if !c.Spoiled && !results.CalledOff {
		c.Table.count(len(c.Counted), results, c.rounds.roster, c.rounds.settings.Profiles)
		c.Counted, c.Fresh = append(c.Counted, results.ID), true
		c.store()
		c.announceLeaders()
	}
	c.prepare()
	c.hold(c.Held)
}

// hold stops the wait for the next round, or starts it afresh.
func (c *cups) hold(held bool) {
	if !c.isOn() {
		return
	}
	rs := c.rounds
	c.Held, rs.RestartAt = held, 0
	if !held && rs.Stage != playing {
		rs.RestartAt = rs.match.World.Step + cupBreak
	}
	c.changed()
}

// leaveResults follows the host's return to the lobby, where a cup waits for them, and a ceremony is over.
func (c *cups) leaveResults() {
	c.hold(true)
	if !c.isOn() {
		c.clear()
	}
}

// replay ends the round that is on without counting it, or takes back the one that has just been counted.
func (c *cups) replay() {
	c.Turn++
	if c.rounds.Stage == playing {
		c.Spoiled = true
		c.rounds.match.Queue(game.End{})
		c.changed()
		return
	}
	last := len(c.Counted) - 1
	c.Table.strike(last)
	c.Counted, c.Fresh = c.Counted[:last], false
	c.store()
	c.prepare()
	c.hold(c.Held)
}

// callOff ends a cup with no champion. A round that is on goes on, as an ordinary one.
func (c *cups) callOff() {
	c.Playlist, c.rounds.RestartAt = nil, 0
	c.prepare()
	c.clear()
}

func (c *cups) clear() {
	if c.Cup != nil {
		c.Cup = nil
		c.message.Publish(new(protocol.Cup))
		c.changed()
	}
}

// reopen takes up the cup of a lobby that was dormant. It waits for the host.
func (c *cups) reopen() {
	c.leaveResults()
	if c.isOn() {
		c.Turn++
	}
}
