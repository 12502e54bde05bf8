package httpd

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/room"
)

func (s *Server) adminRoutes(admin *echo.Group) {
	admin.GET("/loop", func(c echo.Context) error { return c.JSON(http.StatusOK, s.Loop.Stats()) })
	admin.GET("/rooms", s.adminRooms)
	admin.GET("/rooms/:code", s.adminRoom)
}

func (s *Server) adminRooms(c echo.Context) error {
	rooms, err := s.Loop.Rooms(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, rooms)
}

func (s *Server) adminRoom(c echo.Context) error {
	details, err := s.Loop.Room(c.Request().Context(), room.CleanCode(c.Param("code")))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, details)
}
