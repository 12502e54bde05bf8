package api

import (
	"cmp"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/daily"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

var dailyPreview = httpd.Preview{
	Title:       text.Msg("Daily garden"),
	Description: text.Msg("One map and the same bots for everybody, today only. How many sparks can you bank?"),
}

// Daily is one day's garden and its board.
type Daily struct {
	// Day is a date in UTC, and EndsAt its end in Unix milliseconds.
	Day    string `json:"day"`
	EndsAt int64  `json:"endsAt"`
	// Today is the day that a try would be for.
	Today   string       `json:"today"`
	Map     gallery.Info `json:"map"`
	Seconds int          `json:"seconds"`
	Bots    int          `json:"bots"`
	// People is how many are on the board, of whom Entries lists the best.
	People  int          `json:"people"`
	Entries []DailyEntry `json:"entries"`
	// You is the asker's entry, listed or not, or null.
	You *DailyEntry `json:"you"`
}

// DailyEntry is one person's best try. It names no profile's id.
type DailyEntry struct {
	Rank  int    `json:"rank"`
	Name  string `json:"name"`
	Score int    `json:"score"`
	// Replay is absent if none was recorded, or it is no longer kept.
	Replay string `json:"replay,omitempty"`
}

// DailyTry is the room of one try, and the day that it counts for.
type DailyTry struct {
	Code string `json:"code"`
	Day  string `json:"day"`
}

// DayOf reads a daily garden's day from the path or the query. It is today if there is none.
func DayOf(c echo.Context, now time.Time) (time.Time, error) {
	typed := cmp.Or(c.Param("day"), c.QueryParam("day"), store.DayOf(now))
	day, err := time.Parse(time.DateOnly, typed)
	if err != nil {
		return day, refusal.New(http.StatusBadRequest, "The day must be a date such as 2027-01-31, not {typed}.", "typed", refusal.Quote(typed))
	}
	return day, nil
}

// dailyGarden shows the daily garden, and opens a room for each try.
type dailyGarden struct {
	web     *httpd.Server
	gardens daily.Gardens
	store   *store.Store
	replays *replay.Store
	cookies *cookies
	rooms   rooms
}

func (d dailyGarden) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/daily", d.web.Pages.Handler(httpd.GamePage, dailyPreview), d.cookies.renew).Page()
	e.Match(httpd.Reading, "/api/daily", d.show, httpd.WithDeadline).
		Doc("Returns the daily garden and its board.", Daily{}).Query("day", "An earlier day, such as 2027-01-31.")
	e.POST("/api/daily", d.try, d.web.Peers.ToRoomiest).Doc("Opens a room for one try of today's garden.", DailyTry{}).Status(http.StatusCreated)
}

func (d dailyGarden) show(c echo.Context) error {
	ctx, now := c.Request().Context(), d.gardens.Now()
	day, err := DayOf(c, now)
	if err == nil {
		err = d.web.Limits.Boards.Take(httpd.NetworkOf(c))
	}
	if err != nil {
		return err
	}
	garden, err := d.gardens.Of(ctx, store.DayOf(day))
	if err != nil {
		return err
	}
	settings, err := daily.Settings(garden)
	if err != nil {
		return err
	}
	board, err := d.store.Daily.Board(ctx, garden.Day)
	if err != nil {
		return err
	}
	reply := Daily{
		Day: garden.Day, Today: store.DayOf(now), Map: gallery.Describe(settings.Map, gallery.Generated, settings.SavedMap),
		Seconds: garden.Seconds, Bots: daily.Players - 1, People: len(board), Entries: []DailyEntry{},
	}
	_, reply.EndsAt = store.Today.Span(day)
	asker := askerOf(c, d.store.Profiles)
	for i, best := range board {
		if i < LeaderboardLength {
			reply.Entries = append(reply.Entries, d.entryOf(c, best))
		}
		if best.Profile == asker {
			reply.You = new(d.entryOf(c, best))
		}
	}
	return c.JSON(http.StatusOK, reply)
}

func (d dailyGarden) entryOf(c echo.Context, best store.DailyScore) DailyEntry {
	entry := DailyEntry{Rank: best.Rank, Name: best.Name, Score: best.Score}
	if file, err := d.replays.Open(c.Request().Context(), best.Round); err == nil {
		_ = file.Close() // it was only opened
		entry.Replay = best.Round
	}
	return entry
}

// try reads no body: nothing about the garden can be chosen.
func (d dailyGarden) try(c echo.Context) error {
	ctx := c.Request().Context()
	opener, err := d.rooms.openerOf(c)
	if err != nil {
		return err
	}
	garden, err := d.gardens.Of(ctx, store.DayOf(d.gardens.Now()))
	if err != nil {
		return err
	}
	settings, err := daily.Settings(garden)
	if err != nil {
		return err
	}
	code, err := d.rooms.open(c, settings, opener)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, DailyTry{code, garden.Day})
}
