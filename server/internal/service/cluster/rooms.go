package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/service/cluster/directory"
)

// Rooms finds and opens rooms, wherever they are. Lone and Node implement it, and no caller needs to know which it has.
// To act on an open room, send the request to its Owner, whose matchmaker has it.
type Rooms interface {
	// Join takes a visitor to its room, or returns an *ElsewhereError. redirected says that another node has sent them here.
	Join(ctx context.Context, v room.Visitor, redirected bool) error
	// Find returns matchmaker.ErrNoSuchRoom unless a room has the code, open or dormant. It wakes none.
	Find(ctx context.Context, code string) error
	// Create opens a lobby on this server, and returns its code.
	Create(ctx context.Context, settings options.Settings, by matchmaker.Opener) (code string, err error)
	// CreateHeat opens the room of a tournament's heat on this server, and returns its code.
	CreateHeat(ctx context.Context, settings options.Settings, plan room.HeatPlan) (code string, err error)
	// Listed returns the public list, which the caller must not change, or a *SilentLoopError.
	Listed() ([]room.Summary, error)
	// Public returns a public room, or nil.
	Public(code string) *room.Summary

	// Owner returns the node that has a room open, and PlaceLobby the best for a new one. Either may be this one.
	// When none is found, the request is this server's.
	Owner(ctx context.Context, code string) (node directory.Node, found bool)
	PlaceLobby() (node directory.Node, found bool)
	Status() Status
	// Unreachable says that a call to a node has failed, so that nobody is sent there until it is heard from again.
	Unreachable(id string)
}

// Status is the cluster as one server sees it. That of a lone server is zero: it has no id, and knows of no nodes.
type Status struct {
	// Self is this node's id.
	Self string
	// Nodes are those whose leases hold, this one included, by id.
	Nodes []directory.Node
	// Trouble is why this node is out of touch with the directory, or nil.
	Trouble error
}

// Node returns the node with an id.
func (s Status) Node(id string) (node directory.Node, found bool) {
	i := slices.IndexFunc(s.Nodes, func(node directory.Node) bool { return node.ID == id })
	if i < 0 {
		return directory.Node{}, false
	}
	return s.Nodes[i], true
}

// Why a node cannot have a room just now.
var (
	ErrMoving      = errors.New("room is moving to another node")
	ErrUpgrading   = errors.New("room was saved by a newer release")
	ErrNoDirectory = errors.New("directory is unreachable")
	ErrNoDatabase  = errors.New("database is unreachable")
	// ErrCannotLook answers a code that is no open room's, while the dormant lobbies cannot be looked through.
	ErrCannotLook = errors.New("no open room has the code, and the database is unreachable")
)

// ElsewhereError sends a visitor to another node.
type ElsewhereError struct{ Node directory.Node }

func (e *ElsewhereError) Error() string { return "room is on node " + e.Node.ID }

// SilentLoopError is a loop that did not list its rooms.
type SilentLoopError struct{ Cause error }

func (e *SilentLoopError) Error() string { return "loop does not answer: " + e.Cause.Error() }

const (
	// listAge is how long one copy of the public list is served. However many ask, the loop is asked once in that time.
	listAge = time.Second
	// listTimeout is how long the loop has to answer, before the server counts as not ready.
	listTimeout = 5 * time.Second
)

// publicList is the latest copy of the public list. Whoever holds mu renews it for all who wait.
type publicList struct {
	rooms *matchmaker.Matchmaker
	now   func() time.Time

	mu      sync.Mutex
	expires time.Time
	listed  []room.Summary // replaced, never changed
	err     error
}

// get asks the loop for its rooms if the copy is old, and has build make the list.
func (l *publicList) get(build func(own []matchmaker.Listing) []room.Summary) ([]room.Summary, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.now().Before(l.expires) {
		return l.listed, l.err
	}
	// Not a request's context: one asker who leaves must not spoil the copy for the rest.
	ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
	defer cancel()
	own, err := l.rooms.List(ctx)
	l.listed, l.err, l.expires = build(own), nil, l.now().Add(listAge)
	if err != nil {
		l.err = &SilentLoopError{err}
	}
	return l.listed, l.err
}
