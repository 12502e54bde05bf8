package cluster

import (
	"context"
	"errors"
	"maps"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/cluster/directory"
)

// sideBySide is how many rooms are written or adopted at once.
const sideBySide = 32

// reconcile makes the directory agree with the loop, and the loop with what the database and the directory have refused.
func (n *Node) reconcile(ctx context.Context) {
	// The claims are copied first, so that each one's room was in the loop before the list was made.
	n.mu.Lock()
	held := maps.Clone(n.held)
	n.mu.Unlock()
	for _, refused := range n.Checkpoints.Refused() {
		n.giveUp(ctx, refused)
	}
	rooms, err := n.Engine.Rooms.List(ctx)
	if err != nil {
		return
	}
	// What fails here is tried again on the next beat.
	var writes errgroup.Group
	writes.SetLimit(sideBySide)
	for _, r := range rooms {
		if claim := held[r.Code]; claim != nil && claim.Lease == r.Lease {
			delete(held, r.Code)
			writes.Go(func() error {
				err := claim.Keep(ctx, listingOf(r.Summary))
				if errors.Is(err, directory.ErrTaken) {
					n.giveUp(ctx, r.Lease)
				}
				return nil
			})
		}
	}
	if len(held) > 0 {
		settling, cancel := context.WithTimeout(ctx, n.Directory.Beat())
		defer cancel()
		settled := n.settle(settling) == nil
		for _, closed := range held {
			writes.Go(func() error { return n.letGo(ctx, closed, settled) })
		}
	}
	_ = writes.Wait()
}

// letGo frees the code of a room that has closed. Until what it left is settled, it is only taken off the list.
func (n *Node) letGo(ctx context.Context, claim *directory.Claim, settled bool) error {
	if !settled {
		return claim.Keep(ctx, directory.Listing{})
	}
	if err := claim.Release(ctx); err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.held[claim.Code] == claim {
		delete(n.held, claim.Code)
	}
	return nil
}

// settle writes what closed rooms have left. It must come before their codes are released: the next
// owner would find an old checkpoint, and the database would refuse the results that were still queued.
func (n *Node) settle(ctx context.Context) error {
	return errors.Join(n.Checkpoints.Flush(ctx), n.Store.Results.Settle(ctx))
}

// giveUp closes a room that another node has taken over, and sends its people to look for it.
func (n *Node) giveUp(ctx context.Context, lost lease.Lease) {
	err := n.Engine.Rooms.Evict(ctx, lost)
	if err == nil {
		n.lost.Add(1)
		n.Log.Warn("another node has taken over a room, and its players are sent on", "room", lost.Code)
	}
}

// adoptOrphans takes this node's share of the rooms whose owners have left or died, without waiting for their players to ask.
func (n *Node) adoptOrphans(ctx context.Context) {
	orphans := n.Directory.Orphans()
	// The database is asked first: a claim that it then failed would be released, and nobody would adopt that room again.
	if len(orphans) == 0 || n.Store.Ping(ctx) != nil {
		return
	}
	nodes := n.able()
	var adoptions errgroup.Group
	adoptions.SetLimit(sideBySide)
	for _, code := range orphans {
		if successor, _ := successorOf(code, nodes); n.isSelf(successor) {
			adoptions.Go(func() error { return n.adopt(ctx, code, matchmaker.Opener{}) })
		}
	}
	_ = adoptions.Wait() // what is left is there on the next beat
}
