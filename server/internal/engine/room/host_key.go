package room

// This file is the host's link to a reserved room. Until a round has begun, nobody is made host without it.

import (
	"crypto/rand"
	"slices"
	"time"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// NewReservation returns one that lasts until a time, and the secret for its host's link.
func NewReservation(until time.Time) (r options.Reservation, hostKey string) {
	hostKey = rand.Text()
	return options.Reservation{HostKey: Fingerprint(hostKey), EndsAt: until.UnixMilli()}, hostKey
}

var reservationOver = text.Msg("That room is not reserved, or its reservation is over.")

// unreserve has the room reaped with nothing kept. The store counts a reservation only while its room is saved.
func unreserve(c call) error {
	switch {
	case !c.room.settings.Reserved():
		return &text.Refusal{Message: reservationOver}
	case !c.from.person.holdsHostKey:
		return text.Refuse("Only the host can use /{command}.", "command", "unreserve")
	}
	c.room.cancelled = true
	return nil
}

func (a *arrival) showsHostKey() bool {
	s := &a.room.settings
	return s.Reserved() && Fingerprint(a.Hello.HostKey) == s.Reservation.HostKey
}

// makeSpaceForHost lets in the holder of the key, however full the room is. Between rounds, the latest guest to come gives up
// their seat. If there is no place to watch from either, the latest spectator leaves. A host who is here already displaces nobody.
func (a *arrival) makeSpaceForHost() {
	if a.personIsHere() {
		return
	}
	r := a.room
	latest := func(is filter) *player {
		for _, p := range slices.Backward(r.roster.all(is)) {
			if !p.person.holdsHostKey && !isOperator(p) {
				return p
			}
		}
		return nil
	}
	if !a.Hello.Watch && r.seating.hasFreeSeat() {
		return
	}
	if p := latest(isWatching); p != nil && !r.seating.hasSpaceToWatch() {
		why := text.Msg("The room is full, and its host needed a place.").Goodbye(protocol.ReasonPacked)
		r.dismiss(why, text.Msg("{name} left.", "name", p.name), p)
	}
	p := latest(isSeatedHuman)
	if a.Hello.Watch || p == nil || r.rounds.Stage == playing || !r.seating.hasSpaceToWatch() {
		a.Hello.Watch = true
		return
	}
	r.seating.unseat(p)
	r.roster.tell(only(p), protocol.ChatWarning, text.Msg("Your seat was kept for the host, who has come. You can watch until another is free."))
}

// honourHostKey follows every connection. The key takes the role when its person first shows it or comes anew, and when nobody has
// the role. So a page can send it with each hello, and a reconnection does not undo a handing over.
func (a *arrival) honourHostKey(p *player, newcomer bool) {
	r, h := a.room, &a.room.hosting
	if !a.showsHostKey() {
		if newcomer && a.Hello.HostKey != "" {
			r.roster.tell(only(p), protocol.ChatError, text.Msg("That host’s link is not this room’s, so you are here as a guest. It may have been cut short."))
		}
		if newcomer && h.keptForKey && h.host == nil {
			r.roster.notify(only(p), text.Msg("This room is reserved. The game begins when its host has come."))
		}
		return
	}
	claims := !p.person.holdsHostKey || newcomer && p.person.players == 1
	p.person.holdsHostKey = true
	if h.host == nil || claims && h.host.person != p.person {
		h.creator, h.reopened, h.lender = p.person.key, false, nil
		r.settings.NameAfter(p.name)
		h.appoint(p)
		r.checkpoints.urgent = true
	}
}
