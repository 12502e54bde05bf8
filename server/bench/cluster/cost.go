//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
)

const (
	// As many as two cores carry with the load, a relay, NATS and PostgreSQL beside them.
	costRooms, costPlayers = 25, 20
	// The window is a whole number of the 8 s cycles of checkpoints and results.
	warmUp, window = 8 * time.Second, 32 * time.Second
)

// measureCost plays through one node that only relays, to another that has every room.
func measureCost(ctx context.Context) error {
	c, err := testbed.Start(ctx, testbed.Options{Nodes: 2, Flags: []string{"--max-load", "0"}, NodeFlags: func(i int, _ string) []string {
		return []string{"--max-rooms", []string{"1", "1000"}[i]}
	}})
	if err != nil {
		return err
	}
	defer c.Close()
	relay, owner := c.Nodes[0], c.Nodes[1]
	server := client.Server{URL: relay.URL, AdminToken: c.AdminToken}
	if err := fillRelay(ctx, server); err != nil {
		return err
	}

	var report *client.Report
	ended := make(chan error, 1)
	playing, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		var err error
		load := client.Load{Server: server, Rooms: costRooms, Players: costPlayers, Profiles: true, RoundSeconds: 180, Duration: limit, Progress: io.Discard}
		report, err = load.Run(playing)
		ended <- err
	}()
	time.Sleep(warmUp)

	parts := []struct {
		name      string
		processes []*testbed.Process
		spent     time.Duration
	}{
		{name: "The node that has the rooms", processes: []*testbed.Process{owner.Process}},
		{name: "A node that relays them all", processes: []*testbed.Process{relay.Process}},
		{name: "PostgreSQL", processes: []*testbed.Process{c.Postgres.Process}},
		{name: "Three NATS servers", processes: c.NATS.Servers},
	}
	var written, kept int64
	read := func(sign int) error {
		for i := range parts {
			for _, p := range parts[i].processes {
				parts[i].spent += time.Duration(sign) * p.CPUTime()
			}
		}
		wal, walErr := c.Postgres.Number(ctx, "SELECT pg_current_wal_lsn() - '0/0'")
		size, sizeErr := c.Postgres.Number(ctx, "SELECT pg_database_size(current_database())")
		written, kept = written+int64(sign)*wal, kept+int64(sign)*size
		return errors.Join(walErr, sizeErr)
	}
	err = read(-1)
	time.Sleep(window)
	err = errors.Join(err, read(1))
	stop()
	err = errors.Join(err, <-ended)
	if err != nil {
		return err
	}
	if report.Errors > 0 || report.Seconds < window.Seconds() || report.Players != costRooms*costPlayers {
		return fmt.Errorf("the load did not hold through the window: %+v", report)
	}

	fmt.Printf("| %d players with profiles, who received %.1f frames a second | |\n|---|---|\n", report.Players, report.ReceivedHz)
	for _, part := range parts {
		fmt.Printf("| %s | %.1f%% of a core |\n", part.name, 100*part.spent.Seconds()/window.Seconds())
	}
	fmt.Printf("| PostgreSQL's log of writes | %.0f KB a second |\n| The database's growth | %.0f KB a second |\n",
		float64(written)/1000/window.Seconds(), float64(kept)/1000/window.Seconds())
	return nil
}

// fillRelay gives the first node the one room that it may have, which nobody joins.
func fillRelay(ctx context.Context, server client.Server) error {
	for {
		var own struct{ Rooms int }
		if err := server.Get(ctx, "/api/admin/loop", &own); err != nil || own.Rooms > 0 {
			time.Sleep(2 * time.Second) // for its lease to say so
			return err
		}
		if _, err := server.CreateRoom(ctx, nil); err != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}
