package room

// This file is the ways out of a room: a dropped link, leaving, and being removed.

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// resumeWindow is how long a seat is kept, from the last drop.
const resumeWindow = protocol.ResumeSeconds * second

var (
	leftRoom = text.Msg("You left the room.").Goodbye(protocol.ReasonLeft)
	// roomClosed is for an audience whose room is reaped.
	roomClosed = text.Msg("Everybody has left this room.").Goodbye(protocol.ReasonRoomClosed)
)

// drop keeps the place of a player whose connection has ended.
func (r *Room) drop(p *player) {
	r.connections.detach(p, nil)
	p.droppedAt = r.now()
	if isSeated(p) {
		r.match.Queue(game.SetAway{ID: p.id, Away: true})
	}
	r.roster.changed()
}

func (r *Room) freeDroppedSeats() {
	for _, p := range r.roster.all(func(p *player) bool { return p.awayFor(resumeWindow, r.now()) }) {
		r.dismiss(nil, text.Msg("{name} left.", "name", p.name), p)
	}
}

// dismiss takes players off the roster for good. why is what they are told, and news what the others are.
func (r *Room) dismiss(why *protocol.Goodbye, news text.Message, players ...*player) {
	for _, p := range players {
		r.connections.detach(p, why)
		r.seating.unseat(p)
		r.roster.remove(p)
		if p.person.anonymous {
			r.people.forget(p.person)
		}
	}
	r.roster.notify(everyone, news)
	r.hosting.afterDeparture(players[0].person)
	r.seating.rearrange()
}

// expel dismisses all of a person's players.
func (r *Room) expel(who *person, why *protocol.Goodbye, news text.Message) {
	players := r.roster.all(ownedBy(who))
	for _, p := range players {
		mayNotHear := !isConnected(p) || !p.connection.stream.Responsive()
		if mayNotHear && why.Reason == protocol.ReasonKicked {
			r.access.revoke(p.token)
		}
	}
	r.dismiss(why, news, players...)
	r.audience.expel(func(p *player) *protocol.Goodbye {
		if p.person.key == who.key {
			return why
		}
		return nil
	})
	r.hosting.revokeClaim(who)
	r.checkpoints.urgent = true
}
