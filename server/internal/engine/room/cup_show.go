package room

// This file shows a cup: to clients, in the chat, and as its lasting results.

import (
	"slices"
	"strconv"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// publish encodes the cup again if it or the roster has changed, since it names members.
func (c *cups) publish() {
	ro := c.rounds.roster
	if c.Cup == nil || c.shown == ro.version {
		return
	}
	c.shown = ro.version
	message := &protocol.Cup{ID: c.ID, Turn: c.Turn, Counted: len(c.Counted), Finished: !c.isOn(), Held: c.Held, Fresh: c.Fresh}
	for _, pick := range c.Playlist {
		round := protocol.CupRound{Game: pick.Game, Map: pick.Map, Layout: protocol.Layout(max(slices.Index(protocol.LayoutNames, pick.Layout), 0))}
		if m := arena.BuiltInMap(pick.Map); m != nil {
			round.MapName = m.Name()
		}
		message.Rounds = append(message.Rounds, round)
	}
	members := map[string]int{}
	for _, p := range ro.players {
		members[cupKey(p)] = p.id
	}
	for i, e := range c.Table {
		line := protocol.CupStanding{Member: members[e.Key], Name: e.Name, Bot: e.Bot, Slot: e.Slot, Place: c.Table.placeOf(i), Points: e.points()}
		for _, place := range e.Places[:len(c.Counted)] {
			line.Rounds = append(line.Rounds, pointsFor(place))
		}
		if i < protocol.CupLeaders || line.Member != 0 {
			message.Standings = append(message.Standings, line)
		}
	}
	c.message.Publish(message)
}

// announceLeaders is all that a client of the first release learns of the table.
func (c *cups) announceLeaders() {
	if len(c.Table) == 0 {
		return
	}
	first, shared := c.Table[0], len(c.Table) > 1 && c.Table.placeOf(1) == 1
	var news text.Message
	switch {
	case c.isOn() && shared:
		news = text.Msg("The lead in the cup is shared. Points: {points}.", "points", first.points())
	case c.isOn():
		news = text.Msg("{name} leads the cup. Points: {points}.", "name", first.Name, "points", first.points())
	case shared:
		news = text.Msg("The cup is shared. Points: {points}.", "points", first.points())
	default:
		news = text.Msg("{name} wins the cup! Points: {points}.", "name", first.Name, "points", first.points())
	}
	c.rounds.roster.notify(everyone, news)
}

// store has the cup's sheet written in one transaction with the room's next checkpoint, before anybody sees the change.
func (c *cups) store() {
	rs := c.rounds
	sheet := scoresheet.Sheet{
		Kind: scoresheet.Cup, ID: c.ID, Finished: !c.isOn(), Room: rs.site.Code, Title: rs.settings.TypedTitle(),
		Columns: []scoresheet.Column{scoresheet.NewColumn("points", text.Msg("Points"))},
	}
	for i, id := range c.Counted {
		label := text.Msg("Round {number}", "number", i+1)
		sheet.Columns = append(sheet.Columns, scoresheet.NewColumn("round"+strconv.Itoa(i+1), label))
		sheet.Rounds = append(sheet.Rounds, scoresheet.NewLink(id, label))
	}
	for i, e := range c.Table {
		line := scoresheet.Standing{
			Name: e.Name, Place: c.Table.placeOf(i), Score: e.points(), Bot: e.Bot, Slot: e.Slot, Person: e.Person,
			Values: map[string]int{"points": e.points()},
		}
		line.Won = sheet.Finished && line.Place == 1
		for round, column := range sheet.Columns[1:] {
			if place := e.Places[round]; place != missed {
				line.Values[column.ID] = pointsFor(place)
			}
		}
		sheet.Standings = append(sheet.Standings, line)
	}
	if rs.ending == nil {
		rs.ending = new(ending)
	}
	rs.ending.sheets = append(rs.ending.sheets, sheet)
}
