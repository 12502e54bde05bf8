package matchmaker

// This file takes a visitor past admission and into a room. All of it runs inside a request.

import (
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
)

// bestHostless returns the room that suits somebody who has pressed Play, or nil.
func (g *registry) bestHostless(v room.Visitor) (best *entry) {
	most := 0
	g.each(func(e *entry) {
		if appeal := e.Appeal(v); appeal > most {
			best, most = e, appeal
		}
	})
	return best
}

// admitTo takes a visitor into an open room. A seat that was kept for them is already counted in the load.
func (g *registry) admitTo(e *entry, v room.Visitor) error {
	if e.Keeps(&v.Hello) {
		return g.enter(e, v)
	}
	return g.admission.Admit(admission.Demand{People: 1, Operator: v.Operator}, len(g.byCode), func() error { return g.enter(e, v) })
}

// admitRoom runs open if there is space for another room.
func (g *registry) admitRoom(by Opener, bots room.BotPlan, open func() error) error {
	return g.admission.Admit(g.demandOf(by, bots), len(g.byCode), open)
}

// lobbyBots is the plan of a lobby that its first person has entered.
func lobbyBots(settings options.Settings) room.BotPlan {
	if settings.Solo { // which starts without asking again
		return room.HostlessBots(&settings, 1)
	}
	return room.LobbyBots(&settings, 1, false)
}

// demandOf is a new room with its first person and its bots.
func (g *registry) demandOf(by Opener, bots room.BotPlan) admission.Demand {
	demand := admission.Demand{People: 1, Rooms: 1, Bots: bots, Operator: by.Operator}
	if by.Address == "" {
		return demand
	}
	for _, e := range g.list {
		if !e.closed && e.opener == by.Address {
			demand.Opened++
		}
	}
	return demand
}

// openFor wakes the dormant lobby with the code, or opens a hostless room. The room is registered only once it
// has let its visitor in, so a refusal leaves nothing behind.
func (g *registry) openFor(v room.Visitor, code string) error {
	e := &entry{opener: v.Address}
	if g.dormant.has(code) {
		e.Room = room.Reopen(g.site(lease.Lease{Code: code}), g.dormant.get(code))
	} else {
		e.Room = room.NewHostless(g.site(lease.Lease{}), room.PlayFor(&v.Hello))
	}
	if err := g.enter(e, v); err != nil {
		return err
	}
	g.dormant.remove(code)
	g.add(e)
	return nil
}

func (g *registry) enter(e *entry, v room.Visitor) error {
	return g.call(e, func(e *entry) error { return e.Join(v) })
}
