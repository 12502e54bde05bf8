package room

// This file adds to the world's view what only the room knows.

import (
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

func (r *Room) frame() *protocol.Frame {
	f := r.sender.view.Frame(r.world)
	f.Wait = max(f.Wait, r.round.RestartAt-r.now())
	for _, m := range r.members {
		if r.standingIn(m) && r.lantern(m) != nil {
			f.Lanterns[m.place].Flags |= protocol.FlagStandIn
		}
	}
	return f
}

func (r *Room) sync() *protocol.Sync {
	s := r.sender.view.Sync(r.world)
	for i := range s.Scores {
		if m := r.member(s.Scores[i].ID); m != nil {
			s.Scores[i].Ping = m.ping()
		}
	}
	return s
}

func (r *Room) own(m *member, l *game.Lantern, lenient bool) *protocol.Own {
	own := &r.sender.own
	*own = protocol.Own{Applied: l.Applied, Body: l.Body, FlareWait: l.FlareWait}
	if m.inputs.latest != 0 && !lenient {
		own.Measured, own.Early = true, m.inputs.latest-r.now()
	}
	return own
}

func (r *Room) standing(m *member, l *game.Lantern) protocol.Standing {
	return protocol.Standing{
		ID: m.id, Name: m.name, Bot: m.bot, Slot: m.slot, Team: l.Team,
		Place: r.world.Place(l), Score: l.Score(), Banked: l.Banked, Stolen: l.Stolen, Moths: l.Moths, XP: l.XP,
	}
}
