package httpd

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/labstack/echo/v4"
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
