package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/text"
)

var (
	invitePreview = httpd.Preview{
		Title:       text.Msg("Join my game of Glimwick"),
		Description: text.Msg("Open the link and play in your browser. You need no account."),
	}
	replayPreview = httpd.Preview{
		Title:       text.Msg("A round of Glimwick"),
		Description: text.Msg("Watch the replay in your browser."),
	}
)

// pages are the addresses at which the game's page is served.
type pages struct {
	pages   *httpd.Pages
	rooms   cluster.Rooms
	cookies *cookies
}

func (p pages) mount(e *httpd.Router) {
	for _, path := range []string{"/", "/how-to-play", "/leaderboard", "/profile", "/editor", "/screen", "/how-to-play/", "/leaderboard/", "/profile/", "/editor/", "/screen/"} {
		e.Match(httpd.Reading, path, p.pages.Handler(httpd.GamePage, httpd.DefaultPreview), p.cookies.renew).Page()
	}
	e.Match(httpd.Reading, "/r/:code", p.invite, p.cookies.renewOnly).Page()
	// The shared screen is at screen, and a link may have a slash stuck to its end.
	e.Match(httpd.Reading, "/r/:code/*", p.invite, p.cookies.renewOnly).Page()
	e.Match(httpd.Reading, "/r/:code/controller", p.pages.Handler(httpd.ControllerPage, invitePreview), p.cookies.renewOnly).Page()
	e.Match(httpd.Reading, "/replay/:id", p.pages.Handler(httpd.GamePage, replayPreview)).Page()
}

// invite looks only at the public list, so an unlisted room's page is that of a code with no room.
func (p pages) invite(c echo.Context) error {
	preview := invitePreview
	if r := p.rooms.Public(httpd.CodeOf(c)); r != nil && r.Title != "" {
		if translatable, is := text.FromParts(r.TitleParts); is {
			preview.Title = translatable
		} else {
			preview.Typed = r.Title
		}
	}
	return p.pages.Send(c, http.StatusOK, httpd.GamePage, preview)
}
