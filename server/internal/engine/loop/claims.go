package loop

// This file is for a node of a cluster, whose loop opens no room by itself: codes are not its to give.

import (
	"context"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/shared/protocol"
)

// OpenHostless opens a room for those whom Join has just told that there is none. It begins with the first of them.
func (l *Loop) OpenHostless(ctx context.Context, claim lease.Lease, address string) error {
	return l.do(ctx, func() error {
		l.rooms.add(&entry{Room: room.NewHostless(l.rooms.site(claim)), opener: address})
		return nil
	})
}

// Adopt is Restore for a loop that is running. A dormant lobby is woken if the door would let its opener
// open one, and sleeps again unless somebody comes.
func (l *Loop) Adopt(ctx context.Context, claim lease.Lease, saved *room.Saved, by Opener) error {
	return l.do(ctx, func() error {
		if saved.Open != nil {
			return l.rooms.restore(claim, saved)
		}
		return l.letIn(l.opening(by.Address, by.Operator), func() error {
			e := &entry{Room: room.Reopen(l.rooms.site(claim), saved.Dormant), opener: by.Address}
			l.rooms.add(e)
			e.untilReap = reapEvery
			return nil
		})
	})
}

// Evict closes a room that is another node's now, and leaves its checkpoint alone.
func (l *Loop) Evict(ctx context.Context, claim lease.Lease, why *protocol.Goodbye) error {
	return l.inRoom(ctx, claim.Code, func(e *entry) error {
		if e.Revision != claim.Revision {
			return ErrNoSuchRoom
		}
		delete(l.rooms.byCode, e.Code)
		l.rooms.close(e, why)
		return nil
	})
}
