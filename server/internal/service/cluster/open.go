package cluster

// A room comes to a node in three moves: claim its code in the directory, record that claim's revision in the
// database, and give it to the loop. If a later move fails, the claim is let go.

import (
	"context"
	"errors"
	"strconv"
	"time"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/store"
)

// codeTries is how many codes may be found taken. With 24 million of them, it is never reached.
const codeTries = 10

// Create opens a lobby on this node, and returns its code.
func (n *Node) Create(ctx context.Context, settings options.Settings, by matchmaker.Opener) (code string, err error) {
	return n.openNew(ctx, func(ctx context.Context, claim lease.Lease) error {
		_, err := n.Engine.Rooms.CreateAs(ctx, claim, settings, by)
		return err
	})
}

// CreateHeat opens the room of a tournament's heat on this node, and returns its code.
func (n *Node) CreateHeat(ctx context.Context, settings options.Settings, plan room.HeatPlan) (code string, err error) {
	return n.openNew(ctx, func(ctx context.Context, claim lease.Lease) error {
		_, err := n.Engine.Rooms.CreateHeat(ctx, claim, settings, plan)
		return err
	})
}

// openHostless opens one room for all who pressed Play in the same moment, with clients of one kind.
func (n *Node) openHostless(ctx context.Context, kind room.PlayKind, address string) error {
	return n.once(ctx, "play "+strconv.Itoa(int(kind)), func(ctx context.Context) error {
		_, err := n.openNew(ctx, func(ctx context.Context, claim lease.Lease) error {
			return n.Engine.Rooms.OpenHostless(ctx, claim, kind, address)
		})
		return err
	})
}

// once runs do for all who ask with the same key meanwhile. It goes on if the first of them leaves.
func (n *Node) once(ctx context.Context, key string, do func(context.Context) error) error {
	done := n.opening.DoChan(key, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), openTimeout)
		defer cancel()
		return nil, do(ctx)
	})
	select {
	case result := <-done:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// openNew claims an unused code, and has open make the room under that lease, all within openTimeout.
func (n *Node) openNew(ctx context.Context, open func(context.Context, lease.Lease) error) (code string, err error) {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	for range codeTries {
		claim, err := n.Directory.ClaimNew(ctx, room.NewCode(room.SecureRandom()))
		if errors.Is(err, directory.ErrTaken) {
			continue
		} else if err != nil {
			return "", ErrNoDirectory
		}
		err = n.Store.Rooms.NewRoom(ctx, claim.Lease)
		switch {
		case errors.Is(err, store.ErrCodeTaken): // by a dormant lobby
			n.release(ctx, claim)
			continue
		case err != nil:
			n.release(ctx, claim)
			return "", ErrNoDatabase
		}
		return claim.Code, n.hold(ctx, claim, func(held lease.Lease) error { return open(ctx, held) })
	}
	return "", errors.New("every room code that was tried is taken")
}

// adopt takes a room over from its checkpoint, and wakes it if it is a dormant lobby.
func (n *Node) adopt(ctx context.Context, code string, by matchmaker.Opener) error {
	return n.once(ctx, code, func(ctx context.Context) error {
		if n.awaitsOthers(code) {
			return ErrMoving
		}
		if held := n.held.on(code); held != nil {
			_, err := n.Engine.Rooms.Details(ctx, code)
			if !errors.Is(err, matchmaker.ErrNoSuchRoom) {
				return err // nil if it has just been adopted for somebody else
			}
			if err := n.settle(ctx, held.Lease); err != nil {
				return ErrNoDatabase
			}
		}
		claim, err := n.Directory.Claim(ctx, code)
		if errors.Is(err, directory.ErrTaken) {
			return ErrMoving
		} else if err != nil {
			return ErrNoDirectory
		}
		return n.restore(ctx, claim, by)
	})
}

func (n *Node) restore(ctx context.Context, claim *directory.Claim, by matchmaker.Opener) error {
	stored, err := n.Store.Rooms.TakeRoom(ctx, claim.Lease)
	if err != nil {
		n.release(ctx, claim)
	}
	switch {
	case errors.Is(err, store.ErrNoRoom):
		return matchmaker.ErrNoSuchRoom
	case errors.Is(err, store.ErrMoved):
		return ErrMoving
	case err != nil:
		return ErrNoDatabase
	}
	hangs := claim.Hangs()
	return n.hold(ctx, claim, func(claim lease.Lease) error {
		saved, err := checkpoint.Read(stored)
		if hangs >= MaxHangs {
			err = errHangs
		}
		unfit := err != nil
		if !unfit {
			err = n.Engine.Rooms.Adopt(ctx, claim, saved, by)
			unfit = errors.Is(err, matchmaker.ErrRestorePanicked) || errors.Is(err, loop.ErrPanicked)
		}
		switch {
		case err == nil:
			n.adopted.Add(1)
			n.Log.Info("took over a room", "room", claim.Code, "savedAgo", time.Duration(stored.AgeMs)*time.Millisecond)
		case errors.Is(err, checkpoint.ErrNewer):
			return ErrUpgrading
		case unfit && ctx.Err() == nil: // the checkpoint is at fault, and would be for every node
			n.Checkpoints.SetAside(ctx, map[string]error{claim.Code: err})
			return matchmaker.ErrNoSuchRoom
		}
		return err
	})
}

// hold gives a room to the loop, and only then to reconcile, which would otherwise take it for one that has closed.
func (n *Node) hold(ctx context.Context, claim *directory.Claim, open func(lease.Lease) error) error {
	if err := open(claim.Lease); err != nil {
		n.release(ctx, claim)
		return err
	}
	n.held.add(claim)
	return nil
}

// release does not mind failing: a claim that nobody writes again runs out.
func (n *Node) release(ctx context.Context, claim *directory.Claim) {
	_ = claim.Release(context.WithoutCancel(ctx))
}
