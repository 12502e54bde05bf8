package api

import (
	"context"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/store"
)

// exportVersion is the version of an export's form, which may gain fields.
const exportVersion = 1

// A profileExport is what is stored about a person, with the whole of their history.
type profileExport struct {
	Version int `json:"version"`
	Profile
	// Reports are those that it has made.
	Reports      []store.OwnReport   `json:"reports,omitempty"`
	ReportsAbout []store.ReportAbout `json:"reportsAbout,omitempty"`
	Bans         []store.Ban         `json:"bans,omitempty"`
	// Sheets are the results of rounds, cups and tournaments that name it.
	Sheets []store.Appearance `json:"sheets,omitempty"`
	// Maps are those that it has saved, and PlayedMaps the ids of those that count it as a player.
	Maps       []store.Map `json:"maps,omitempty"`
	PlayedMaps []string    `json:"playedMaps,omitempty"`
	// Daily is its best try of each day.
	Daily []store.DailyScore `json:"daily,omitempty"`
	// Tournaments are those that it has checked in to.
	Tournaments []store.CheckIn `json:"tournaments,omitempty"`
}

func (p profiles) export(c echo.Context) error {
	profile, _, err := p.intended(c)
	if err != nil {
		return err
	}
	export := profileExport{Version: exportVersion}
	if export.Profile, err = p.describe(c, profile, math.MaxInt32); err != nil {
		return err
	}
	if err := p.addRecords(c.Request().Context(), &export); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Disposition", `attachment; filename="glimwick-profile.json"`)
	return c.JSONPretty(http.StatusOK, export, "  ")
}

// addRecords fills in what other tables have under the profile's id.
func (p profiles) addRecords(ctx context.Context, e *profileExport) (err error) {
	if e.Reports, err = p.store.ReportsBy(ctx, e.ID); err != nil {
		return err
	}
	if e.ReportsAbout, err = p.store.ReportsAbout(ctx, e.ID, p.now()); err != nil {
		return err
	}
	if e.Bans, err = p.store.Bans(ctx, e.ID); err != nil {
		return err
	}
	if e.Sheets, err = p.store.Appearances(ctx, e.ID); err != nil {
		return err
	}
	if e.Maps, err = p.store.Maps(ctx, e.ID); err != nil {
		return err
	}
	if e.PlayedMaps, err = p.store.PlayedMaps(ctx, e.ID); err != nil {
		return err
	}
	if e.Daily, err = p.store.DailyScores(ctx, e.ID); err != nil {
		return err
	}
	e.Tournaments, err = p.store.CheckIns(ctx, e.ID)
	return err
}
