package httpd

import (
	"fmt"
	"math"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/service/metrics"
)

func (s *Server) showLoop(c echo.Context) error {
	last, err := number(c, "last", math.MaxInt32)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		loop.Stats
		WriteSeconds float64 `json:"writeSeconds"`
	}{s.Loop.StatsOver(int(min(last, math.MaxInt32))), s.Hub.Stats().WriteSeconds})
}

func (s *Server) showHistory(c echo.Context) error {
	last, err := number(c, "last", metrics.Kept)
	if err != nil {
		return err
	}
	after, err := number(c, "after", 0)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.admin.recorder.History(int(min(last, metrics.Kept)), after))
}

func (s *Server) setBroadcastEvery(c echo.Context) (deed, error) {
	var body struct{ Ticks int }
	if err := readJSON(c, &body); err != nil {
		return deed{}, err
	}
	was := s.Loop.Stats().BroadcastEvery
	if err := s.Loop.SetBroadcastEvery(body.Ticks); err != nil {
		return deed{}, refusal(http.StatusBadRequest, `The field "ticks" is out of range: %v.`, err)
	}
	if body.Ticks != was {
		s.admin.recorder.Mark(time.Now(), fmt.Sprintf("every %d", body.Ticks))
	}
	return deed{detail: fmt.Sprintf("from %d to %d", was, body.Ticks)}, nil
}

// profilerRoutes leaves out pprof's cmdline, which would show a token that was given as a flag.
func profilerRoutes(debug *echo.Group) {
	handle := func(h http.HandlerFunc) echo.HandlerFunc { return echo.WrapHandler(h) }
	debug.GET("/pprof/*", handle(pprof.Index))
	debug.GET("/pprof/profile", handle(pprof.Profile))
	debug.GET("/pprof/trace", handle(pprof.Trace))
	debug.Match([]string{http.MethodGet, http.MethodPost}, "/pprof/symbol", handle(pprof.Symbol))
}
