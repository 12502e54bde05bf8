package httpd

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (s *Server) listScripts(c echo.Context) error {
	return c.JSON(http.StatusOK, s.scripts.Statuses())
}
