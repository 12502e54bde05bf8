package matchmaker

// This file is for a node of a cluster, which must get a lease on a room's code before it opens the room.

import (
	"context"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
)

// OpenHostless opens a room for those whom JoinOpen has just told that there is none. It starts with the first of them.
func (m *Matchmaker) OpenHostless(ctx context.Context, held lease.Lease, kind room.PlayKind, address string) error {
	return m.loop.Do(ctx, func() error {
		m.rooms.add(&entry{Room: room.NewHostless(m.rooms.site(held), kind), opener: address})
		return nil
	})
}

// Adopt is Restore for a loop that is running. A dormant lobby is woken only if its opener would be admitted
// to a new one, and is reaped again unless somebody comes.
func (m *Matchmaker) Adopt(ctx context.Context, held lease.Lease, saved *room.Saved, by Opener) error {
	g := m.rooms
	return m.loop.Do(ctx, func() error {
		if saved.Open != nil {
			return g.restore(held, saved)
		}
		return g.admitRoom(by, lobbyBots(saved.Settings), func() error {
			e := &entry{Room: room.Reopen(g.site(held), saved.Dormant), opener: by.Address}
			g.add(e)
			e.untilReap = reapEvery
			return nil
		})
	})
}

// Evict closes a room that another node has taken over, and leaves its checkpoint alone.
func (m *Matchmaker) Evict(ctx context.Context, lost lease.Lease) error {
	return m.inEntry(ctx, lost.Code, func(e *entry) error {
		if e.Lease != lost {
			return ErrNoSuchRoom
		}
		m.rooms.sendOn(e)
		return nil
	})
}

// Vacate saves a room and closes it, for another node to take over. It returns ErrInPlay if that would interrupt a round.
func (m *Matchmaker) Vacate(ctx context.Context, held lease.Lease) error {
	return m.inEntry(ctx, held.Code, func(e *entry) error {
		if e.Lease != held {
			return ErrNoSuchRoom
		}
		e.Read() // a command that has arrived is not lost, and it may be the start of a round
		if _, movable := e.MoveCost(); !movable {
			return ErrInPlay
		}
		m.rooms.config.Checkpoints.Save(held, e.Save())
		m.rooms.sendOn(e)
		return nil
	})
}

// sendOn closes a room without deleting its checkpoint, and has its people look for it again.
func (g *registry) sendOn(e *entry) {
	delete(g.byCode, e.Code)
	g.close(e, closedByMove)
}
