package room

import (
	"crypto/rand"

	"glimwick/shared/protocol"
)

// This file is what the server's operator may do to a room.

// Identity is what a ban from the whole server can know somebody by.
type Identity struct{ Address, Profile string }

func (m *member) identity() Identity { return Identity{m.address, m.profile.ID} }

// barred asks about a visitor, or about a member, which m then is. An operator who has banned
// their own network can still watch.
func (r *Room) barred(m *member, who Identity) error {
	if r.Options.Barred == nil || m != nil && m.operator {
		return nil
	}
	return r.Options.Barred(who)
}

// ExpelBarred removes those whom Options.Barred has come to refuse, and returns how many. goodbye
// turns its error into what they are told.
func (r *Room) ExpelBarred(goodbye func(error) *protocol.Goodbye) (expelled int) {
	for _, m := range r.all(isPerson) {
		if why := r.barred(m, m.identity()); why != nil {
			r.dismiss(m, goodbye(why), "The operator banned %s.")
			expelled++
		}
	}
	return expelled
}

func (r *Room) person(id int) (*member, error) {
	if m := r.member(id); m != nil && !m.bot {
		return m, nil
	}
	return nil, ErrNoSuchPerson
}

// Kick removes a person, who may come back, and returns their name.
func (r *Room) Kick(id int) (name string, err error) {
	m, err := r.person(id)
	if err != nil {
		return "", err
	}
	r.dismiss(m, refusal(protocol.ReasonKicked, "The server's operator removed you from the room."), "The operator removed %s.")
	return m.name, nil
}

// Mute stops or restores a person's chat in this room, and returns their name.
func (r *Room) Mute(id int, muted bool) (name string, err error) {
	m, err := r.person(id)
	if err != nil {
		return "", err
	}
	news := "%s may chat again."
	if m.record.MutedByOperator = muted; muted {
		news = "The operator muted %s."
	}
	return m.name, r.setMuted(m, muted, news)
}

// SeatOperator keeps a spectator's place, and returns the token that resumes it. A resume passes
// any lock or password, so the door needs no second way in. The room is told: nobody watches unseen.
func (r *Room) SeatOperator() (token string, err error) {
	m := r.find(func(m *member) bool { return m.operator && m.link == nil })
	if m == nil {
		if !r.hasStandingRoom() {
			return "", ErrNoSpaceToWatch
		}
		m = r.enrol("Operator")
		m.operator, m.voice = true, newVoice()
		r.notify(allBut(m), "The server's operator is watching.")
	}
	token = rand.Text()
	m.token = fingerprint(token)
	r.drop(m)
	return token, nil
}
