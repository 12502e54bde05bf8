package api

// This file reads a map from a request's body, and says what is wrong with a bad one.

import (
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/config"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/text"
	"glimwick/server/internal/text/maptext"
	"glimwick/shared/protocol"
)

// maxFaults bounds a BadMap. A text that is no map at all can have thousands.
const maxFaults = 200

// BadMap is the reply to a map that has faults. Like any error's, it has a sentence: the first fault, with its place.
type BadMap struct {
	Error  string          `json:"error"`
	Parts  []protocol.Part `json:"parts"`
	Faults []MapFault      `json:"faults"`
}

// mapRefusal describes the status 400 of a route that reads a map: a BadMap, or a refusal with another cause.
type mapRefusal struct {
	Error  string          `json:"error"`
	Parts  []protocol.Part `json:"parts"`
	Faults []MapFault      `json:"faults,omitempty"`
}

// A MapFault is an arena.Fault with its sentence: in English, and as a message to translate.
type MapFault struct {
	Line   int             `json:"line"`
	Column int             `json:"column"`
	Col    int             `json:"col"`
	Row    int             `json:"row"`
	Cause  string          `json:"cause"`
	Text   string          `json:"text"`
	Parts  []protocol.Part `json:"parts"`
}

// readMap parses the body, whatever type it claims. Give its error to refuseMap.
func readMap(c echo.Context) (*arena.Map, error) {
	source, err := readMapText(c)
	if err != nil {
		return nil, err
	}
	return arena.Parse(source)
}

func readMapText(c echo.Context) (string, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, arena.MaxTextBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return "", &refusal.Refusal{
			Status: http.StatusRequestEntityTooLarge, Message: maptext.Explain(arena.Fault{Cause: arena.TooLong, Number: arena.MaxTextBytes}),
		}
	}
	if err != nil {
		return "", refusal.BadRequest(err)
	}
	// What is in no known encoding is parsed as it is, and the parser names the place of the bytes that matter.
	if decoded, err := config.DecodeText("", body); err == nil {
		body = decoded
	}
	return string(body), nil
}

// refuseMap replies with a BadMap if the error is a map's faults, and returns any other error as it is.
func refuseMap(c echo.Context, err error) error {
	faults, bad := errors.AsType[arena.Faults](err)
	if !bad {
		return err
	}
	// Translators: {why} is a whole sentence, such as "A map needs at least one place for a beacon (B)."
	first := text.Msg("Line {line}, column {column}: {why}", "line", faults[0].Line, "column", faults[0].Column, "why", maptext.Explain(faults[0]))
	return c.JSON(http.StatusBadRequest, BadMap{first.String(), first.Parts(), explainFaults(faults)})
}

func explainFaults(faults arena.Faults) []MapFault {
	explained := []MapFault{}
	for _, f := range faults[:min(len(faults), maxFaults)] {
		why := maptext.Explain(f)
		explained = append(explained, MapFault{f.Line, f.Column, f.Col, f.Row, string(f.Cause), why.String(), why.Parts()})
	}
	return explained
}
