package room

import (
	"time"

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
