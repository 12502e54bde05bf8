//go:build linux

// Package testbed runs a real cluster on this machine, to try and to test: three NATS servers,
// PostgreSQL, game nodes, and nginx in front. Each is a process that listens on loopback, keeps its
// files in a temporary folder, and can be stopped, killed, frozen and started again.
//
// It runs from anywhere in the source tree, and needs PostgreSQL and nginx to be installed.
package testbed

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// Options may all be left zero.
type Options struct {
	// Nodes is how many game nodes there are: 3.
	Nodes int
	// Direct gives each node a public address, so that browsers need no relay.
	Direct bool
	// Flags go to every node's `glimwick serve`, and then those that NodeFlags returns for it.
	Flags     []string
	NodeFlags func(index int, url string) []string
}

// Cluster is all the processes of a running cluster.
type Cluster struct {
	// Nginx has the URL for players.
	Nginx      *Server
	Nodes      []*Server
	NATS       *NATS
	Postgres   *Postgres
	AdminToken string

	dir string
}

// A Server is a process that answers HTTP.
type Server struct {
	*Process
	// URL has no slash at its end.
	URL string
}

// Start returns once every part is ready. The nodes are bin/glimwick, which `make build` makes.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	c := &Cluster{AdminToken: rand.Text()}
	if err := c.start(ctx, options); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, options Options) error {
	binary, err := inSourceTree(ctx, "bin", "glimwick")
	if err != nil {
		return err
	}
	if _, err := os.Stat(binary); err != nil {
		return fmt.Errorf("%w: run make build", err)
	}
	c.dir, err = os.MkdirTemp("", "glimwick-nodes-")
	if err != nil {
		return err
	}
	var starting errgroup.Group
	starting.Go(func() (err error) { c.NATS, err = StartNATS(ctx); return err })
	starting.Go(func() (err error) { c.Postgres, err = StartPostgres(ctx); return err })
	if err := starting.Wait(); err != nil {
		return err
	}
	front := freeAddress()
	for i := range cmp.Or(options.Nodes, 3) {
		node := c.newNode(i, binary, front, options)
		c.Nodes = append(c.Nodes, node)
		starting.Go(func() error { return node.Start(ctx) })
	}
	if err := starting.Wait(); err != nil {
		return err
	}
	c.Nginx, err = newNginx(c.dir, front, c.Nodes)
	if err != nil {
		return err
	}
	return c.Nginx.Start(ctx)
}

func (c *Cluster) newNode(index int, binary, front string, options Options) *Server {
	name, address := fmt.Sprint("node-", index+1), freeAddress()
	url := "http://" + address
	args := append([]string{
		binary, "serve", "--addr", address, "--nats-url", c.NATS.URL, "--database-url", c.Postgres.URL,
		"--admin-token", c.AdminToken, "--trusted-proxy", loopback,
	}, options.Flags...)
	if options.Direct {
		args = append(args, "--node-public-url", url, "--public-url", "http://"+front)
	}
	if options.NodeFlags != nil {
		args = append(args, options.NodeFlags(index, url)...)
	}
	return &Server{newProcess(filepath.Join(c.dir, name+".log"), answers(url+"/readyz"), args...), url}
}

// Close ends every process at once, and deletes every file.
func (c *Cluster) Close() (err error) {
	if c.Nginx != nil {
		c.Nginx.Kill()
	}
	for _, node := range c.Nodes {
		node.Kill()
	}
	if c.NATS != nil {
		err = c.NATS.Close()
	}
	if c.Postgres != nil {
		err = errors.Join(err, c.Postgres.Close())
	}
	return errors.Join(err, os.RemoveAll(c.dir))
}
