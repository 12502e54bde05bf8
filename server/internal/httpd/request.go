package httpd

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd/refusal"
)

// This file reads what a request says, and refuses what it cannot read.

// maxBodyBytes bounds the body of a request.
const maxBodyBytes = 16 << 10

// ReadJSON decodes a request's body, whatever type it claims. An empty one leaves into as it is.
func ReadJSON(c echo.Context, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return refusal.New(http.StatusRequestEntityTooLarge, "The body is over the limit of {bytes} bytes.", "bytes", maxBodyBytes)
	}
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	if err == nil && len(body) > 0 {
		err = json.Unmarshal(body, into)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kind := fmt.Sprintf("%.40s", wrong.Value)
		if wrong.Field == "" {
			return refusal.New(http.StatusBadRequest, "The body must be a JSON object; this is a JSON {kind}.", "kind", kind)
		}
		return refusal.New(http.StatusBadRequest, "The field {field} cannot be a JSON {kind}.", "field", refusal.Quote(wrong.Field), "kind", kind)
	}
	if err != nil {
		return refusal.New(http.StatusBadRequest, "The body is not valid JSON: {cause}.", "cause", err.Error())
	}
	return nil
}

// Number reads a whole number from the path or the query, where it may be left out.
func Number(c echo.Context, name string, fallback int64) (int64, error) {
	typed := cmp.Or(c.Param(name), c.QueryParam(name))
	if typed == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(typed, 10, 64)
	if err != nil || n < 0 {
		return 0, refusal.New(http.StatusBadRequest, "{name} must be a whole number, 0 or more, and is {typed}.", "name", refusal.Quote(name), "typed", refusal.Quote(typed))
	}
	return n, nil
}

// CodeOf returns the room code in the path.
func CodeOf(c echo.Context) string { return room.CleanCode(c.Param("code")) }
