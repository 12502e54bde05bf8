package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/cluster/directory"
)

// sideBySide is how many rooms are written or adopted at once.
const sideBySide = 32

// A reconciler is the one goroutine of a node that writes through its claims: it keeps them, lets them go and hands them over.
type reconciler struct{ *Node }

func (n reconciler) run(ctx context.Context) {
	for {
		select {
		case s := <-n.surveyor.latest:
			n.rebalance(ctx, n.reconcile(ctx, s))
		case <-ctx.Done():
			return
		}
	}
}

// reconcile makes the directory agree with the loop, and the loop with what the database and the directory have refused.
// It returns the rooms that are open under a claim.
func (n reconciler) reconcile(ctx context.Context, s survey) map[*directory.Claim]matchmaker.Listing {
	for _, refused := range n.Checkpoints.Refused() {
		n.giveUp(ctx, refused)
	}
	// A claim may have been let go while the survey waited.
	maps.DeleteFunc(s.held, func(code string, claim *directory.Claim) bool { return n.held.on(code) != claim })

	// What fails here is tried again on the next beat.
	var writes errgroup.Group
	writes.SetLimit(sideBySide)
	open := make(map[*directory.Claim]matchmaker.Listing, len(s.rooms))
	for _, r := range s.rooms {
		if claim := s.held[r.Code]; claim != nil && claim.Lease == r.Lease {
			delete(s.held, r.Code)
			open[claim] = r
			writes.Go(func() error {
				err := claim.Keep(ctx, listingOf(r.Summary))
				if errors.Is(err, directory.ErrTaken) {
					n.giveUp(ctx, r.Lease)
				}
				return nil
			})
		}
	}
	if len(s.held) > 0 {
		var closed []lease.Lease
		for _, claim := range s.held {
			closed = append(closed, claim.Lease)
		}
		settling, cancel := context.WithTimeout(ctx, n.Directory.Beat())
		defer cancel()
		settled := n.settle(settling, closed...) == nil
		for _, claim := range s.held {
			writes.Go(func() error { return n.letGo(ctx, claim, settled) })
		}
	}
	_ = writes.Wait()
	return open
}

// letGo frees the code of a room that has closed. Until what it left is settled, it is only taken off the list.
func (n reconciler) letGo(ctx context.Context, claim *directory.Claim, settled bool) error {
	if !settled {
		return claim.Keep(ctx, directory.Listing{})
	}
	if err := claim.Release(ctx); err != nil {
		return err
	}
	n.held.forget(claim)
	return nil
}

// settle writes what closed rooms have left. It must come before their codes are released: the next
// owner would find an old checkpoint, and the database would refuse the results that were still queued.
func (n *Node) settle(ctx context.Context, closed ...lease.Lease) error {
	return errors.Join(n.Checkpoints.Flush(ctx), n.Replays.Flush(ctx), n.Store.Results.Settle(ctx, closed...))
}

// giveUp closes a room that another node has taken over, and sends its people to look for it.
func (n reconciler) giveUp(ctx context.Context, lost lease.Lease) {
	err := n.Engine.Rooms.Evict(ctx, lost)
	if err == nil {
		n.lost.Add(1)
		n.Log.Warn("another node has taken over a room, and its players are sent on", "room", lost.Code)
	}
}

// adoptOrphans takes the rooms that were offered to this node, and its share of those whose owners have left or died,
// without waiting for their players to ask.
func (n *Node) adoptOrphans(ctx context.Context) {
	nodes := n.able()
	share := slices.DeleteFunc(n.Directory.Orphans(), func(code string) bool {
		successor, _ := successorOf(code, nodes)
		return !n.isSelf(successor)
	})
	share = append(share, n.Directory.Offered()...)
	// The database is asked first: a claim that it then failed would be released, and nobody would adopt that room again.
	if len(share) == 0 || n.Store.Ping(ctx) != nil {
		return
	}
	var adoptions errgroup.Group
	adoptions.SetLimit(sideBySide)
	for _, code := range share {
		adoptions.Go(func() error { return n.adopt(ctx, code, matchmaker.Opener{}) })
	}
	_ = adoptions.Wait() // what is left is there on the next beat
}
