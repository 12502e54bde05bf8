package api

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
)

// access is the way into a private server for a browser, and the way for a program to invite one.
type access struct{ gate *httpd.Gate }

// An accessRequest asks to be let in. Only one of its fields is needed.
type accessRequest struct {
	Password string `json:"password"`
	Invite   string `json:"invite"`
}

// An inviteReply has what follows #invite= in a link that lets people in, or "" if the server is public.
type inviteReply struct {
	Key string `json:"key"`
}

func (a access) mount(e *httpd.Router) {
	e.POST("/api/access", a.enter).Doc("Lets a browser into a private server, with a cookie.", nil).Body(accessRequest{})
	e.Match(httpd.Reading, "/api/invite", func(c echo.Context) error { return c.JSON(http.StatusOK, inviteReply{a.gate.InviteKey()}) }).
		Doc("Returns the key with which a link lets people into a private server.", inviteReply{})
}

func (a access) enter(c echo.Context) error {
	var given accessRequest
	if err := httpd.ReadJSON(c, &given); err != nil {
		return err
	}
	if err := a.gate.Try(c, cmp.Or(given.Password, given.Invite)); err != nil {
		return err
	}
	a.gate.Admit(c)
	return c.NoContent(http.StatusNoContent)
}
