package cluster

// A node that has clearly more than another hands it rooms: one a beat, and only those in which no round would be interrupted.

import (
	"context"
	"errors"
	"slices"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/service/cluster/directory"
)

const (
	// A node has clearly more rooms than another at roomMargin more, or at a fifth of its own if that is greater.
	// It has clearly less headroom at more than gradeMargin grades less.
	roomMargin  = 3
	gradeMargin = 4
	// restBeats is how long a room that was handed over stays, so that none goes to and fro.
	restBeats = 600

	// When a whole cluster starts, the rooms from before wait gatherBeats for the nodes that were started
	// together to see each other. A node that is full leaves them until stragglerBeats, for those that are late.
	gatherBeats    = 3
	stragglerBeats = 30
)

// recipient returns the node to which self should hand a room. It must be of the same release, to read the room as it is saved.
func recipient(self directory.Member, members []directory.Member) (best directory.Member, found bool) {
	for _, m := range members {
		able := !m.Quiet && !m.Draining && !m.NoDatabase && m.Headroom > 0 && m.Version == self.Version
		fewerRooms := grade(m.Node) >= grade(self.Node) && self.Held-m.Held >= max(roomMargin, self.Held/5)
		moreHeadroom := grade(m.Node) > grade(self.Node)+gradeMargin && self.Held > 1
		m.Rooms = m.Held
		if able && (fewerRooms || moreHeadroom) && (!found || roomier(m.Node, best.Node) > 0) {
			best, found = m, true
		}
	}
	return best, found
}

// rebalance hands over the room that it costs least to move, if another node should have one.
func (n reconciler) rebalance(ctx context.Context, open map[*directory.Claim]matchmaker.Listing) {
	members := n.Directory.Members()
	self := slices.IndexFunc(members, func(m directory.Member) bool { return n.isSelf(m.Node) })
	if self < 0 || n.noDatabase.Load() || !n.Directory.Steady() {
		return
	}
	to, found := recipient(members[self], members)
	if !found {
		return
	}
	var cheapest *directory.Claim
	for claim, r := range open {
		resting := claim.HandedWithin(restBeats * n.Directory.Beat())
		if r.Movable && !resting && (cheapest == nil || r.MoveCost < open[cheapest].MoveCost) {
			cheapest = claim
		}
	}
	if cheapest == nil {
		return
	}
	// The room's players come back at once. Those who come here share this call, and its answer makes them look again.
	_ = n.once(ctx, cheapest.Code, func(ctx context.Context) error {
		err := n.handOver(ctx, cheapest, listingOf(open[cheapest].Summary), to.ID)
		if err == nil {
			n.Log.Info("handed a room to a node that has fewer", "room", cheapest.Code, "node", to.ID)
		} else if !errors.Is(err, matchmaker.ErrInPlay) && !errors.Is(err, matchmaker.ErrNoSuchRoom) {
			n.Log.Warn("could not hand a room over; it opens wherever its players ask for it", "room", cheapest.Code, "error", err)
		}
		return ErrMoving
	})
}

func (n reconciler) handOver(ctx context.Context, claim *directory.Claim, listing directory.Listing, to string) error {
	if err := n.Engine.Rooms.Vacate(ctx, claim.Lease); err != nil {
		return err
	}
	if err := n.settle(ctx, claim.Lease); err != nil {
		return err
	}
	if err := claim.Offer(ctx, to, listing); err != nil {
		return err
	}
	n.held.forget(claim)
	return nil
}

// awaitsOthers reports whether a room from before this node's start should be left a while for other nodes.
func (n *Node) awaitsOthers(code string) bool {
	beats, leftOver := n.Directory.LeftOver(code)
	return leftOver && (beats < gatherBeats || beats < stragglerBeats && n.Headroom() == 0)
}
