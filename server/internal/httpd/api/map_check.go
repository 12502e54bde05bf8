package api

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
)

// MapCheck is what the parser makes of a text.
type MapCheck struct {
	// Faults is empty for a map that can be played.
	Faults []MapFault `json:"faults"`
	// Draft is there if the text reads as a drawing, even one with faults such as a gate that has no twin.
	Draft *MapDraft `json:"draft,omitempty"`
	// FewestPlayers and MostPlayers are how many it suits, or 0 if it has faults.
	FewestPlayers int `json:"fewestPlayers"`
	MostPlayers   int `json:"mostPlayers"`
}

// MapDraft is an arena.Draft, with its theme by name.
type MapDraft struct {
	Name   string   `json:"name"`
	Author string   `json:"author"`
	Theme  string   `json:"theme"`
	Rows   []string `json:"rows"`
}

// mapChecks is the route that the editor asks after each stroke. Faults are its answer, so they get a 200.
type mapChecks struct{ limits *httpd.Limits }

func (m mapChecks) mount(e *httpd.Router) {
	e.POST("/api/maps/check", m.check).Doc("Parses a map and lists its faults. It stores nothing.", MapCheck{}).Body(openapi.Media("text/plain"))
}

func (m mapChecks) check(c echo.Context) error {
	if err := m.limits.MapTexts.Take(httpd.NetworkOf(c)); err != nil {
		return err
	}
	source, err := readMapText(c)
	if err != nil {
		return err
	}
	parsed, err := arena.Parse(source)
	faults, _ := errors.AsType[arena.Faults](err)
	reply := MapCheck{Faults: explainFaults(faults)}
	if parsed != nil {
		reply.FewestPlayers, reply.MostPlayers = parsed.Suits()
	}
	if draft, ok := arena.ReadDraft(source); ok {
		reply.Draft = &MapDraft{draft.Name, draft.Author, arena.ThemeNames[draft.Theme], draft.Rows}
	}
	return c.JSON(http.StatusOK, reply)
}
