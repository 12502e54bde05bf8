package room

import "glimwick/server/internal/engine/room/options"

// Dormant is the little that is kept of a reaped lobby, so that its link still works hours later.
type Dormant struct {
	Settings options.Settings
	// Creator is the device of the lobby's first host.
	Creator string
	Tally   Tally
	Bans    []Ban
}

// Dormant returns a copy of what to keep of the room. ok is false unless it is a lobby that its host has entered.
func (r *Room) Dormant() (d Dormant, ok bool) {
	d = Dormant{Settings: r.settings, Creator: r.hosting.creator, Tally: r.tally, Bans: r.door.bans}
	return d.clone(), r.hosting.hosted && r.hosting.entered
}

// Reopen returns a lobby as it was left, unlocked. Whoever comes first is host until the creator returns.
func Reopen(site Site, d Dormant) *Room {
	r, d := NewLobby(site, d.Settings), d.clone()
	r.tally, r.door.bans = d.Tally, d.Bans
	r.hosting.entered, r.hosting.creator, r.hosting.reopened = true, d.Creator, true
	return r
}
