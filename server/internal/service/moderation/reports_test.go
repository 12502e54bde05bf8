package moderation

import (
	"log/slog"
	"strconv"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

func TestOpenReportsAreBoundedForEachReporterAndLeaveSpaceForOthers(t *testing.T) {
	t.Parallel()
	db, err := store.Open(t.Context(), store.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	load := func() *Reports {
		reports, err := LoadReports(t.Context(), db, new(room.Events), slog.New(slog.DiscardHandler), time.Now)
		if err != nil {
			t.Fatal(err)
		}
		return reports
	}
	reports, devices := load(), 0
	// flood reports until it is refused, each time under a new device.
	flood := func(by room.Identity, want int, why string) {
		t.Helper()
		for taken := 0; ; taken++ {
			devices++
			made := room.Report{Reporter: by, ReporterKey: strconv.Itoa(devices)}
			if err := reports.Allow(made); err != nil {
				if taken != want || !strings.Contains(err.Error(), why) {
					t.Errorf("%+v: %d were taken, and then: %v", by, taken, err)
				}
				return
			}
			reports.take(made)
		}
	}

	flood(room.Identity{Address: "school", Profile: "Ada"}, maxOpenByPerson, "of yours")
	if err := reports.Recount(t.Context()); err != nil {
		t.Fatal(err)
	}
	flood(room.Identity{Address: "school"}, maxOpenByAddress-maxOpenByPerson, "your network")
	reports.backlog.flush()
	reports = load()
	flood(room.Identity{Address: "home", Profile: "Ada"}, 0, "of yours")
	flood(room.Identity{Address: "school"}, 0, "your network")

	for i := range maxWaitingReports / maxOpenByAddress {
		flood(room.Identity{Address: strconv.Itoa(i)}, maxOpenByAddress, "your network")
	}
	flood(room.Identity{Address: "home"}, 0, "database")

	reports = load()
	reports.open.all = crowdedAt
	flood(room.Identity{Address: "home"}, fewOpen, "too many")
	reports.open.all = store.MaxReports - 1
	flood(room.Identity{Address: "away"}, 1, "too many")
}
