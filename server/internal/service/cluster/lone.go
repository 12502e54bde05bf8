package cluster

import (
	"context"
	"time"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/cluster/directory"
)

// Lone is the Rooms of a server that is in no cluster: every room is its matchmaker's.
type Lone struct {
	rooms *matchmaker.Matchmaker
	list  publicList
}

// NewLone takes the clock by which the public list ages.
func NewLone(rooms *matchmaker.Matchmaker, now func() time.Time) *Lone {
	return &Lone{rooms: rooms, list: publicList{rooms: rooms, now: now}}
}

// Join never sends a visitor elsewhere.
func (l *Lone) Join(ctx context.Context, v room.Visitor, _ bool) error { return l.rooms.Join(ctx, v) }

// Find asks the matchmaker.
func (l *Lone) Find(ctx context.Context, code string) error { return l.rooms.Find(ctx, code) }

// Create opens a lobby, and returns its code.
func (l *Lone) Create(ctx context.Context, settings options.Settings, by matchmaker.Opener) (string, error) {
	return l.rooms.Create(ctx, settings, by)
}

// CreateHeat opens the room of a tournament's heat, and returns its code.
func (l *Lone) CreateHeat(ctx context.Context, settings options.Settings, plan room.HeatPlan) (string, error) {
	return l.rooms.CreateHeat(ctx, lease.Lease{}, settings, plan)
}

// Listed returns the public rooms, oldest first.
func (l *Lone) Listed() ([]room.Summary, error) {
	return l.list.get(func(own []matchmaker.Listing) []room.Summary {
		public := []room.Summary{}
		for _, r := range own {
			if r.Public {
				public = append(public, r.Summary)
			}
		}
		return public
	})
}

// Public returns nil for a room that is unlisted, and also while the loop does not answer.
func (l *Lone) Public(code string) *room.Summary {
	listed, _ := l.Listed()
	for _, r := range listed {
		if r.Code == code {
			return &r
		}
	}
	return nil
}

// Owner finds no node, as there are none.
func (*Lone) Owner(context.Context, string) (directory.Node, bool) { return directory.Node{}, false }

// PlaceLobby finds no node either.
func (*Lone) PlaceLobby() (directory.Node, bool) { return directory.Node{}, false }

// Unreachable has no node to mark.
func (*Lone) Unreachable(string) {}

// Status is zero.
func (*Lone) Status() Status { return Status{} }

// Stats counts the server as one node, which is never out of touch with itself.
func (*Lone) Stats() Stats { return Stats{Nodes: 1, InTouch: true} }
