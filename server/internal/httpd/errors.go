package httpd

// This file turns a handler's error, or its panic, into its reply.

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// RequestDeadline is how long the loop or the database has to answer a route that has WithDeadline.
const RequestDeadline = 5 * time.Second

// observe also logs each request at debug level. It logs the route and not the path, which may hold the code of an unlisted room.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		defer func() {
			if cause := recover(); cause != nil {
				c.Error(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
			s.Log.Debug("request", "method", c.Request().Method, "route", c.Path(),
				"status", c.Response().Status, "address", c.RealIP(), "took", time.Since(began))
		}()
		if err := next(c); err != nil {
			c.Error(err)
		}
		return nil
	}
}

// An errorReply says why a request was refused: in English, and as a message to translate.
type errorReply struct {
	Error string          `json:"error"`
	Parts []protocol.Part `json:"parts"`
}

// answerError replies with an errorReply, or with the game's own page where a person followed a bad link.
func (s *Server) answerError(err error, c echo.Context) {
	refused := s.explain(err, c)
	if c.Response().Committed {
		return
	}
	if refused.RetryAfter > 0 {
		c.Response().Header().Set("Retry-After", strconv.Itoa(refused.RetryAfter))
	}
	// A reply that cannot be written has nobody left to read it.
	path := c.Request().URL.Path
	if errors.Is(err, echo.ErrNotFound) && !strings.HasPrefix(path, "/api/") && !strings.HasPrefix(path, "/assets/") {
		_ = s.Pages.Send(c, refused.Status, GamePage, DefaultPreview)
		return
	}
	_ = c.JSON(refused.Status, errorReply{refused.Message.String(), refused.Message.Parts()})
}

// explain returns the answer to an error, and logs the error if the fault is the server's.
func (s *Server) explain(err error, c echo.Context) *refusal.Refusal {
	if routing, is := errors.AsType[*echo.HTTPError](err); is {
		return &refusal.Refusal{Status: routing.Code, Message: routingMessage(routing)}
	}
	if errors.Is(err, store.ErrUnavailable) && !errors.Is(err, context.Canceled) {
		s.Advice.Warn("the database failed a request", "error", err)
	}
	if errors.Is(err, store.ErrDamaged) {
		s.Advice.Warn("a request found the database damaged", "error", err)
	}
	if refused := refusal.Of(err); refused != nil {
		return refused
	}
	if c.Request().Context().Err() == nil {
		s.Log.Error("request failed", "route", c.Path(), "error", err)
	}
	return &refusal.Refusal{Status: http.StatusInternalServerError, Message: text.Msg("The server failed; its log says why.")}
}

func routingMessage(routing *echo.HTTPError) text.Message {
	switch routing.Code {
	case http.StatusNotFound:
		// Translators: HTTP's status 404.
		return text.Msg("Not Found")
	case http.StatusMethodNotAllowed:
		// Translators: HTTP's status 405.
		return text.Msg("Method Not Allowed")
	}
	return text.Msg("Something went wrong ({cause}).", "cause", fmt.Sprint(routing.Message))
}

// WithDeadline bounds the wait for the loop or the database. The admin panel matters most when one of them is stuck.
func WithDeadline(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx, cancel := context.WithTimeout(c.Request().Context(), RequestDeadline)
		defer cancel()
		c.SetRequest(c.Request().WithContext(ctx))
		err := next(c)
		if errors.Is(err, context.DeadlineExceeded) {
			return refusal.New(http.StatusServiceUnavailable, "The loop or the database did not answer within {seconds}s. Look before you try again.",
				"seconds", int(RequestDeadline.Seconds()))
		}
		if err != nil {
			c.Error(err) // while the context lives: a failure after its end is taken for a client that left
		}
		return nil
	}
}
