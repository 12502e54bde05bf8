package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/store"
)

// maxReserveHours is 14 days.
const maxReserveHours = 14 * 24

// reservations makes rooms that wait for their hosts, and tells guests when they begin.
type reservations struct {
	web     *httpd.Server
	cluster cluster.Rooms
	rooms   rooms
	store   *store.Reservations
	// saveRooms returns once the checkpoints that are queued have been written.
	saveRooms func(context.Context) error
}

func (r reservations) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/reservations/:code", r.show, httpd.WithDeadline).Doc("Describes a reserved room.", store.Reservation{}).
		Suffix(".ics", "The same as a calendar file, if it has a starting time.", "text/calendar")
}

// A term is for how long a room is to be reserved, if at all, and when its game is to begin, if that was said.
type term struct {
	length time.Duration
	starts time.Time
}

// takeTerm removes reserveHours and startsAt from a request's values, which leaves the room's options.
func takeTerm(values map[string]string, now time.Time) (t term, err error) {
	for name, value := range values {
		switch strings.ToLower(name) {
		case "reservehours":
			var hours int
			if err := options.ParseNumber("reserveHours", value, 0, maxReserveHours, &hours); err != nil {
				return t, refusal.BadRequest(err)
			}
			t.length = time.Duration(hours) * time.Hour
		case "startsat":
			if t.starts, err = time.Parse(time.RFC3339, value); err != nil {
				return t, refusal.New(http.StatusBadRequest, "The value of startsAt must be a time with its zone, such as 2030-01-31T19:00:00Z, not {value}.", "value", refusal.Quote(value))
			}
		default:
			continue
		}
		delete(values, name)
	}
	// An hour's grace allows for a clock that is off, and for a game that is beginning.
	if !t.starts.IsZero() && (t.length == 0 || t.starts.Before(now.Add(-time.Hour)) || t.starts.After(now.Add(t.length))) {
		return t, refusal.New(http.StatusBadRequest, "The starting time must be between now and the end of the reservation, which reserveHours sets.")
	}
	return t, nil
}

// reserve answers only when the room is in the database, so that no kill can take back a link that has been given out.
func (r reservations) reserve(c echo.Context, settings options.Settings, by matchmaker.Opener, t term) error {
	var hostKey string
	settings.Reservation, hostKey = room.NewReservation(r.web.Now().Add(t.length))
	ctx, id := c.Request().Context(), settings.Reservation.HostKey
	record := store.Reservation{Title: settings.Title, EndsAt: settings.Reservation.EndsAt}
	if !t.starts.IsZero() {
		record.StartsAt = t.starts.UnixMilli()
	}
	if err := r.store.Add(ctx, id, by.Address, record); err != nil {
		return err
	}
	code, err := r.rooms.open(c, settings, by)
	ctx = context.WithoutCancel(ctx) // a room that has been made must count, even if its maker has hung up
	if err != nil {
		_ = r.store.Remove(ctx, id) // if this fails, the place is free in a minute
		return err
	}
	if err := errors.Join(r.store.Confirm(ctx, id, code), r.saveRooms(ctx)); err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, RoomCreated{Code: code, URL: r.linkTo(c, code), HostURL: r.linkTo(c, code+"#host="+hostKey)})
}

// linkTo returns the invite to a room, whose code may have a fragment after it.
func (r reservations) linkTo(c echo.Context, code string) string {
	return r.web.Gate.Invite(r.web.Pages.Home(c) + "r/" + code)
}

// has reports whether a room is reserved. It says no if the database is slow, so that joining never waits for that.
func (r reservations) has(ctx context.Context, code string) bool {
	ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	_, err := r.store.Get(ctx, code)
	return err == nil
}

func (r reservations) show(c echo.Context) error {
	typed, asCalendar := strings.CutSuffix(c.Param("code"), ".ics")
	ctx, from, code, limits := c.Request().Context(), httpd.NetworkOf(c), bounded(room.CleanCode(typed)), r.web.Limits
	if err := limits.Lookups.Take(from); err != nil {
		return err
	}
	if err := guess(limits, r.cluster, from, code, func() error { return r.cluster.Find(ctx, code) }); err != nil {
		return err
	}
	found, err := r.store.Get(ctx, code)
	switch {
	case err != nil:
		return err
	case !asCalendar:
		return c.JSON(http.StatusOK, found)
	case found.StartsAt == 0:
		return refusal.New(http.StatusNotFound, "This room has no starting time.")
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="glimwick-`+code+`.ics"`)
	return c.Blob(http.StatusOK, "text/calendar; charset=utf-8", calendarOf(found, r.linkTo(c, code), r.web.Pages.ServerName(), r.web.Now()))
}
