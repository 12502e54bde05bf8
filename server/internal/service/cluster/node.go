// Package cluster finds, opens and moves rooms. Rooms is its interface: a Lone server has every room itself,
// and a Node is one among many.
//
// The directory says who has a room, and the database has the last word: it keeps the revision of
// the latest claim, and refuses what is written under any other. A room moves as it does over a
// restart, through its checkpoint. All of this happens off the loop, which knows only codes and revisions.
package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
)

const (
	// openTimeout bounds opening a room, or taking one over. A stop may have to wait for that.
	openTimeout = 4 * time.Second
	// joinTimeout is long enough for NATS servers that start with this node to elect their leaders.
	joinTimeout = 30 * time.Second
	// leaveTimeout bounds each of the two writes of a node that is leaving.
	leaveTimeout = 500 * time.Millisecond
)

// Config is the parts of the server that a node works with.
type Config struct {
	Directory   *directory.Directory
	Store       *store.Store
	Checkpoints *checkpoint.Writer
	Replays     *replay.Store
	Engine      *engine.Engine
	Log         *slog.Logger
	// Self is the part of the lease that never changes.
	Self directory.Node
	// Headroom and Health are asked for on every beat.
	Headroom func() float64
	Health   func() json.RawMessage
	// Now is the clock by which the public list ages.
	Now func() time.Time
}

// Node is the Rooms of a server in a cluster. It is safe from any goroutine.
type Node struct {
	Config
	placement
	list publicList
	// opening lets all who need the same room wait for one of them to fetch it.
	opening       singleflight.Group
	held          *claims
	surveyor      *surveyor
	adopted, lost atomic.Int64
	noDatabase    atomic.Bool
}

// New returns a node that nobody knows of until Run.
func New(config Config) *Node {
	config.Self.Varies = true
	held := &claims{byCode: map[string]*directory.Claim{}}
	return &Node{
		Config: config, list: publicList{rooms: config.Engine.Rooms, now: config.Now},
		held: held, surveyor: &surveyor{rooms: config.Engine.Rooms, held: held, latest: make(chan survey, 1)},
		placement: placement{directory: config.Directory, self: config.Self, placed: map[string]int{}},
	}
}

// Run holds the lease and reconciles the rooms until the context ends. Then it tells the others to send nobody here.
func (n *Node) Run(ctx context.Context) {
	beat, hangs := &heartbeat{node: n, lease: n.Self}, &hangReporter{node: n}
	var running sync.WaitGroup
	go n.Directory.Run(ctx) // it only reads, so a stop need not wait for it
	// The lease has a goroutine to itself, so that a slow database cannot cost it.
	running.Go(func() { n.onBeat(ctx, beat.renew) })
	running.Go(func() { n.onBeat(ctx, n.pingDatabase) })
	running.Go(func() { n.onBeat(ctx, hangs.report) })
	running.Go(func() { reconciler{n}.run(ctx) })
	running.Go(func() { n.onBeat(ctx, n.adoptOrphans) })
	<-ctx.Done()

	last, cancel := context.WithTimeout(context.Background(), leaveTimeout)
	defer cancel()
	lease := n.Self
	lease.Draining = true
	_ = n.Directory.Renew(last, lease) // Leave reports a directory that is away
	running.Wait()
}

// Await returns once this node sees its own lease, and with it everybody else's.
func (n *Node) Await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	for {
		err := n.Directory.Trouble()
		if err == nil {
			return nil
		} else if ctx.Err() != nil {
			return fmt.Errorf("%w; NATS must run with JetStream, on as many servers as --nats-replicas", err)
		}
		time.Sleep(n.Directory.Beat() / 20)
	}
}

// Leave hands every room to the others. It must come after the rooms' last checkpoints and results are written.
func (n *Node) Leave() {
	ctx, cancel := context.WithTimeout(context.Background(), leaveTimeout)
	defer cancel()
	if err := n.Directory.Resign(ctx); err != nil {
		n.Log.Warn("could not hand the rooms over; other nodes will take them when the lease runs out", "error", err)
	}
}

func (n *Node) onBeat(ctx context.Context, do func(context.Context)) {
	ticker := time.NewTicker(n.Directory.Beat())
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			do(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// Status is the cluster as this node last knew it.
func (n *Node) Status() Status {
	return Status{Self: n.Self.ID, Nodes: n.Directory.Nodes(), Trouble: n.Directory.Trouble()}
}

// Unreachable makes another node quiet until it next renews its lease. One that has just died never does.
func (n *Node) Unreachable(id string) { n.Directory.MarkUnreachable(id) }

// Stats are a node's figures. The counts are from its start.
type Stats struct {
	Nodes   int
	InTouch bool
	// Adopted are the rooms that were taken over, and Lost those that another node took while they ran here.
	Adopted, Lost int64
}

// Stats returns a copy.
func (n *Node) Stats() Stats {
	return Stats{len(n.Directory.Nodes()), n.Directory.Trouble() == nil, n.adopted.Load(), n.lost.Load()}
}
