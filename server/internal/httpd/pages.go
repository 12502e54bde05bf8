package httpd

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
)

// gamePage is every page that players see; its script picks the view from the address.
const gamePage = "index.html"

const noBundle = "This binary was built without the game's pages. Run `make` in the source folder, and start bin/glimwick.\n"

// preview is what a chat app shows for a link.
type preview struct{ title, description string }

var (
	defaultPreview = preview{"Glimwick", "Gather sparks, knock them out of your friends, and bank them before the round ends."}
	invitePreview  = preview{"Join my game of Glimwick", "Open the link and play in your browser. You need no account."}
)

// HasPages reports whether the binary holds the web bundle.
func (s *Server) HasPages() bool { return s.site.pages[gamePage] != "" }

func (s *Server) pageRoutes(e *echo.Echo) {
	for _, path := range []string{"/", "/how-to-play", "/leaderboard", "/profile", "/how-to-play/", "/leaderboard/", "/profile/"} {
		e.Match(reading, path, func(c echo.Context) error { return s.sendPage(c, http.StatusOK, gamePage, defaultPreview) }, s.welcomeGuest)
	}
	e.Match(reading, "/r/:code", s.invitePage, s.welcomeGuest)
}

// invitePage looks only at the public list, so an unlisted room's page is that of a code with no room.
func (s *Server) invitePage(c echo.Context) error {
	shown := invitePreview
	if r := s.publicRoom(room.CleanCode(c.Param("code"))); r != nil && r.Title != "" {
		shown.title = r.Title + " · Glimwick"
	}
	return s.sendPage(c, http.StatusOK, gamePage, shown)
}

// sendPage fills in what a page of the bundle cannot know until it is served.
func (s *Server) sendPage(c echo.Context, status int, name string, shown preview) error {
	page, built := s.site.pages[name]
	if !built {
		return c.String(http.StatusServiceUnavailable, noBundle)
	}
	c.Response().Header().Set("Content-Security-Policy", contentPolicy+s.socketPolicy())
	c.Response().Header().Set("Cache-Control", "private, no-cache") // it may carry a guest's cookie
	return c.HTML(status, strings.NewReplacer(
		`<base href="/">`, `<base href="`+html.EscapeString(s.config.BasePath)+`">`,
		meta("name", "glimwick-build", ""), meta("name", "glimwick-build", s.site.build),
		meta("name", "glimwick-public-url", ""), meta("name", "glimwick-public-url", s.inviteURL(c.Request())),
		`<!--preview-->`, s.previewTags(c, shown),
	).Replace(page))
}

func meta(attribute, name, content string) string {
	return fmt.Sprintf(`<meta %s="%s" content="%s">`, attribute, name, html.EscapeString(content))
}

func (s *Server) previewTags(c echo.Context, shown preview) string {
	home := cmp.Or(s.config.PublicURL, c.Scheme()+"://"+c.Request().Host+s.config.BasePath)
	return meta("property", "og:type", "website") +
		meta("property", "og:site_name", "Glimwick") +
		meta("property", "og:title", shown.title) +
		meta("property", "og:description", shown.description) +
		meta("property", "og:image", home+"preview.png") +
		meta("name", "twitter:card", "summary_large_image")
}

// inviteURL is where invites should point, or "" for wherever the page itself is. A link to
// localhost is of no use to a friend, so somebody at the server itself gets its LAN address.
func (s *Server) inviteURL(r *http.Request) string {
	name := (&url.URL{Host: r.Host}).Hostname()
	address, _ := netip.ParseAddr(name)
	local := name == "localhost" || address.IsLoopback() || address.IsUnspecified()
	if s.config.PublicURL == "" && local && peerOf(r).IsLoopback() && r.Header.Get("X-Forwarded-For") == "" {
		return s.config.LANURL
	}
	return s.config.PublicURL
}
