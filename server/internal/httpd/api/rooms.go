package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/store"
)

// rooms lists the public rooms, looks codes up, and opens lobbies.
type rooms struct {
	web   *httpd.Server
	rooms cluster.Rooms
	bans  *moderation.Bans
	book  options.Rulebook
}

func (r rooms) mount(e *httpd.Router, reserved reservations) {
	e.Match(httpd.Reading, "/api/rooms", r.list).Doc("Lists the public rooms.", []room.Summary{})
	find := func(c echo.Context) error { return r.find(c, reserved) }
	e.Match(httpd.Reading, "/api/rooms/:code", find, httpd.WithDeadline).Doc("Says whether a room has a code.", RoomFound{})
	create := func(c echo.Context) error { return r.create(c, reserved) }
	e.POST("/api/rooms", create, r.web.Peers.ToRoomiest).Doc("Opens or reserves a lobby.", RoomCreated{}).Status(http.StatusCreated).Body(settingsSchema())
}

func (r rooms) list(c echo.Context) error {
	rooms, err := r.rooms.Listed()
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, rooms)
}

// RoomFound is the answer to a look-up.
type RoomFound struct {
	Exists bool `json:"exists"`
	// Reserved says that GET /api/reservations/CODE has more.
	Reserved bool `json:"reserved,omitempty"`
}

// find says whether a room has a code and whether it is reserved, as a join would tell that much to anybody.
func (r rooms) find(c echo.Context, reserved reservations) error {
	from, code, limits := httpd.NetworkOf(c), bounded(httpd.CodeOf(c)), r.web.Limits
	if err := limits.Lookups.Take(from); err != nil {
		return err
	}
	err := guess(limits, r.rooms, from, code, func() error { return r.rooms.Find(c.Request().Context(), code) })
	if err != nil && !errors.Is(err, matchmaker.ErrNoSuchRoom) {
		return err
	}
	return c.JSON(http.StatusOK, RoomFound{err == nil, err == nil && reserved.has(c.Request().Context(), code)})
}

// RoomCreated is a new room.
type RoomCreated struct {
	Code string `json:"code"`
	// URL is a reserved room's link for guests, and HostURL the secret one for its host.
	URL     string `json:"url,omitempty"`
	HostURL string `json:"hostUrl,omitempty"`
}

func (r rooms) create(c echo.Context, reserved reservations) error {
	var fields map[string]any
	if err := httpd.ReadJSON(c, &fields); err != nil {
		return err
	}
	values, err := settingTexts(fields)
	if err != nil {
		return err
	}
	term, err := takeTerm(values, r.web.Now())
	if err != nil {
		return err
	}
	settings, err := options.ParseWith(r.book, values)
	if err != nil {
		return refusal.BadRequest(err)
	}
	opener, err := r.openerOf(c)
	if err != nil {
		return err
	}
	if term.length > 0 {
		return reserved.reserve(c, settings, opener, term)
	}
	code, err := r.open(c, settings, opener)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, RoomCreated{Code: code})
}

// open opens a room, and returns its code.
func (r rooms) open(c echo.Context, settings options.Settings, by matchmaker.Opener) (string, error) {
	code, err := r.rooms.Create(c.Request().Context(), settings, by)
	if err == nil {
		r.web.Limits.Remember(httpd.NetworkOf(c), code)
	}
	return code, err
}

// openerOf refuses somebody who is banned, or whose network has opened too many rooms lately. Neither applies to the operator.
func (r rooms) openerOf(c echo.Context) (matchmaker.Opener, error) {
	if r.web.Token.BorneBy(c) {
		return matchmaker.Opener{Operator: skipsAdmission(c)}, nil
	}
	from := httpd.NetworkOf(c)
	if err := r.bans.Check(room.Identity{Address: from, Key: string(store.KeyOf(secretOf(c)))}); err != nil {
		return matchmaker.Opener{}, err
	}
	return matchmaker.Opener{Address: from}, r.web.Limits.Creations.Take(from)
}

// settingTexts writes each value as a host would type it, so that both meet the same checks.
func settingTexts(fields map[string]any) (map[string]string, error) {
	values := map[string]string{}
	for name, field := range fields {
		switch value := field.(type) {
		case nil:
		case string:
			values[name] = value
		case []any:
			if name != "rules" {
				return nil, refusal.New(http.StatusBadRequest, "The setting {name} must be a text, a number, true or false.", "name", refusal.Quote(name))
			}
			for _, id := range value {
				values[name] += fmt.Sprint(id) + ","
			}
		case bool, float64:
			// A room's description has this field as a switch. Sent back, it would make "false" the password.
			if _, isSwitch := value.(bool); isSwitch && strings.EqualFold(name, "password") {
				return nil, refusal.New(http.StatusBadRequest, "The password must be a text. Leave it out for none.")
			}
			text, _ := json.Marshal(value) // it has just been JSON
			values[name] = string(text)
		default:
			return nil, refusal.New(http.StatusBadRequest, "The setting {name} must be a text, a number, true or false.", "name", refusal.Quote(name))
		}
	}
	return values, nil
}
