package httpd

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func (s *Server) adminRooms(c echo.Context) error {
	rooms, err := s.ownRooms(c.Request().Context())
	if err != nil {
		return err
	}
	for _, other := range askAll[[]placedRoom](c.Request().Context(), s, "rooms", nil) {
		rooms = append(rooms, other.value...)
	}
	return c.JSON(http.StatusOK, rooms)
}

func (s *Server) adminRoom(c echo.Context) error {
	details, err := s.Loop.Room(c.Request().Context(), codeOf(c))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, details)
}

func (s *Server) closeRoom(c echo.Context) (deed, error) {
	return deed{subject: codeOf(c)}, s.Loop.CloseRoom(c.Request().Context(), codeOf(c))
}

func (s *Server) watchRoom(c echo.Context) (deed, error) {
	code := codeOf(c)
	token, err := s.Loop.SeatOperator(c.Request().Context(), code)
	if err == nil {
		s.limits.remember(networkOf(c), code, knownCodeAge)
	}
	return deed{subject: code, reply: map[string]string{"code": code, "token": token}}, err
}

// A sanction is something done to one person in a room. It returns their name.
type sanction func(ctx context.Context, code string, member int) (name string, err error)

func (s *Server) muting(muted bool) sanction {
	return func(ctx context.Context, code string, member int) (string, error) {
		return s.Loop.Mute(ctx, code, member, muted)
	}
}

func onPlayer(apply sanction) action {
	return func(c echo.Context) (deed, error) {
		id, err := number(c, "id", 0)
		if err != nil {
			return deed{}, err
		}
		name, err := apply(c.Request().Context(), codeOf(c), int(min(id, protocol.MaxID+1)))
		if errors.Is(err, room.ErrNoSuchPerson) {
			err = refusal(http.StatusNotFound, "No person in room %s has the id %d. They may have left.", codeOf(c), id)
		}
		return deed{subject: name, detail: "in room " + codeOf(c)}, err
	}
}

func (s *Server) announce(c echo.Context) (deed, error) {
	var body struct{ Text string }
	if err := readJSON(c, &body); err != nil {
		return deed{}, err
	}
	line, err := text.Clean(body.Text, protocol.MaxChatLength)
	switch {
	case err != nil:
		return deed{}, refusal(http.StatusBadRequest, "The text %v.", err)
	case len(line) > protocol.MaxTextBytes:
		return deed{}, refusal(http.StatusBadRequest, "The text takes %d bytes, and may take %d at most.", len(line), protocol.MaxTextBytes)
	}
	if err := s.Loop.Announce(c.Request().Context(), line); err != nil {
		return deed{}, err
	}
	done := deed{detail: line}
	if _, missed := s.spread(c.Request().Context(), news{Announcement: line}); missed > 0 {
		done.reply = map[string]int{"missedNodes": missed}
	}
	return done, nil
}
