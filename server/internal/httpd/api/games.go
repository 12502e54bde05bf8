package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/game"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/script"
)

// Game is a mode, as a page outside a room needs it to show a stored result.
type Game struct {
	// ID is what the room option game takes, and what a result has.
	ID string `json:"id"`
	// Name is in English, and is an id in the translations of Script.
	Name   string `json:"name"`
	Script string `json:"script"`
	// Timed is true if its score is a number of seconds.
	Timed bool `json:"timed"`
	// Together is true if everybody wins or loses it at once, so that a place means nothing.
	Together bool `json:"together"`
}

// games lists the modes that the server's scripts declare.
type games struct{ scripts *script.Library }

func (g games) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/games", g.list).Doc("Lists the modes, but for Sparks.", []Game{})
}

func (g games) list(c echo.Context) error {
	list := []Game{}
	for _, rule := range g.scripts.Rules() {
		if m := rule.Mode; m != nil {
			list = append(list, Game{
				ID: rule.ID, Name: rule.Name, Script: rule.Script,
				Timed: m.Columns[0].Seconds, Together: m.Win == game.Together,
			})
		}
	}
	return c.JSON(http.StatusOK, list)
}
