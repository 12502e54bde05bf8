package httpd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

// This file turns a handler's error into its reply.

// refusal is an error whose text is for the sender.
func refusal(status int, format string, args ...any) error {
	return echo.NewHTTPError(status, fmt.Sprintf(format, args...))
}

// answerError replies {"error": text}, or with the game's own page where a person followed a bad link.
func (s *Server) answerError(err error, c echo.Context) {
	err = s.explainStoreError(err)
	status, text := http.StatusInternalServerError, "The server failed; its log says why."
	if refused, ok := errors.AsType[*echo.HTTPError](err); ok {
		status, text = refused.Code, fmt.Sprint(refused.Message)
	} else if goodbye, ok := errors.AsType[*protocol.Goodbye](err); ok {
		status, text = statusOf(goodbye.Reason), goodbye.Text
	} else if c.Request().Context().Err() == nil {
		s.log.Error("request failed", "route", c.Path(), "error", err)
	}
	if c.Response().Committed {
		return
	}
	// A reply that cannot be written has nobody left to read it.
	path := c.Request().URL.Path
	if errors.Is(err, echo.ErrNotFound) && !strings.HasPrefix(path, "/api/") && !strings.HasPrefix(path, "/assets/") {
		_ = s.sendPage(c, status, gamePage, defaultPreview)
		return
	}
	_ = c.JSON(status, map[string]string{"error": text})
}

// explainStoreError turns what any call of the store may fail with into a refusal, so that no handler has to.
func (s *Server) explainStoreError(err error) error {
	switch {
	case errors.Is(err, store.ErrRevoked):
		return refusal(http.StatusConflict, "This profile has just been deleted. Reload the page.")
	case errors.Is(err, store.ErrUnavailable) && !errors.Is(err, context.Canceled):
		s.advise("the database failed a request", "error", err)
		return refusal(http.StatusServiceUnavailable, "The server cannot reach its database just now. Try again soon.")
	}
	return err
}

func statusOf(reason protocol.Reason) int {
	switch reason {
	case protocol.ReasonNoSuchRoom, protocol.ReasonRoomClosed:
		return http.StatusNotFound
	case protocol.ReasonServerFull, protocol.ReasonStopping, protocol.ReasonUnavailable:
		return http.StatusServiceUnavailable
	case protocol.ReasonTooMany:
		return http.StatusTooManyRequests
	case protocol.ReasonBadName, protocol.ReasonMalformed:
		return http.StatusBadRequest
	default:
		return http.StatusForbidden
	}
}
