package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/service/cluster"
)

// health is the probes of load balancers and uptime monitors.
type health struct{ rooms cluster.Rooms }

func (h health) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }).
		Doc("Says that the process is up.", openapi.Media("text/plain"))
	e.Match(httpd.Reading, "/readyz", h.ready).Doc("Says that the loop answers.", openapi.Media("text/plain"))
}

// ready says whether the loop answers. It asks through the public list, which is cached, so that probes cannot load the loop.
func (h health) ready(c echo.Context) error {
	if _, err := h.rooms.Listed(); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ready\n")
}
