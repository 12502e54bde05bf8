package cluster

import (
	"context"
	"encoding/json"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/shared/protocol"
)

// This file answers questions about rooms, and opens or moves none.

// MaxListed is the most rooms in the public list of a cluster.
const MaxListed = 200

// Find looks in the directory for an open room, and in the database for one that is dormant or has lost its node.
func (n *Node) Find(ctx context.Context, code string) error {
	if len(code) != protocol.CodeLength {
		return matchmaker.ErrNoSuchRoom
	}
	if id, gone := n.Directory.Owner(ctx, code); id != "" && !gone {
		return nil
	}
	return n.findSaved(ctx, code)
}

func (n *Node) findSaved(ctx context.Context, code string) error {
	saved, err := n.Store.Rooms.HasRoom(ctx, code)
	switch {
	case err != nil:
		return ErrCannotLook
	case !saved:
		return matchmaker.ErrNoSuchRoom
	}
	return nil
}

// Owner returns the node that has a room open, if that is known.
func (n *Node) Owner(ctx context.Context, code string) (directory.Node, bool) {
	if len(code) != protocol.CodeLength {
		return directory.Node{}, false
	}
	id, _ := n.Directory.Owner(ctx, code)
	return n.Directory.Node(id)
}

// Listed returns the public list of the whole cluster.
func (n *Node) Listed() ([]room.Summary, error) {
	return n.list.get(func([]matchmaker.Listing) []room.Summary { return ListedIn(n.Directory) })
}

// ListedIn makes the public list from a directory: rooms with a free seat first, and of those the fullest.
func ListedIn(d *directory.Directory) []room.Summary {
	rooms := []room.Summary{}
	for _, details := range d.Listed(MaxListed) {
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
