package directory

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

const nodePrefix = "node."

// Node is what a node says of itself in its lease. Nodes of two releases read each other's, so fields are only ever added.
type Node struct {
	ID string `json:"id"`
	// URL is where other nodes reach it, and PublicURL where browsers do, if they can. Both end with a slash.
	URL       string `json:"url"`
	PublicURL string `json:"publicUrl,omitempty"`
	// Version is the binary's, and Build its pages'.
	Version string `json:"version"`
	Build   string `json:"build"`

	Draining bool `json:"draining"`
	// NoDatabase says that it cannot reach PostgreSQL, and so can neither open a room nor take one over.
	NoDatabase bool `json:"noDatabase,omitempty"`
	// Headroom is from 0, which is full, to 1.
	Headroom float64 `json:"headroom"`
	Rooms    int     `json:"rooms"`
	// Appeal is that of its best room for a client of the first release that has pressed Play, or 0. A node of that release has only such rooms.
	Appeal int `json:"appeal"`
	// Varies says that it has rooms for later clients too, and VariedAppeal is that of the best of those.
	Varies       bool `json:"varies,omitempty"`
	VariedAppeal int  `json:"variedAppeal,omitempty"`
	// Health is for the admin panel.
	Health json.RawMessage `json:"health,omitempty"`

	// Quiet is set by the reader: the node has missed a few beats or failed a call, though its lease holds.
	Quiet bool `json:"quiet,omitempty"`
}

// Renew writes this node's lease.
func (d *Directory) Renew(ctx context.Context, self Node) error {
	self.ID = d.config.Self
	value, err := json.Marshal(self)
	if err != nil {
		return err
	}
	return d.call(ctx, func(ctx context.Context, b *bucket) error {
		_, err := b.Put(ctx, nodePrefix+self.ID, value)
		return err
	})
}

// Resign gives up the lease, and with that every room, in one write.
func (d *Directory) Resign(ctx context.Context) error {
	return d.call(ctx, func(ctx context.Context, b *bucket) error { return b.Delete(ctx, nodePrefix+d.config.Self) })
}

// Nodes returns those whose leases hold, by id.
func (d *Directory) Nodes() []Node {
	d.mu.RLock()
	defer d.mu.RUnlock()
	var nodes []Node
	for id := range d.mirror.leases {
		if node, found := d.mirror.node(id); found {
			nodes = append(nodes, node)
		}
	}
	slices.SortFunc(nodes, func(a, b Node) int { return strings.Compare(a.ID, b.ID) })
	return nodes
}

// Node returns one whose lease holds.
func (d *Directory) Node(id string) (Node, bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.mirror.node(id)
}

// A Member is a node that has renewed its lease without a gap for as long as a lease lasts.
type Member struct {
	Node
	// Held is the rooms in its name. Unlike Rooms, it shows a move at once.
	Held int
}

// Members returns them by id.
func (d *Directory) Members() []Member {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.mirror.members()
}

// MarkUnreachable makes a node quiet, for this one, until it next renews its lease.
func (d *Directory) MarkUnreachable(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mirror.markUnreachable(id)
}

// Steady reports whether this node has been in touch for long enough to believe that what it does not see is not there.
func (d *Directory) Steady() bool {
	d.mu.RLock()
	steady := d.mirror.steady()
	d.mu.RUnlock()
	return steady && d.Trouble() == nil
}

func deleted(entry jetstream.KeyValueEntry) bool { return entry.Operation() != jetstream.KeyValuePut }
