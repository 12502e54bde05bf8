package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/service/playtest"
)

// playtests is the route that has bots try a map. It stores nothing, so any node of a cluster can answer.
type playtests struct {
	queue  *playtest.Queue
	limits *httpd.Limits
}

func (p playtests) mount(e *httpd.Router) {
	e.POST("/api/maps/test", p.test).Doc("Has bots play on a map, which takes about 5 s. A bad map gets 400, with a list of its faults.", playtest.Report{}).
		Body(openapi.Media("text/plain")).Also(http.StatusBadRequest, mapRefusal{})
}

func (p playtests) test(c echo.Context) error {
	network := httpd.NetworkOf(c)
	if err := p.limits.MapTexts.Take(network); err != nil {
		return err
	}
	m, err := readMap(c)
	if err != nil {
		return refuseMap(c, err)
	}
	if known := p.queue.Known(m); known != nil {
		return c.JSON(http.StatusOK, known)
	}
	if err := p.limits.Playtests.Take(network); err != nil {
		return err
	}
	report, err := p.queue.Test(c.Request().Context(), network, m)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, report)
}
