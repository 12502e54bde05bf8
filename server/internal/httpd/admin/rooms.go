package admin

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// rooms shows and acts on rooms. A route about one room has been relayed to the node that has it.
type rooms struct {
	rooms    *matchmaker.Matchmaker
	operator moderation.Operator
	nodes    *Nodes
	limits   *httpd.Limits
}

func (r rooms) list(c echo.Context) error {
	rooms, err := r.nodes.allRooms(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, rooms)
}

func (r rooms) show(c echo.Context) error {
	details, err := r.rooms.Details(c.Request().Context(), httpd.CodeOf(c))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, details)
}

func (r rooms) close(c echo.Context) (outcome, error) {
	return outcome{subject: httpd.CodeOf(c)}, r.rooms.Close(c.Request().Context(), httpd.CodeOf(c))
}

type watchReply struct {
	Code  string `json:"code"`
	Token string `json:"token"`
}

func (r rooms) watch(c echo.Context) (outcome, error) {
	code := httpd.CodeOf(c)
	token, err := r.operator.Watch(c.Request().Context(), code)
	if err == nil {
		r.limits.Remember(httpd.NetworkOf(c), code)
	}
	return outcome{subject: code, reply: watchReply{code, token}}, err
}

// A sanction is something done to one person in a room. It returns their name.
type sanction func(ctx context.Context, who moderation.Target) (name string, err error)

func onPlayer(apply sanction) action {
	return func(c echo.Context) (outcome, error) {
		id, err := httpd.Number(c, "id", 0)
		if err != nil {
			return outcome{}, err
		}
		who := moderation.Target{Room: httpd.CodeOf(c), Member: int(min(id, protocol.MaxID+1)), Name: c.QueryParam("name")}
		name, err := apply(c.Request().Context(), who)
		switch {
		case errors.Is(err, room.ErrNoSuchPerson) && who.Name != "":
			err = refusal.New(http.StatusNotFound, "{name} has left room {code}, or has another name.", "name", refusal.Quote(who.Name), "code", who.Room)
		case errors.Is(err, room.ErrNoSuchPerson):
			err = refusal.New(http.StatusNotFound, "No person in room {code} has the id {id}. They may have left.", "code", httpd.CodeOf(c), "id", int(id))
		}
		return outcome{subject: name, detail: "in room " + httpd.CodeOf(c)}, err
	}
}

type announceReply struct {
	MissedNodes int `json:"missedNodes"`
}

func (r rooms) announce(c echo.Context) (outcome, error) {
	var body struct{ Text string }
	if err := httpd.ReadJSON(c, &body); err != nil {
		return outcome{}, err
	}
	line, err := text.Clean(body.Text, protocol.MaxChatLength)
	switch {
	case err != nil:
		return outcome{}, refuseText("text", err)
	case len(line) > protocol.MaxTextBytes:
		return outcome{}, refusal.New(http.StatusBadRequest, "The text takes {bytes} bytes, and may take {limit} at most.", "bytes", len(line), "limit", protocol.MaxTextBytes)
	}
	if err := r.operator.Announce(c.Request().Context(), line); err != nil {
		return outcome{}, err
	}
	done := outcome{detail: line}
	_, missed := r.nodes.tell(c.Request().Context(), news{Announcement: line})
	if missed > 0 {
		done.reply = announceReply{missed}
	}
	return done, nil
}

// refuseText says why text.Clean refused what the operator typed into a field of a request.
func refuseText(field string, err error) error {
	if long, is := errors.AsType[*text.TooLongError](err); is {
		return refusal.New(http.StatusBadRequest, "The {field} has {length} characters, and may have {limit} at most.", "field", field, "length", long.Length, "limit", long.Limit)
	}
	if errors.Is(err, text.ErrBlank) {
		return refusal.New(http.StatusBadRequest, "The {field} is blank.", "field", field)
	}
	return refusal.New(http.StatusBadRequest, "The {field} is not valid UTF-8.", "field", field)
}
