package httpd

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (s *Server) healthRoutes(e *echo.Echo) {
	e.Match(reading, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.Match(reading, "/readyz", s.ready)
}

// ready says whether the loop answers. It asks through the listing, so that probes cannot load the loop.
func (s *Server) ready(c echo.Context) error {
	if _, err := s.publicRooms(); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ready\n")
}
