package room

// This file is what the server's operator may do to a room.

import (
	"crypto/rand"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Operator has the powers of the server's operator over one room.
type Operator struct{ room *Room }

// Operator returns those powers. Like the room, they may be used only on the loop.
func (r *Room) Operator() Operator { return Operator{r} }

// Identity is what a server-wide ban is matched against.
type Identity struct {
	Address string
	// Profile and Key are a Profile's ID and Key.
	Profile, Key string
}

func (p *player) identity() Identity { return Identity{p.address, p.profile.ID, p.profile.Key} }

// barred checks a visitor against the server's bans. p is the player that is kept for them, or nil. The operator
// is exempt, and so can still watch after banning their own network.
func (o *Options) barred(p *player, who Identity) error {
	if o.Barred == nil || p != nil && isOperator(p) {
		return nil
	}
	return o.Barred(who)
}

// ExpelBarred removes the people whom Options.Barred has come to refuse, and returns how many players
// they had. goodbye turns its error into what they are told.
func (o Operator) ExpelBarred(goodbye func(error) *protocol.Goodbye) (expelled int) {
	r := o.room
	for _, p := range r.roster.all(isHuman) {
		why := r.Options.barred(p, p.identity())
		if why != nil && p.person.players > 0 {
			expelled += p.person.players
			r.expel(p.person, goodbye(why), text.Msg("The operator banned {name}.", "name", p.name))
		}
	}
	r.audience.expel(func(p *player) *protocol.Goodbye {
		if why := r.Options.barred(nil, p.identity()); why != nil {
			expelled++
			return goodbye(why)
		}
		return nil
	})
	return expelled
}

// Announce shows the operator's words to everybody in the room.
func (o Operator) Announce(words string) { o.room.roster.announce(words) }

// Kick removes the person who has a member id, who may come back, and returns that member's name.
func (o Operator) Kick(id int) (name string, err error) {
	r := o.room
	p := r.roster.byID(id)
	if p == nil || isBot(p) {
		return "", ErrNoSuchPerson
	}
	why := text.Msg("The server's operator removed you from the room.").Goodbye(protocol.ReasonKicked)
	r.expel(p.person, why, text.Msg("The operator removed {name}.", "name", p.name))
	return p.name, nil
}

// Mute stops or restores the chat of the person who has a member id, and returns that member's name.
func (o Operator) Mute(id int, muted bool) (name string, err error) {
	r := o.room
	p := r.roster.byID(id)
	if p == nil || isBot(p) {
		return "", ErrNoSuchPerson
	}
	news := text.Msg("{name} may chat again.", "name", p.name)
	if muted {
		news = text.Msg("The operator muted {name}.", "name", p.name)
	}
	p.person.mutedByOperator = muted
	r.setMuted(p.person, muted, news)
	return p.name, nil
}

// StopWatching sends away the operator's spectators, for when a session of the admin panel has ended.
func (o Operator) StopWatching() {
	r := o.room
	for _, p := range r.roster.all(isOperator) {
		r.access.revoke(p.token)
		r.dismiss(text.Msg("Your session in the admin panel has ended.").Goodbye(protocol.ReasonKicked), text.Msg("{name} left.", "name", p.name), p)
	}
}

// Watch keeps a spectator's place, and returns the token that resumes it. A resume passes any
// lock or password, so there need be no second way in. The room is told: nobody watches unseen.
func (o Operator) Watch() (token string, err error) {
	r := o.room
	p := r.roster.find(filter(isOperator).and(isAway))
	if p == nil {
		if !r.seating.hasSpaceToWatch() {
			return "", ErrNoSpaceToWatch
		}
		p = r.roster.add(r.people.enter("", r.now()), "Operator")
		p.person.operator = true
		r.roster.notify(allBut(p), text.Msg("The server's operator is watching."))
	}
	token = rand.Text()
	p.token = Fingerprint(token)
	r.drop(p)
	return token, nil
}
