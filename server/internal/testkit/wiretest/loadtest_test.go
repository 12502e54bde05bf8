package wiretest

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

const token = "an-admin-token"

// runLoad runs two rooms of players until enough holds of the server, which is asked again and again.
func runLoad(t *testing.T, config engine.Config, players int, enough func(*httpdtest.Server) bool) *client.Report {
	server := httpdtest.Start(t, app.Config{Engine: config, HTTP: httpd.Config{AdminToken: token}})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var report *client.Report
	failed := make(chan error, 1)
	go func() {
		var err error
		report, err = client.Load{
			Server: client.Server{URL: server.URL, AdminToken: token, Newcomer: true},
			Rooms:  2, Players: players, RoundSeconds: protocol.MinRoundSeconds, Duration: timeout, Progress: io.Discard,
		}.Run(ctx)
		failed <- err
	}()
	until(t, "there has been enough play", func() bool { return len(failed) > 0 || enough(server) })
	cancel()
	if err := <-failed; err != nil {
		t.Fatal(err)
	}
	return report
}

// everyRoom reports whether both rooms are there, and something holds of each. It takes a few ticks.
func everyRoom(t *testing.T, server *httpdtest.Server, holds func(room.Details) bool) bool {
	rooms, _ := server.Engine.Rooms.List(t.Context())
	return len(rooms) == 2 && !slices.ContainsFunc(rooms, func(listed matchmaker.Listing) bool {
		details, err := server.Engine.Rooms.Details(t.Context(), listed.Code)
		return err != nil || !holds(details)
	})
}

func underWay(d room.Details) bool {
	return d.Phase == "play" && d.SecondsLeft < protocol.MinRoundSeconds-2
}

func TestLoadReallyPlays(t *testing.T) {
	t.Parallel()
	report := runLoad(t, engine.Config{}, 20, func(s *httpdtest.Server) bool {
		return everyRoom(t, s, func(d room.Details) bool {
			return underWay(d) && slices.ContainsFunc(d.Players, func(p room.PlayerDetails) bool { return p.Stolen > 0 })
		})
	})
	var stats engine.Stats
	if err := json.Unmarshal(report.Server, &stats); err != nil || stats.InputsReplayed <= stats.InputsReplaced {
		t.Errorf("bots played for it: %+v, %v", stats.Counts, err)
	}
	if report.Players != 40 || report.Errors != 0 || report.SlowestHz == 0 || report.Gathered == 0 || int64(report.Frames) > stats.FramesSent {
		t.Errorf("got\n%v", report)
	}
	if text := report.String(); !strings.Contains(text, "Split") || strings.Contains(text, "%!") {
		t.Errorf("the server's tick split is missing from\n%s", text)
	}
}

func TestLoadPlaysOnAcrossTheEndOfARound(t *testing.T) {
	t.Parallel()
	start := time.Now()
	hurried := engine.Config{Loop: loop.Config{Now: func() time.Time { return start.Add(10 * time.Since(start)) }}}
	report := runLoad(t, hurried, 2, func(s *httpdtest.Server) bool {
		return everyRoom(t, s, func(d room.Details) bool { return d.Round >= 2 && d.Phase == "play" })
	})
	if report.Rounds < 2 || report.Errors != 0 {
		t.Errorf("got\n%v", report)
	}
}

func TestLoadLeavesNoSeatsKept(t *testing.T) {
	t.Parallel()
	var server *httpdtest.Server
	runLoad(t, engine.Config{}, 3, func(s *httpdtest.Server) bool {
		server = s
		return everyRoom(t, s, underWay)
	})
	var stats engine.Stats
	until(t, "its players have gone", func() bool {
		err := client.Server{URL: server.URL, AdminToken: token}.Get(t.Context(), "/api/admin/loop", &stats)
		return err == nil && stats.Players == 0
	})
	if stats.Away > 0 {
		t.Errorf("%d seats are being kept", stats.Away)
	}
}

func TestLoadCountsThePlayersThatItLoses(t *testing.T) {
	t.Parallel()
	report := runLoad(t, engine.Config{}, 3, func(s *httpdtest.Server) bool {
		if everyRoom(t, s, underWay) {
			s.Stop()
		}
		return false // with nobody left, the run ends by itself
	})
	// The last request, for the server's tick times, has failed too.
	if report.Errors != 2*3+1 {
		t.Errorf("got\n%v", report)
	}
}

func TestLoadMeasuresThoseWhomAFullServerLetsIn(t *testing.T) {
	t.Parallel()
	report := runLoad(t, engine.Config{Limits: admission.Limits{MaxConnections: 5}}, 3, func(s *httpdtest.Server) bool { return everyRoom(t, s, underWay) })
	if report.Players != 5 || report.Refused != 1 || report.Errors != 0 || report.SlowestHz == 0 {
		t.Errorf("got\n%v", report)
	}
}
