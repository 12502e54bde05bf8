package httpd

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

// reading are the methods of a route that only reads. Link checkers and uptime monitors send HEAD.
var reading = []string{http.MethodGet, http.MethodHead}

// routes are written from "/": stripBasePath has taken the base path off by the time they are matched.
// Echo's Gzip and Timeout middlewares are absent on purpose, as each breaks WebSockets.
func (s *Server) routes() (*echo.Echo, error) {
	sameSite, err := s.refuseOtherSites()
	if err != nil {
		return nil, err
	}
	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	e.IPExtractor, e.SchemeExtractor = echo.ExtractIPFromXFFHeader(s.trust()...), s.relayedScheme(echo.ExtractSchemeFromHeaders(s.trust()...))
	e.Pre(s.observe, s.vetForwarding, s.acceptRelayed, s.securityHeaders, sameSite, s.stripBasePath)

	s.assetRoutes(e)
	s.pageRoutes(e)
	s.healthRoutes(e)
	s.socketRoutes(e)
	s.roomRoutes(e)
	s.replayRoutes(e)
	s.profileRoutes(e)
	s.adminRoutes(e)
	s.nodeRoutes(e)
	return e, nil
}

// observe turns a handler's error or panic into a reply, and logs the request at debug level.
// It logs the route and not the path, which may hold the code of an unlisted room.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		defer func() {
			if cause := recover(); cause != nil {
				c.Error(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
			s.log.Debug("request", "method", c.Request().Method, "route", c.Path(),
				"status", c.Response().Status, "address", c.RealIP(), "took", time.Since(began))
		}()
		if err := next(c); err != nil {
			c.Error(err)
		}
		return nil
	}
}

// refusal is an error whose text is for the sender.
func refusal(status int, format string, args ...any) error {
	return echo.NewHTTPError(status, fmt.Sprintf(format, args...))
}

// answerError replies {"error": text}, or with the game's own page where a person followed a bad link.
func (s *Server) answerError(err error, c echo.Context) {
	if errors.Is(err, store.ErrUnavailable) {
		err = s.unavailable(err)
	}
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
