package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"glimwick/server/internal/directory"
	"glimwick/server/internal/loop"
	"glimwick/server/internal/room"
	"glimwick/shared/protocol"
)

// MaxListed is the most rooms in the public list of a cluster.
const MaxListed = 200

// playTries is how often somebody who pressed Play waits for a new room that others then fill.
const playTries = 50

func unavailable(text string) *protocol.Goodbye {
	return &protocol.Goodbye{Reason: protocol.ReasonUnavailable, Text: text}
}

var (
	errMoving      = unavailable("This room is moving to another server. Try again in a few seconds.")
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
	code := room.CleanCode(v.Hello.Code)
	if n.holds(code) {
		if err := n.Loop.Join(ctx, v); !errors.Is(err, loop.ErrNoSuchRoom) {
			return err
		}
	}
	if err := n.fetch(ctx, code, sent); err != nil {
		return err
	}
	return n.Loop.Join(ctx, v)
}

// fetch brings a room here, or says where it is, or why not.
func (n *Node) fetch(ctx context.Context, code string, sent bool) error {
	if len(code) != protocol.CodeLength {
		return loop.ErrNoSuchRoom
	}
	switch id, gone := n.Directory.Owner(ctx, code); {
	case id == n.Self.ID:
		return n.adopt(ctx, code)
	case id != "" && !gone:
		if owner, found := n.Directory.Node(id); found && !owner.Quiet && !owner.Draining {
			return elsewhere(owner)
		}
		return errMoving
	case id == "":
		// A sleeping lobby is only in the database. But so, after an outage, is a room whose owner has yet to write it again.
		switch saved, err := n.Store.HasRoom(ctx, code); {
		case err != nil:
			return ErrCannotLook
		case !saved:
			return loop.ErrNoSuchRoom
		case n.Directory.Trouble() != nil:
			return errNoDirectory
		case !n.Directory.Steady():
			return errMoving
		}
	}
	if heir, found := heirOf(code, n.working()); found && !sent && heir.ID != n.Self.ID {
		return elsewhere(heir)
	}
	return n.adopt(ctx, code)
}

func (n *Node) play(ctx context.Context, v room.Visitor, sent bool) error {
	if best := n.PlacePlay(); !sent && best.ID != n.Self.ID {
		return elsewhere(best)
	}
	err := n.Loop.Join(ctx, v)
	for try := 0; errors.Is(err, loop.ErrNoSuchRoom) && try < playTries; try++ {
		if err = n.openHostless(ctx, v.Address); err == nil {
			err = n.Loop.Join(ctx, v)
		}
	}
	if errors.Is(err, loop.ErrNoSuchRoom) {
		err = loop.ErrFull
	}
	// A lease is a second old, and this node may have filled since.
	if refusal, is := errors.AsType[*protocol.Goodbye](err); is && refusal.Reason == protocol.ReasonServerFull {
		if next, found := forPlay(slices.DeleteFunc(n.working(), func(node directory.Node) bool { return node.ID == n.Self.ID })); found {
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
