package room

// This file is the audience: connections that watch a room from outside its roster. They are sent what a
// spectator is, so never a hidden lantern, and they can do nothing but leave.

import (
	"cmp"
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// audienceNoticeGap keeps somebody who comes and goes from filling the chat.
const audienceNoticeGap = 60 * second

// An audience has a player for each connection, to hold its mail and its identity. That player has the
// id 0 and is in no roster, so nothing can name it, and no checkpoint has it.
type audience struct {
	connections
	// quietUntil is the step before which the room is not told again that it has an audience.
	quietUntil int
}

// joinAudience takes the visitor into the audience, on the same terms as a spectator.
func (a *arrival) joinAudience() error {
	r, audience := a.room, &a.room.audience
	if a.Hello.Code == "" {
		return ErrAudienceNeedsCode
	}
	if r.settings.Solo {
		return ErrSolo
	}
	if err := cmp.Or(r.Options.barred(nil, a.identity()), a.checkAccess()); err != nil {
		return err
	}
	p := &player{person: &person{key: a.key}, address: a.Address, profile: a.Profile}
	if r.rounds.heat.hasEntrant(a.Hello.Token) {
		p.token = a.token
		audience.replace(a.token)
	} else if audience.strangers() >= protocol.MaxAudience {
		return ErrAudienceFull
	}
	if len(audience.list) == 0 && r.rounds.heat == nil && r.now() >= audience.quietUntil {
		audience.quietUntil = r.now() + audienceNoticeGap
		r.roster.notify(everyone, text.Msg("An audience is watching this room."))
	}
	audience.attach(p, a.Conn, &protocol.Welcome{Code: r.Code, Token: a.Hello.Token})
	return nil
}

// strangers counts those who are no entrants of the room's tournament. Each entrant has a place beyond the limit.
func (a *audience) strangers() (n int) {
	for _, c := range a.list {
		if c.player.token == "" {
			n++
		}
	}
	return n
}

// replace closes an entrant's older connection, so that one pass is one place.
func (a *audience) replace(token string) {
	if i := slices.IndexFunc(a.list, func(c *connection) bool { return c.player.token == token }); i >= 0 {
		a.detach(a.list[i].player, text.Msg("You are watching in another tab or window now.").Goodbye(protocol.ReasonDisplaced))
	}
}

// read takes each connection's echo of its last frame, and drops those that have ended.
func (a *audience) read(m *match.Match) {
	if len(a.list) == 0 {
		return
	}
	ended := a.receive(m, func(c *connection, message protocol.Message) {
		if inputs, is := message.(*protocol.Inputs); is {
			m.AcceptInputs(&c.stream, nil, inputs)
			c.throttled = false
		} else if command, is := message.(*protocol.Command); is && command.Verb == "leave" {
			c.conn.Close(leftRoom)
		} else if !c.throttled {
			c.throttled = true
			c.player.mail.Post(protocol.Encode(text.Msg("The audience can watch, but cannot speak or play.").Chat(protocol.ChatError)), true)
		}
	})
	for _, c := range ended {
		a.detach(c.player, nil)
	}
}

// expel sends away those for whom why has a goodbye.
func (a *audience) expel(why func(*player) *protocol.Goodbye) {
	for _, c := range slices.Clone(a.list) {
		if goodbye := why(c.player); goodbye != nil {
			a.detach(c.player, goodbye)
		}
	}
}
