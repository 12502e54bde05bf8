package main

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

// maxLoadRooms is the most that a server can be set to hold.
const maxLoadRooms = 100_000

type loadtestCommand struct {
	URL          string        `name:"url" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server's address, with its base path if it has one."`
	Rooms        int           `default:"10" placeholder:"N" help:"Rooms to make."`
	Players      int           `default:"20" placeholder:"N" help:"Players in each room."`
	Duration     time.Duration `default:"30s" placeholder:"TIME" help:"How long to measure, once every room is in play."`
	RoundSeconds int           `default:"180" placeholder:"N" help:"Length of a round. When one ends, the next is started."`
	AdminToken   string        `env:"GLIMWICK_ADMIN_TOKEN" placeholder:"TOKEN" help:"Lifts the limits on one address, and adds the server's tick times to the report."`
	Password     string        `name:"server-password" env:"GLIMWICK_SERVER_PASSWORD" placeholder:"PASSWORD" help:"The password of a private server. The admin token does as well."`
	JSON         bool          `name:"json" help:"Print the report as one JSON object."`
}

func (loadtestCommand) Help() string {
	return "Progress goes to standard error and the report to standard output. Ctrl+C ends the measurement early. " +
		"The exit status is 1 if any player was lost."
}

func (l *loadtestCommand) Run(ctx context.Context, command *kong.Context) error {
	if err := l.check(); err != nil {
		return err
	}
	server, err := client.ParseServer(l.URL, l.AdminToken)
	if err != nil {
		return fmt.Errorf("--url: %w", err)
	}
	server.Newcomer, server.Password = true, l.Password
	report, err := client.Load{
		Server: server, Rooms: l.Rooms, Players: l.Players,
		RoundSeconds: l.RoundSeconds, Duration: l.Duration, RetryFor: client.DefaultRetryFor, Progress: command.Stderr,
	}.Run(ctx)
	if err != nil {
		return err
	}
	if l.JSON {
		err = json.NewEncoder(command.Stdout).Encode(report)
	} else {
		_, err = fmt.Fprint(command.Stdout, report)
	}
	if err == nil && report.Errors > 0 {
		err = fmt.Errorf("the load test had %d errors", report.Errors)
	}
	return err
}

func (l *loadtestCommand) check() error {
	for _, flag := range []struct {
		name             string
		value, low, high int
	}{
		{"rooms", l.Rooms, 1, maxLoadRooms},
		{"players", l.Players, 1, protocol.MaxSeats},
		{"round-seconds", l.RoundSeconds, protocol.MinRoundSeconds, protocol.MaxRoundSeconds},
	} {
		if flag.value < flag.low || flag.value > flag.high {
			return fmt.Errorf("--%s must be from %d to %d, not %d", flag.name, flag.low, flag.high, flag.value)
		}
	}
	if l.Duration < time.Second {
		return fmt.Errorf("--duration must be 1s or more, not %v", l.Duration)
	}
	return nil
}
