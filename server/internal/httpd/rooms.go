package httpd

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
)

const (
	// listingAge is how long one copy of the public list is served. However many ask, the loop is asked once in that time.
	listingAge = time.Second
	// loopPatience is how long the loop has to answer before the server counts as not ready.
	loopPatience = 5 * time.Second
)

// listing is the latest copy of the public list. Whoever holds mu renews it for all who wait.
type listing struct {
	mu      sync.Mutex
	expires time.Time
	rooms   []room.Summary // replaced, never changed
	err     error
}

func (s *Server) roomRoutes(e *echo.Echo) {
	e.Match(reading, "/api/rooms", s.listRooms)
	e.POST("/api/rooms", s.createRoom, s.placeLobby)
}

// publicRooms is the only way from an open route to the loop's rooms, and drops the unlisted ones.
func (s *Server) publicRooms() ([]room.Summary, error) {
	l := &s.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	if s.config.Now().Before(l.expires) {
		return l.rooms, l.err
	}
	// Not the request's context: one asker who leaves must not spoil the copy for the rest.
	ctx, cancel := context.WithTimeout(context.Background(), loopPatience)
	defer cancel()
	all, err := s.Loop.Rooms(ctx)
	l.rooms, l.err, l.expires = []room.Summary{}, nil, s.config.Now().Add(listingAge)
	if err != nil {
		l.err = refusal(http.StatusServiceUnavailable, "The game's loop does not answer: %v", err)
	}
	if s.Node != nil {
		l.rooms = s.Node.Listed()
		return l.rooms, l.err
	}
	for _, r := range all {
		if r.Public {
			l.rooms = append(l.rooms, r.Summary)
		}
	}
	return l.rooms, l.err
}

// publicRoom returns nil for a room that is unlisted, and also while the loop does not answer.
func (s *Server) publicRoom(code string) *room.Summary {
	if s.Node != nil {
		return s.Node.Public(code)
	}
	rooms, _ := s.publicRooms()
	for _, r := range rooms {
		if r.Code == code {
			return &r
		}
	}
	return nil
}

func (s *Server) listRooms(c echo.Context) error {
	rooms, err := s.publicRooms()
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, rooms)
}

func (s *Server) createRoom(c echo.Context) error {
	var fields map[string]any
	if err := readJSON(c, &fields); err != nil {
		return err
	}
	values, err := settingTexts(fields)
	if err != nil {
		return err
	}
	settings, err := options.Parse(values)
	if err != nil {
		return refusal(http.StatusBadRequest, "%v", err)
	}
	from, operator := networkOf(c), s.isAdmin(c)
	if !operator {
		if why := s.barred(room.Identity{Address: from}); why != nil {
			return why
		}
		if !s.limits.creations.take(from) {
			return s.tooMany(c, s.limits.creations, from)
		}
	}
	create := s.Loop.Create
	if s.Node != nil {
		create = s.Node.Create
	}
	code, err := create(c.Request().Context(), settings, openerOf(c, operator))
	if err != nil {
		return err
	}
	s.limits.remember(from, code, knownCodeAge)
	return c.JSON(http.StatusCreated, map[string]string{"code": code})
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
				return nil, refusal(http.StatusBadRequest, "The setting %.40q must be a text, a number, true or false.", name)
			}
			for _, id := range value {
				values[name] += fmt.Sprint(id) + ","
			}
		case bool, float64:
			// A room's description has this field as a switch. Sent back, it would make "false" the password.
			if _, isSwitch := value.(bool); isSwitch && strings.EqualFold(name, "password") {
				return nil, refusal(http.StatusBadRequest, "The password must be a text. Leave it out for none.")
			}
			text, _ := json.Marshal(value) // it has just been JSON
			values[name] = string(text)
		default:
			return nil, refusal(http.StatusBadRequest, "The setting %.40q must be a text, a number, true or false.", name)
		}
	}
	return values, nil
}
