package httpd

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/text"
)

// This file reads what a request says, and refuses what it cannot read.

// maxBodyBytes bounds the body of a request.
const maxBodyBytes = 16 << 10

// readJSON decodes a request's body, whatever type it claims. An empty one leaves into as it is.
func readJSON(c echo.Context, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return refusal(http.StatusRequestEntityTooLarge, "The body is over the limit of %d bytes.", maxBodyBytes)
	}
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); err == nil && len(body) > 0 {
		err = json.Unmarshal(body, into)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return refusal(http.StatusBadRequest, "The body must be a JSON object; this is a JSON %.40s.", wrong.Value)
		}
		return refusal(http.StatusBadRequest, "The field %.40q cannot be a JSON %.40s.", wrong.Field, wrong.Value)
	}
	if err != nil {
		return refusal(http.StatusBadRequest, "The body is not valid JSON: %v.", err)
	}
	return nil
}

// number reads a whole number from the path or the query, where it may be left out.
func number(c echo.Context, name string, fallback int64) (int64, error) {
	text := c.Param(name)
	if text == "" {
		if text = c.QueryParam(name); text == "" {
			return fallback, nil
		}
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return 0, refusal(http.StatusBadRequest, "%q must be a whole number, 0 or more, and is %.40q.", name, text)
	}
	return n, nil
}

// optionalText cleans what the operator typed into a field that may be left blank.
func optionalText(name, typed string, limit int) (string, error) {
	clean, err := text.Clean(typed, limit)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return "", refusal(http.StatusBadRequest, "The %s %v.", name, err)
	}
	return clean, nil
}

func codeOf(c echo.Context) string { return room.CleanCode(c.Param("code")) }
