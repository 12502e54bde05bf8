package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

const (
	// keyHeader has the organiser's key, or an entrant's pass.
	keyHeader = "Glimwick-Key"
	// clockHeader has the server's time in Unix milliseconds, by which a page counts a break down.
	clockHeader = "Glimwick-Clock"
	// longPoll is how long a request waits for a tournament to change.
	longPoll = 8 * time.Second
)

// tournaments serves a tournament's page and bracket, and takes the requests of its entrants and its organiser.
type tournaments struct {
	web     *httpd.Server
	service *tournament.Service
	bans    *moderation.Bans
	cookies *cookies
}

// NewTournament is the answer to making one.
type NewTournament struct {
	Code string `json:"code"`
	// Key goes in the header Glimwick-Key of the organiser's requests. The page t/CODE#KEY is the organiser's.
	Key string `json:"key"`
}

// CheckIn asks to enter a tournament.
type CheckIn struct {
	Name string `json:"name"`
	// Pass is a secret of the caller's choosing, which makes the request safe to repeat. Without one, the server chooses.
	Pass string `json:"pass,omitempty"`
}

// CheckedIn is an entrant's own record. Pass is the token of the hello in each of the tournament's rooms.
type CheckedIn struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Pass   string `json:"pass"`
}

// Pause says whether a tournament is to stand still.
type Pause struct {
	Paused bool `json:"paused"`
}

func (t tournaments) mount(e *httpd.Router) {
	const forOrganiser = " The header Glimwick-Key has the organiser's key."
	e.Match(httpd.Reading, "/t", t.web.Pages.Handler(httpd.GamePage, httpd.DefaultPreview), t.cookies.renew).Page()
	e.Match(httpd.Reading, "/t/:code", t.page, t.cookies.renew).Page()
	e.Match(httpd.Reading, "/t/:code/screen", t.page, t.cookies.renew).Page()
	e.POST("/api/tournaments", t.create, httpd.WithDeadline).
		Doc("Opens a tournament's check-in.", NewTournament{}).Status(http.StatusCreated).Body(tournament.Settings{})

	const one = "/api/tournaments/:code"
	e.Match(httpd.Reading, one, t.show, t.guessing).Doc("Returns a tournament and its bracket.", tournament.View{}).
		Query("after", "A revision. The answer waits for a later one, for up to 8 s.").
		Suffix(".csv", "Returns a tournament's standings for a spreadsheet.", "text/csv")
	e.Match(httpd.Reading, one+"/standings", t.standings, t.guessing).Doc("Returns a tournament's standings so far.", scoresheet.Sheet{})

	changing := []echo.MiddlewareFunc{httpd.WithDeadline, t.web.Limits.Entries.Guard, t.guessing}
	e.POST(one+"/entrants", t.checkIn, changing...).Doc("Checks in.", CheckedIn{}).Body(CheckIn{})
	e.DELETE(one+"/entrants/:number", t.takeOut, changing...).
		Doc("Takes an entrant out. The header Glimwick-Key has the organiser's key, or that entrant's pass.", tournament.View{})
	e.PUT(one+"/settings", organising(t, tournament.DefaultSettings(), (*tournament.Organiser).Configure), changing...).
		Doc("Replaces the settings, until the start."+forOrganiser, tournament.View{}).Body(tournament.Settings{})
	start := func(o *tournament.Organiser, ctx context.Context, _ struct{}) error { return o.Start(ctx) }
	e.POST(one+"/start", organising(t, struct{}{}, start), append(changing, t.web.Peers.ToRoomiest)...).
		Doc("Closes the check-in, reserves the space and starts the first heats."+forOrganiser, tournament.View{})
	pause := func(o *tournament.Organiser, ctx context.Context, p Pause) error { return o.Pause(ctx, p.Paused) }
	e.PUT(one+"/pause", organising(t, Pause{Paused: true}, pause), changing...).
		Doc("Pauses a tournament, or lets it go on."+forOrganiser, tournament.View{}).Body(Pause{})
	e.POST(one+"/reruns", organising(t, tournament.Rerun{}, (*tournament.Organiser).Rerun), changing...).
		Doc("Runs a heat of the latest stage again."+forOrganiser, tournament.View{}).Body(tournament.Rerun{})
	e.POST(one+"/announcements", organising(t, tournament.Announcement{}, (*tournament.Organiser).Announce), changing...).
		Doc("Shows words to everybody, under the next number."+forOrganiser, tournament.View{}).Body(tournament.Announcement{})
	callOff := func(o *tournament.Organiser, ctx context.Context, _ struct{}) error { return o.CallOff(ctx) }
	e.DELETE(one, organising(t, struct{}{}, callOff), changing...).Doc("Calls a tournament off."+forOrganiser, tournament.View{})
}

func tournamentCodeOf(c echo.Context) string {
	return bounded(room.CleanCode(strings.TrimSuffix(c.Param("code"), ".csv")))
}

// guessing is a middleware that bounds a network's look-ups, and counts a wrong code as it would a room's.
func (t tournaments) guessing(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		from, name, limits := httpd.NetworkOf(c), "tournament "+tournamentCodeOf(c), t.web.Limits
		if err := limits.Brackets.Take(from); err != nil {
			return err
		}
		if !limits.HasTried(from, name) && limits.Codes.Exhausted(from) {
			return limits.Codes.Refuse(from)
		}
		_, err := t.latest(c)
		if errors.Is(err, store.ErrNoTournament) {
			limits.Miss(from, name)
		}
		if err != nil {
			return err
		}
		limits.Remember(from, name)
		return next(c)
	}
}

func (t tournaments) latest(c echo.Context) (*tournament.Snapshot, error) {
	return t.service.Watch(c.Request().Context(), tournamentCodeOf(c), 0)
}

// page is served whatever the database says, since its script asks again and explains any failure.
func (t tournaments) page(c echo.Context) error {
	status, preview := http.StatusOK, httpd.Preview{
		Title:       text.Msg("A tournament of Glimwick"),
		Description: text.Msg("Open the link to check in, play and watch in your browser. You need no account."),
	}
	err := t.guessing(func(c echo.Context) error {
		snapshot, err := t.latest(c)
		if err != nil {
			return err
		}
		if snapshot.Sheet.Finished {
			preview = previewOf(snapshot.Sheet)
		} else {
			preview.Typed = snapshot.View.Settings.Title
		}
		return nil
	})(c)
	if errors.Is(err, store.ErrNoTournament) {
		status = http.StatusNotFound
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	return t.web.Pages.Send(c, status, httpd.GamePage, preview)
}

// checkBans refuses somebody who is banned from the server, by address or by cookie.
func (t tournaments) checkBans(c echo.Context, profileID string) error {
	return t.bans.Check(room.Identity{Address: httpd.NetworkOf(c), Profile: profileID, Key: string(store.KeyOf(secretOf(c)))})
}

func (t tournaments) create(c echo.Context) error {
	settings, from := tournament.DefaultSettings(), ""
	if err := httpd.ReadJSON(c, &settings); err != nil {
		return err
	}
	if !t.web.Token.BorneBy(c) {
		from = httpd.NetworkOf(c)
		if err := cmp.Or(t.checkBans(c, ""), t.web.Limits.Tournaments.Take(from)); err != nil {
			return err
		}
	}
	code, key, err := t.service.Create(c.Request().Context(), settings, from)
	if err != nil {
		return err
	}
	t.web.Limits.Remember(httpd.NetworkOf(c), "tournament "+code)
	return c.JSON(http.StatusCreated, NewTournament{code, key})
}

func (t tournaments) show(c echo.Context) error {
	after, err := httpd.Number(c, "after", 0)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), longPoll)
	defer cancel()
	snapshot, err := t.service.Watch(ctx, tournamentCodeOf(c), after)
	if err != nil {
		return err
	}
	if strings.HasSuffix(c.Param("code"), ".csv") {
		return sendSheet(c, snapshot.Sheet, true)
	}
	header, body := c.Response().Header(), snapshot.JSON
	header.Set(clockHeader, strconv.FormatInt(t.web.Now().UnixMilli(), 10))
	header.Add("Vary", "Accept-Encoding")
	if httpd.Accepts(c.Request(), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = snapshot.Gzipped
	}
	return c.JSONBlob(http.StatusOK, body)
}

func (t tournaments) standings(c echo.Context) error {
	snapshot, err := t.latest(c)
	if err != nil {
		return err
	}
	return sendSheet(c, snapshot.Sheet, false)
}

func (t tournaments) checkIn(c echo.Context) error {
	var body CheckIn
	if err := httpd.ReadJSON(c, &body); err != nil {
		return err
	}
	who := tournament.Applicant{Name: body.Name, Pass: cmp.Or(body.Pass, rand.Text())}
	if secretOf(c) != "" {
		profile, _, err := t.cookies.profileOf(c)
		if err != nil {
			return err
		}
		who.Profile = profile.ID
	}
	if err := t.checkBans(c, who.Profile); err != nil {
		return err
	}
	entrant, err := t.service.CheckIn(c.Request().Context(), tournamentCodeOf(c), who)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, CheckedIn{entrant.Number, entrant.Name, who.Pass})
}

// organiser refuses all but the holder of the key, and the operator. A ban takes the key's power away.
func (t tournaments) organiser(c echo.Context) (*tournament.Organiser, error) {
	operator := t.web.Token.BorneBy(c)
	organiser, err := t.service.Organiser(c.Request().Context(), tournamentCodeOf(c), c.Request().Header.Get(keyHeader), operator)
	if err == nil && !operator {
		err = t.checkBans(c, "")
	}
	return organiser, err
}

// organising makes the handler of one of the organiser's requests. defaults has what its body may leave out.
func organising[Body any](t tournaments, defaults Body, do func(*tournament.Organiser, context.Context, Body) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		organiser, err := t.organiser(c)
		if err != nil {
			return err
		}
		body := defaults
		if err := httpd.ReadJSON(c, &body); err != nil {
			return err
		}
		if err := do(organiser, c.Request().Context(), body); err != nil {
			return err
		}
		return t.sendLatest(c)
	}
}

func (t tournaments) takeOut(c echo.Context) error {
	number, err := httpd.Number(c, "number", 0)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	organiser, err := t.organiser(c)
	if errors.Is(err, tournament.ErrNotOrganiser) {
		err = t.service.Withdraw(ctx, tournamentCodeOf(c), int(number), c.Request().Header.Get(keyHeader))
	} else if err == nil {
		err = organiser.Remove(ctx, int(number))
	}
	if err != nil {
		return err
	}
	return t.sendLatest(c)
}

func (t tournaments) sendLatest(c echo.Context) error {
	snapshot, err := t.latest(c)
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, snapshot.JSON)
}
