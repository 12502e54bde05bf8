package httpd

import "github.com/labstack/echo/v4"

// Echo lets a test walk the route table.
func (s *Server) Echo() *echo.Echo { return s.echo }
