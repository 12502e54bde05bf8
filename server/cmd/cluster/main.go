//go:build linux

// Cluster runs game nodes on NATS and PostgreSQL behind nginx, all on this machine, until Ctrl+C.
// It is `make cluster`, and no part of the game's binary.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"text/tabwriter"

	"glimwick/server/internal/testkit/testbed"
)

func main() {
	nodes := flag.Int("nodes", 3, "how many game nodes to run, from 1 to 8")
	direct := flag.Bool("direct", false, "let browsers connect straight to the node that has their room")
	asJSON := flag.Bool("json", false, "print one line of JSON when all is ready, in place of the links")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: cluster [--nodes N] [--direct] [--json] [-- FLAGS FOR EACH NODE]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(testbed.Options{Nodes: *nodes, Direct: *direct, Flags: flag.Args()}, *asJSON); err != nil {
		fmt.Fprintln(os.Stderr, "cluster:", err)
		os.Exit(1)
	}
}

func run(options testbed.Options, asJSON bool) error {
	// More would use up PostgreSQL's 100 connections.
	if options.Nodes < 1 || options.Nodes > 8 {
		return fmt.Errorf("--nodes cannot be %d; use a number from 1 to 8", options.Nodes)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	cluster, err := testbed.Start(ctx, options)
	if err != nil {
		return err
	}
	if found := describe(cluster); asJSON {
		err = json.NewEncoder(os.Stdout).Encode(found)
	} else {
		err = found.print()
	}
	if err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, cluster.Close())
}

type description struct {
	URL        string `json:"url"`
	AdminToken string `json:"adminToken"`
	Nodes      []part `json:"nodes"`
	NATS       []part `json:"nats"`
	Postgres   part   `json:"postgres"`
}

type part struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	PID  int    `json:"pid"`
	Log  string `json:"log"`
}

func partOf(p *testbed.Process, url string) part { return part{p.Name(), url, p.PID(), p.LogFile} }

func describe(c *testbed.Cluster) description {
	d := description{URL: c.Nginx.URL, AdminToken: c.AdminToken, Postgres: partOf(c.Postgres.Process, c.Postgres.URL)}
	for _, node := range c.Nodes {
		d.Nodes = append(d.Nodes, partOf(node.Process, node.URL))
	}
	for i, url := range strings.Split(c.NATS.URL, ",") {
		d.NATS = append(d.NATS, partOf(c.NATS.Servers[i], url))
	}
	return d
}

func (d description) print() error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "\nPlay\t%s/\nAdmin\t%[1]s/admin\nAdmin token\t%s\nDatabase\t%s\n\n\tProcess\tAddress\tLog\n", d.URL, d.AdminToken, d.Postgres.URL)
	d.Postgres.URL = "above"
	for _, p := range append(append(d.Nodes, d.NATS...), d.Postgres) {
		fmt.Fprintf(out, "%s\t%d\t%s\t%s\n", p.Name, p.PID, p.URL, p.Log)
	}
	fmt.Fprintln(out, "\nTo drain a node, kill its process. Ctrl+C stops everything, and deletes its files.")
	return out.Flush()
}
