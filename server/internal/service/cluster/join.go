package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/shared/protocol"
)

const (
	// playTries is how often somebody who pressed Play waits for a new room that others then fill.
	playTries = 50
	// A room that is moving is looked for moveTries times, movePause apart. That is long enough for a drain.
	moveTries = 10
	movePause = 200 * time.Millisecond
)

// Join takes a visitor to its room on this node, or says on which it is. Somebody who was redirected here is not
// redirected back merely because two nodes rank each other differently.
func (n *Node) Join(ctx context.Context, v room.Visitor, redirected bool) error {
	if v.Hello.Code == "" {
		return n.play(ctx, v, redirected)
	}
	err := n.enter(ctx, v, redirected)
	for try := 1; errors.Is(err, ErrMoving) && try < moveTries; try++ {
		time.Sleep(movePause)
		err = n.enter(ctx, v, redirected)
	}
	return err
}

func (n *Node) enter(ctx context.Context, v room.Visitor, redirected bool) error {
	code := room.CleanCode(v.Hello.Code)
	if len(code) != protocol.CodeLength {
		return matchmaker.ErrNoSuchRoom
	}
	if n.held.on(code) != nil {
		err := n.Engine.Rooms.JoinOpen(ctx, v)
		if !errors.Is(err, matchmaker.ErrNoSuchRoom) {
			return err
		}
	}
	if err := n.locate(ctx, code, redirected); err != nil {
		return err
	}
	if err := n.adopt(ctx, code, matchmaker.OpenerOf(v)); err != nil {
		return err
	}
	err := n.Engine.Rooms.JoinOpen(ctx, v)
	if errors.Is(err, matchmaker.ErrNoSuchRoom) {
		return ErrMoving // it was here a moment ago, and may have been handed on
	}
	return err
}

// locate says where a room is, or why it cannot be had. It returns nil if this node is to fetch it.
func (n *Node) locate(ctx context.Context, code string, redirected bool) error {
	id, gone := n.Directory.Owner(ctx, code)
	if id != "" && id != n.Self.ID && !gone {
		if owner, found := n.Directory.Node(id); found && !owner.Quiet && !owner.Draining {
			return &ElsewhereError{owner}
		}
		return ErrMoving
	}
	able := n.able()
	successor, found := successorOf(code, able)
	mayRedirect := found && !redirected && !n.isSelf(successor)
	switch {
	case mayRedirect && !slices.ContainsFunc(able, n.isSelf):
		// This node is cut off, so another must look. ErrCannotLook makes it count as a guess, in case the code is wrong.
		return errors.Join(&ElsewhereError{successor}, ErrCannotLook)
	case id == n.Self.ID:
		return nil
	case id == "":
		if err := n.findDormant(ctx, code); err != nil {
			return err
		}
	}
	if mayRedirect {
		return &ElsewhereError{successor}
	}
	return nil
}

// findDormant returns nil if a room that is in nobody's name may be fetched from the database.
// That is a dormant lobby, unless the directory has just had an outage: then it may be an open room whose owner
// has yet to write it again.
func (n *Node) findDormant(ctx context.Context, code string) error {
	err := n.findSaved(ctx, code)
	switch {
	case err != nil:
		return err
	case n.Directory.Trouble() != nil:
		return ErrNoDirectory
	case !n.Directory.Steady():
		return ErrMoving
	}
	return nil
}

func (n *Node) play(ctx context.Context, v room.Visitor, redirected bool) error {
	kind := room.PlayFor(&v.Hello)
	if best := n.PlacePlay(kind); !redirected && !n.isSelf(best) {
		return &ElsewhereError{best}
	}
	err := n.Engine.Rooms.JoinOpen(ctx, v)
	for try := 0; errors.Is(err, matchmaker.ErrNoSuchRoom) && try < playTries; try++ {
		self, _ := n.Directory.Node(n.Self.ID)
		if kind == room.VariedPlay {
			self.Appeal = self.VariedAppeal
		}
		if next, better := relief(self, offering(kind, n.able())); better {
			return &ElsewhereError{next}
		}
		err = n.openHostless(ctx, kind, v.Address)
		if err == nil {
			err = n.Engine.Rooms.JoinOpen(ctx, v)
		}
	}
	if errors.Is(err, matchmaker.ErrNoSuchRoom) {
		err = admission.ErrFull
	}
	// The node's lease is a second old, so it may have filled since. If it is cut off, the others may be too, so only one is tried.
	cutOff := errors.Is(err, ErrNoDirectory) || errors.Is(err, ErrNoDatabase)
	if isFull(err) || cutOff && !redirected {
		if next, found := forPlay(slices.DeleteFunc(offering(kind, n.working()), n.isSelf)); found {
			return &ElsewhereError{next}
		}
	}
	return err
}

func isFull(err error) bool {
	return errors.Is(err, admission.ErrFull) || errors.Is(err, admission.ErrNoSpaceForRoom) || errors.Is(err, loop.ErrBusy)
}
