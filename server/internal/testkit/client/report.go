package client

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
)

// Report is the result of a Load. Its JSON names are those of `glimwick loadtest --json`.
type Report struct {
	Rooms int `json:"rooms"`
	// Players is the number in all rooms together.
	Players int `json:"players"`
	// Refused is how many more were asked for, and found the server full.
	Refused int     `json:"refused"`
	Seconds float64 `json:"seconds"`

	// Frames is how many arrived, for all players together.
	Frames int `json:"frames"`
	// ReceivedHz is the frames a second for the average player, and SlowestHz for the one who got fewest.
	ReceivedHz float64 `json:"receivedHz"`
	SlowestHz  float64 `json:"slowestHz"`
	// Gaps counts the waits for a frame of 250 ms or more.
	Gaps         int `json:"gaps"`
	MedianWaitMs int `json:"medianWaitMs"`
	P99WaitMs    int `json:"p99WaitMs"`
	MaxWaitMs    int `json:"maxWaitMs"`
	// The bytes are for each player, and leave out WebSocket and TCP headers.
	BytesInPerSecond  float64 `json:"bytesInPerSecond"`
	BytesOutPerSecond float64 `json:"bytesOutPerSecond"`

	// Gathered sparks, hits and finished rounds show that the game was really played.
	Gathered int `json:"gathered"`
	Hits     int `json:"hits"`
	Rounds   int `json:"rounds"`

	// Errors counts the players who were lost, and any failed request.
	Errors      int            `json:"errors"`
	ErrorCauses map[string]int `json:"errorCauses"`

	Generator Generator `json:"generator"`
	// Server is /api/admin/loop as the measurement ended. It needs the admin token.
	Server json.RawMessage `json:"server,omitempty"`
}

// Generator says how the load's own process fared.
type Generator struct {
	// Cores is the processor time that it used, for each second.
	Cores float64 `json:"cores"`
	// P99LateMs is how late it woke from a sleep.
	P99LateMs int `json:"p99LateMs"`
	// Limited is true when it ran out of cores or woke a whole frame late, so that the figures may be its own.
	Limited bool `json:"limited"`
}

func judge(cores float64, lateness *histogram) Generator {
	const frameMs, busy = 50, 0.9
	late := lateness.quantile(0.99)
	return Generator{round(cores), late, late >= frameMs || cores >= busy*float64(runtime.GOMAXPROCS(0))}
}

func round(v float64) float64 { return math.Round(v*100) / 100 }

// String is the report for people.
func (r *Report) String() string {
	var text strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-10s %s\n", label, fmt.Sprintf(format, args...))
	}
	rooms := fmt.Sprint(r.Rooms, " rooms")
	if r.Rooms == 1 {
		rooms = "1 room"
	}
	row("Players", "%d in %s, for %.1f s", r.Players, rooms, r.Seconds)
	if r.Refused > 0 {
		row("Refused", "%d more found the server full", r.Refused)
	}
	row("Frames", "%.2f a second received; the slowest player got %.2f", r.ReceivedHz, r.SlowestHz)
	row("Waits", "median %d ms, 99th percentile %d ms, longest %d ms", r.MedianWaitMs, r.P99WaitMs, r.MaxWaitMs)
	row("Gaps", "%d of %v or more", r.Gaps, gapLength)
	row("Traffic", "%.1f KB a second to each player, %.1f KB from each", r.BytesInPerSecond/1000, r.BytesOutPerSecond/1000)
	row("Play", "%d sparks gathered, %d hits, %d rounds finished", r.Gathered, r.Hits, r.Rounds)

	var loop map[string]any
	if json.Unmarshal(r.Server, &loop) == nil {
		row("Tick", "average %.1f ms of %.1f, 95th percentile %.1f, longest %.1f; %.0f overruns since the server started",
			loop["avgTickMs"], loop["budgetMs"], loop["p95TickMs"], loop["maxTickMs"], loop["overrunTicks"])
		row("Split", "read %.1f ms, simulate %.1f, broadcast %.1f; last write made after %.1f",
			loop["avgReadMs"], loop["avgSimMs"], loop["avgBroadcastMs"], loop["avgDeliveryMs"])
	}
	row("Generator", "%.2f cores; woke %d ms late at the 99th percentile", r.Generator.Cores, r.Generator.P99LateMs)
	if r.Generator.Limited {
		row("", "The load test itself could not keep up. Give it a core or a machine of its own.")
	}
	row("Errors", "%d", r.Errors)
	for _, cause := range slices.Sorted(maps.Keys(r.ErrorCauses)) {
		row("", "%d × %q", r.ErrorCauses[cause], cause)
	}
	return text.String()
}
