package admin

import (
	"fmt"
	"math"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/metrics"
)

// ticks shows how the loop is doing, and changes how often it broadcasts.
type ticks struct {
	engine   *engine.Engine
	hub      *transport.Hub
	recorder *metrics.Recorder
}

type loopReply struct {
	engine.Stats
	WriteSeconds float64 `json:"writeSeconds"`
}

func (t ticks) show(c echo.Context) error {
	last, err := httpd.Number(c, "last", math.MaxInt32)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, loopReply{t.engine.StatsOver(int(min(last, math.MaxInt32))), t.hub.Stats().WriteSeconds})
}

func (t ticks) history(c echo.Context) error {
	last, err := httpd.Number(c, "last", metrics.Kept)
	if err != nil {
		return err
	}
	after, err := httpd.Number(c, "after", 0)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, t.recorder.History(int(min(last, metrics.Kept)), after))
}

func (t ticks) setBroadcastEvery(c echo.Context) (outcome, error) {
	var body struct{ Ticks int }
	if err := httpd.ReadJSON(c, &body); err != nil {
		return outcome{}, err
	}
	was := t.engine.Stats().BroadcastEvery
	if err := t.engine.Loop.SetBroadcastEvery(body.Ticks); err != nil {
		return outcome{}, refusal.New(http.StatusBadRequest, `The field "ticks" is out of range: {cause}.`, "cause", err.Error())
	}
	if body.Ticks != was {
		t.recorder.Mark(time.Now(), fmt.Sprintf("every %d", body.Ticks))
	}
	return outcome{detail: fmt.Sprintf("from %d to %d", was, body.Ticks)}, nil
}

// profilerRoutes leaves out pprof's cmdline, which would show a token that was given as a flag.
func profilerRoutes(debug *echo.Group) {
	handle := func(h http.HandlerFunc) echo.HandlerFunc { return echo.WrapHandler(h) }
	debug.GET("/pprof/*", handle(pprof.Index))
	debug.GET("/pprof/profile", handle(pprof.Profile))
	debug.GET("/pprof/trace", handle(pprof.Trace))
	debug.Match([]string{http.MethodGet, http.MethodPost}, "/pprof/symbol", handle(pprof.Symbol))
}
