package cluster

// This file is what a node tells the others about itself, once a beat.

import (
	"context"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
)

// A heartbeat renews a node's lease. It belongs to one goroutine.
type heartbeat struct {
	node  *Node
	lease directory.Node
	// ticks is the loop's count at the last renewal.
	ticks int64
	// inTouch is whether the lease was coming back then, so that only a change is logged.
	inTouch bool
}

// renew renews the node's lease, but only if the loop has ticked since the last time. A node whose loop is stuck thus
// loses its lease, and other nodes take over its rooms.
func (h *heartbeat) renew(ctx context.Context) {
	n := h.node
	h.describe(ctx)
	ticks := n.Engine.Stats().Ticks
	if ticks == h.ticks {
		return // and says nothing of the directory, which is not why the lease fails to come back
	}
	h.ticks = ticks
	_ = n.Directory.Renew(ctx, h.lease) // what counts is whether it comes back, which Trouble says
	n.forgetPlaced()

	err := n.Directory.Trouble()
	switch {
	case err != nil && h.inTouch:
		n.Log.Error("the directory is away: rounds go on, but no room can open or move", "error", err)
	case err == nil && !h.inTouch:
		n.Log.Info("in touch with the directory", "node", n.Self.ID, "nodes", len(n.Directory.Nodes()))
	}
	h.inTouch = err == nil
}

// describe brings the figures in the lease up to date. If the loop is too busy to answer, the previous figures stay, so
// that a long request queue does not cost the node its lease.
func (h *heartbeat) describe(ctx context.Context) {
	n := h.node
	rooms, answered := n.surveyor.take(ctx, n.Directory.Beat()/2)
	if answered {
		best := map[room.PlayKind]int{}
		for _, r := range rooms {
			best[r.Play] = max(best[r.Play], r.Appeal)
		}
		h.lease.Rooms, h.lease.Appeal, h.lease.VariedAppeal = len(rooms), best[room.ReleasedPlay], best[room.VariedPlay]
	}
	h.lease.Headroom, h.lease.NoDatabase, h.lease.Health = n.Headroom(), n.noDatabase.Load(), n.Health()
}

// pingDatabase finds out whether the database answers, for the lease to say.
func (n *Node) pingDatabase(ctx context.Context) {
	asking, cancel := context.WithTimeout(ctx, 3*n.Directory.Beat())
	defer cancel()
	err := n.Store.Ping(asking)
	was := n.noDatabase.Swap(err != nil)
	switch {
	case ctx.Err() != nil:
	case err != nil && !was:
		n.Log.Error("the database is away: rounds go on, but no room can open on this node or move to it", "error", err)
	case err == nil && was:
		n.Log.Info("in touch with the database again")
	}
}
