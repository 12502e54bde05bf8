package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/shared/protocol"
)

// MaxListed is the most rooms in the public list of a cluster.
const MaxListed = 200

const (
	// playTries is how often somebody who pressed Play waits for a new room that others then fill.
	playTries = 50
	// A room that is moving is looked for moveTries times, movePause apart. That is long enough for a drain.
	moveTries = 10
	movePause = 200 * time.Millisecond
)

func unavailable(text string) *protocol.Goodbye {
	return &protocol.Goodbye{Reason: protocol.ReasonUnavailable, Text: text}
}

var (
	errMoving      = unavailable("This room is moving to another server. Try again in a few seconds.")
	errUpgrading   = unavailable("This room needs a newer server, and the servers are being upgraded. Try again in a minute.")
	errNoDirectory = unavailable("The servers cannot reach their directory, so no room can open just now. Games that are on carry on.")
	errNoDatabase  = unavailable("The servers cannot reach their database, so no room can open just now. Games that are on carry on.")
	// ErrCannotLook answers a code that is no open room's, while the sleeping lobbies cannot be looked through.
	ErrCannotLook = unavailable("No open room has that code, and the servers cannot reach their database to look further.")
)

func elsewhere(node directory.Node) *protocol.Goodbye {
	return &protocol.Goodbye{Reason: protocol.ReasonElsewhere, Text: "Another server has this room.", Node: node.ID}
}

// Join is loop.Join for the whole cluster: it may answer ReasonElsewhere. sent says that another
// node has pointed here, so that this one does not point back over a mere difference of opinion.
func (n *Node) Join(ctx context.Context, v room.Visitor, sent bool) error {
	if v.Hello.Code == "" {
		return n.play(ctx, v, sent)
	}
	err := n.enter(ctx, v, sent)
	for try := 1; errors.Is(err, errMoving) && try < moveTries; try++ {
		time.Sleep(movePause)
		err = n.enter(ctx, v, sent)
	}
	return err
}

func (n *Node) enter(ctx context.Context, v room.Visitor, sent bool) error {
	code := room.CleanCode(v.Hello.Code)
	if len(code) != protocol.CodeLength {
		return loop.ErrNoSuchRoom
	}
	if n.holds(code) {
		if err := n.Loop.Join(ctx, v); !errors.Is(err, loop.ErrNoSuchRoom) {
			return err
		}
	}
	if err := n.locate(ctx, code, sent); err != nil {
		return err
	}
	if err := n.adopt(ctx, code, loop.Opener{Address: v.Address, Operator: v.Operator}); err != nil {
		return err
	}
	return n.Loop.Join(ctx, v)
}

// locate says where a room is, or why it cannot be had. It returns nil if this node is to fetch it.
func (n *Node) locate(ctx context.Context, code string, sent bool) error {
	id, gone := n.Directory.Owner(ctx, code)
	if id != "" && id != n.Self.ID && !gone {
		if owner, found := n.Directory.Node(id); found && !owner.Quiet && !owner.Draining {
			return elsewhere(owner)
		}
		return errMoving
	}
	able := n.able()
	heir, found := heirOf(code, able)
	mayPoint := found && !sent && !n.isSelf(heir)
	switch {
	case mayPoint && !slices.ContainsFunc(able, n.isSelf):
		// This node is cut off, so another must look. The code may yet be a wrong one, and counts as that here.
		return errors.Join(elsewhere(heir), ErrCannotLook)
	case id == n.Self.ID:
		return nil
	case id == "":
		if err := n.findAsleep(ctx, code); err != nil {
			return err
		}
	}
	if mayPoint {
		return elsewhere(heir)
	}
	return nil
}

// findAsleep returns nil if a room that is in nobody's name may be fetched. A sleeping lobby is only in
// the database. But so, after an outage, is a room whose owner has yet to write it again.
func (n *Node) findAsleep(ctx context.Context, code string) error {
	switch saved, err := n.Store.Rooms.HasRoom(ctx, code); {
	case err != nil:
		return ErrCannotLook
	case !saved:
		return loop.ErrNoSuchRoom
	case n.Directory.Trouble() != nil:
		return errNoDirectory
	case !n.Directory.Steady():
		return errMoving
	}
	return nil
}

func (n *Node) play(ctx context.Context, v room.Visitor, sent bool) error {
	if best := n.PlacePlay(); !sent && !n.isSelf(best) {
		return elsewhere(best)
	}
	err := n.Loop.Join(ctx, v)
	for try := 0; errors.Is(err, loop.ErrNoSuchRoom) && try < playTries; try++ {
		self, _ := n.Directory.Node(n.Self.ID)
		if next, better := relief(self, n.able()); better {
			return elsewhere(next)
		}
		if err = n.openHostless(ctx, v.Address); err == nil {
			err = n.Loop.Join(ctx, v)
		}
	}
	if errors.Is(err, loop.ErrNoSuchRoom) {
		err = loop.ErrFull
	}
	// A lease is a second old, and this node may have filled since. If it has been cut off, so may all be: one other is tried.
	if refusal, is := errors.AsType[*protocol.Goodbye](err); is &&
		(refusal.Reason == protocol.ReasonServerFull || refusal.Reason == protocol.ReasonUnavailable && !sent) {
		if next, found := forPlay(slices.DeleteFunc(n.working(), n.isSelf)); found {
			return elsewhere(next)
		}
	}
	return err
}

// OwnerOf returns the node that has a room open, if that is known.
func (n *Node) OwnerOf(ctx context.Context, code string) (directory.Node, bool) {
	if len(code) != protocol.CodeLength {
		return directory.Node{}, false
	}
	id, _ := n.Directory.Owner(ctx, code)
	return n.Directory.Node(id)
}

// Listed returns the public list: rooms with a free seat first, and of those the fullest.
func (n *Node) Listed() []room.Summary {
	rooms := []room.Summary{}
	for _, details := range n.Directory.Listed(MaxListed) {
		if summary := summaryOf(details); summary != nil {
			rooms = append(rooms, *summary)
		}
	}
	return rooms
}

// Public returns a public room, in the list or past its end, or nil.
func (n *Node) Public(code string) *room.Summary { return summaryOf(n.Directory.Details(code)) }

func summaryOf(details json.RawMessage) *room.Summary {
	var summary room.Summary
	if json.Unmarshal(details, &summary) != nil {
		return nil
	}
	return &summary
}

func listingOf(s room.Summary) directory.Listing {
	if !s.Public {
		return directory.Listing{}
	}
	details, _ := json.Marshal(s) // plain fields
	if s.People >= s.Seats || s.Locked {
		return directory.Listing{Details: details}
	}
	return directory.Listing{Rank: 1 + s.People, Details: details}
}
