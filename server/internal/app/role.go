package app

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/admin"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
)

// Cluster makes a server one node of many.
type Cluster struct {
	// Directory is open. Its opener closes it, after Serve has returned.
	Directory *directory.Directory
	// Self is this node's id, addresses and version.
	Self directory.Node
	// Secret is the same on every node, and known to nobody else.
	Secret string
}

// A role is all that differs between a lone server and a node of a cluster. The methods are in the order of their calls.
type role interface {
	cluster.Rooms
	Stats() cluster.Stats
	// secret is what nodes know each other by.
	secret() string
	// mount adds the role's own routes.
	mount(web *httpd.Server, nodes *admin.Nodes)
	// restore comes before the loop starts.
	restore(ctx context.Context) error
	// run goes on beside the loop until the context ends.
	run(ctx context.Context)
	// await returns once the server may take requests, and serve goes on beside them until the context ends.
	await(ctx context.Context) error
	serve(ctx context.Context)
	// leave comes after the rooms' last checkpoints and results are written.
	leave()
}

func (a *App) chooseRole(config Config, site *httpd.Site) role {
	c := config.Cluster
	if c == nil {
		return lone{cluster.NewLone(a.Engine.Rooms, config.Now), a.Engine.Rooms, a.checkpoints}
	}
	self := c.Self
	self.Build = site.Build()
	return &node{shared: c.Secret, Node: cluster.New(cluster.Config{
		Directory: c.Directory, Store: a.Store, Checkpoints: a.checkpoints, Replays: a.replays, Engine: a.Engine, Log: a.log,
		Self: self, Now: config.Now, Headroom: a.Headroom,
		Health: func() json.RawMessage {
			health, _ := json.Marshal(a.recorder.Health()) // plain figures
			return health
		},
	})}
}

// lone is the role of a server that has every room itself.
type lone struct {
	*cluster.Lone
	rooms       *matchmaker.Matchmaker
	checkpoints *checkpoint.Writer
}

// secret is one that nobody else has, so no request passes for another node's.
func (lone) secret() string                      { return rand.Text() }
func (lone) mount(*httpd.Server, *admin.Nodes)   {}
func (l lone) restore(ctx context.Context) error { return l.checkpoints.Restore(ctx, l.rooms) }
func (lone) run(context.Context)                 {}
func (lone) await(context.Context) error         { return nil }
func (lone) serve(context.Context)               {}
func (lone) leave()                              {}

// node is the role of a server in a cluster.
type node struct {
	*cluster.Node
	shared string
	others *admin.Nodes
}

func (n *node) secret() string { return n.shared }

func (n *node) mount(web *httpd.Server, others *admin.Nodes) {
	n.others = others
	others.Mount()
	web.Peers.RelayAssets(web.Echo)
}

// restore does nothing: a cluster's saved rooms are no one node's, and each is taken over when its owner has gone.
func (*node) restore(context.Context) error     { return nil }
func (n *node) run(ctx context.Context)         { n.Run(ctx) }
func (n *node) await(ctx context.Context) error { return n.Await(ctx) }
func (n *node) serve(ctx context.Context)       { n.others.Run(ctx) }
func (n *node) leave()                          { n.Leave() }
