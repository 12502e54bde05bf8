package httpd_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/store"
)

func TestAnExportHasOnesBansAndTheReportsAboutOneButNotWhoMadeThem(t *testing.T) {
	r := start(t, app.Config{})
	ada, ben := r.guest(), r.guest()
	ada.earn(1)
	id := ada.profile().ID
	open := store.Report{
		CreatedAt: r.Web.Now().UnixMilli(), About: "Ada", Profile: id, Address: "192.0.2.1", Said: "rude words",
		Room: "hidden room", From: "hidden name", Reason: "hidden reason", Reporter: store.Reporter{ID: "hidden id", Address: "hidden address"},
	}
	resolved := open
	resolved.Resolved = true
	if err := r.Store.Moderation.AddReports(t.Context(), []store.Report{open, resolved}); err != nil {
		t.Fatal(err)
	}
	r.do(http.MethodPost, "/api/admin/bans", `{"profile": "`+id+`", "reason": "rudeness"}`, asAdmin...).expect(t, http.StatusOK)

	type records struct {
		ReportsAbout []store.ReportAbout
		Bans         []store.Ban
	}
	export := func(g *guest) records {
		got := g.do(http.MethodGet, "/api/profile/export", "").expect(t, http.StatusOK)
		if strings.Contains(got.body, "hidden") {
			t.Errorf("it points at the reporter: %s", got.body)
		}
		return decode[records](t, got)
	}
	want := []store.ReportAbout{{Day: "2001-09-09", Name: "Ada", Address: "192.0.2.1", Said: "rude words", Resolved: true}}
	if got := export(ada); !slices.Equal(got.ReportsAbout, want) || len(got.Bans) != 1 || got.Bans[0].Reason != "rudeness" {
		t.Errorf("at first it has %+v", got)
	}
	r.advance(7*24*time.Hour + time.Minute)
	if got := export(ada); len(got.ReportsAbout) != 1 {
		t.Errorf("an open report appears at its own time of day: %+v", got)
	}
	r.advance(24*time.Hour - time.Minute)
	if got := export(ada); len(got.ReportsAbout) != 2 {
		t.Errorf("after eight days it has %+v", got)
	}
	if got := export(ben); got.ReportsAbout != nil || got.Bans != nil {
		t.Errorf("somebody else's has %+v", got)
	}
}
