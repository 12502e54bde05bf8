//go:build infra

package testbed

import (
	"os"
	"testing"
)

func TestEveryPartStopsAndStartsAgainAndNothingIsLeft(t *testing.T) {
	ctx := t.Context()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	c, err := Start(ctx, Options{})
	check(err)
	defer c.Close()

	check(c.Nodes[0].Stop())
	c.Nodes[1].Kill()
	for range c.Nodes {
		check(c.Nginx.ready(ctx))
	}
	c.Nodes[2].Freeze()
	if c.Nginx.ready(ctx) == nil {
		t.Error("nginx answers with no node to ask")
	}
	c.Nodes[2].Thaw()

	check(c.NATS.Servers[0].Stop())
	c.NATS.Servers[1].Kill()
	c.NATS.Servers[2].Kill()
	c.Postgres.Kill()
	all := append([]*Process{c.Postgres.Process}, c.NATS.Servers...)
	for _, p := range all {
		check(p.Start(ctx))
	}
	check(c.NATS.Ready(ctx))
	check(c.Nodes[0].Start(ctx))

	c.Postgres.Freeze()
	check(c.Close())
	for _, p := range append(all, c.Nginx.Process, c.Nodes[0].Process, c.Nodes[2].Process) {
		if _, err := os.Stat(p.LogFile); p.Running() || err == nil {
			t.Errorf("%s is still running, or its files are left", p.Name())
		}
	}
}
