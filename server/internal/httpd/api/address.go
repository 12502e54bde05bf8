package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
)

// Address is where invites point.
type Address struct {
	// URL is the home page's, and ends with a slash.
	URL string `json:"url"`
}

// address lets an open page learn that the server's machine has joined another network.
type address struct{ pages *httpd.Pages }

func (a address) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/address", func(c echo.Context) error { return c.JSON(http.StatusOK, Address{a.pages.Home(c)}) }).
		Doc("Gives the address that invites carry.", Address{})
}
