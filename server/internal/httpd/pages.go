package httpd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/text"
)

// GamePage is nearly every page that players see; its script picks the view from the address.
const GamePage = "index.html"

// ControllerPage makes a phone a controller for a shared screen. It is a page of its own, so that it stays small.
const ControllerPage = "controller.html"

// isForPlayers reports whether a page is translated, and closed on a private server. The admin panel is neither.
func isForPlayers(page string) bool { return page == GamePage || page == ControllerPage }

const gameName = "Glimwick"

// NoBundle is served in place of each page by a binary that has none.
const NoBundle = "This binary was built without the game's pages. Run `make` in the source folder, and start bin/glimwick.\n"

// maxPolicyBytes bounds the nodes' addresses in a page's policy: nginx takes 4 KB of headers. A page reaches the others by relay.
const maxPolicyBytes = 2048

// Preview is what a chat app shows for a link. The server's name follows its title.
type Preview struct {
	Title, Description text.Message
	// Typed is a title that somebody chose, which is shown in place of Title.
	Typed string
	// Picture is a path below the base path, or empty for the game's own.
	Picture string
}

// DefaultPreview is that of a page with none of its own.
var DefaultPreview = Preview{Description: text.Msg("Gather sparks, knock them out of your friends, and bank them before the round ends.")}

// These are written out in the game's page, and are replaced there by their translations.
var (
	pageDescription = text.Msg("Gather sparks, knock them out of your friends, and bank them before the round ends. A party game for the browser.")
	needsJavaScript = text.Msg("Glimwick needs JavaScript. Turn it on for this site, and reload.")
)

// Pages serves the bundle's HTML.
type Pages struct {
	config Config
	site   *Site
	rooms  cluster.Rooms
	gate   *Gate
	footer func(*Pages) []FooterPage
}

// Handler serves a page whose preview is always the same.
func (p *Pages) Handler(name string, shown Preview) echo.HandlerFunc {
	return func(c echo.Context) error { return p.Send(c, http.StatusOK, name, shown) }
}

// Built reports whether the binary holds the web bundle.
func (p *Pages) Built() bool { return p.site.pages[GamePage] != "" }

// Send fills in what a page of the bundle cannot know until it is served.
func (p *Pages) Send(c echo.Context, status int, name string, shown Preview) error {
	inviteKey := ""
	if isForPlayers(name) {
		if !p.gate.admits(c) { // an open route has found nothing
			return p.sendPasswordForm(c, status)
		}
		p.gate.Admit(c)
		inviteKey = p.gate.InviteKey()
	}
	page, built := p.site.pages[name]
	if !built {
		return c.String(http.StatusServiceUnavailable, NoBundle)
	}
	c.Response().Header().Set("Content-Security-Policy", contentPolicy+scriptPolicy(page)+p.socketPolicy())
	c.Response().Header().Set("Cache-Control", "private, no-cache") // it may carry a guest's cookie
	if isForPlayers(name) {
		c.Response().Header().Add("Vary", "Accept-Language")
	}
	spoken := p.languageOf(c, name)
	title := p.titled(cmp.Or(text.Isolate(shown.Typed), shown.Title.In(spoken.messages)))
	footer, _ := json.Marshal(p.footer(p)) // strings cannot fail
	return c.HTML(status, strings.NewReplacer(
		`<html lang="en">`, fmt.Sprintf(`<html lang="%s" dir="%s">`, spoken.tag, spoken.dir),
		`<title>Glimwick</title>`, "<title>"+html.EscapeString(title)+"</title>",
		`<title>Admin · Glimwick</title>`, "<title>"+html.EscapeString(p.titled("Admin"))+"</title>",
		meta("name", "glimwick-name", ""), meta("name", "glimwick-name", p.config.ServerName),
		meta("name", "glimwick-footer", ""), meta("name", "glimwick-footer", string(footer)),
		pageDescription.String(), html.EscapeString(pageDescription.In(spoken.messages)),
		needsJavaScript.String(), html.EscapeString(needsJavaScript.In(spoken.messages)),
		manifestFile, spoken.manifestName(),
		`<base href="/">`, `<base href="`+html.EscapeString(p.config.BasePath)+`">`,
		meta("name", "glimwick-build", ""), meta("name", "glimwick-build", p.site.build),
		meta("name", "glimwick-public-url", ""), meta("name", "glimwick-public-url", p.inviteURL(c.Request())),
		meta("name", "glimwick-invite-key", ""), meta("name", "glimwick-invite-key", inviteKey),
		`<!--preview-->`, p.previewTags(c, title, shown.Description.In(spoken.messages), cmp.Or(shown.Picture, "preview.png")),
	).Replace(page))
}

// ServerName is the operator's name for the server, or else the game's.
func (p *Pages) ServerName() string { return cmp.Or(p.config.ServerName, gameName) }

// titled adds the server's name to a page's title. web/src/pages/parts/announcer.tsx does the same for later titles.
func (p *Pages) titled(title string) string {
	switch {
	case title == "":
		return p.ServerName()
	case p.config.ServerName == "" && strings.Contains(title, gameName):
		return title
	}
	return title + " · " + p.ServerName()
}

// languageOf keeps the admin panel English.
func (p *Pages) languageOf(c echo.Context, page string) pageLanguage {
	if !isForPlayers(page) {
		return p.site.languages.list[0]
	}
	return p.site.languages.of(c.Request())
}

func meta(attribute, name, content string) string {
	return fmt.Sprintf(`<meta %s="%s" content="%s">`, attribute, name, html.EscapeString(content))
}

func (p *Pages) previewTags(c echo.Context, title, description, picture string) string {
	home := p.Home(c)
	return meta("property", "og:type", "website") +
		meta("property", "og:site_name", p.ServerName()) +
		meta("property", "og:title", title) +
		meta("property", "og:description", description) +
		meta("property", "og:image", home+picture) +
		meta("name", "twitter:card", "summary_large_image")
}

// inviteURL is where invites should point, or "" for wherever the page itself is. A link to
// localhost is of no use to a friend, so somebody at the server itself gets its LAN address.
func (p *Pages) inviteURL(r *http.Request) string {
	name := (&url.URL{Host: r.Host}).Hostname()
	address, _ := netip.ParseAddr(name)
	local := strings.HasSuffix("."+name, ".localhost") || address.IsLoopback() || address.IsUnspecified()
	if p.config.PublicURL == "" && p.config.LANURL != nil && local && peerOf(r).IsLoopback() && r.Header.Get("X-Forwarded-For") == "" {
		return p.config.LANURL()
	}
	return p.config.PublicURL
}

// Home is the absolute address of the home page, for links that leave the site.
func (p *Pages) Home(c echo.Context) string {
	return cmp.Or(p.inviteURL(c.Request()), c.Scheme()+"://"+c.Request().Host+p.config.BasePath)
}

// SocketURL is where browsers reach a node directly. It must have a PublicURL.
func SocketURL(node directory.Node) string {
	return "ws" + strings.TrimPrefix(node.PublicURL, "http") + "ws"
}

// socketPolicy is what a page's content policy must add for it to reach the nodes directly.
func (p *Pages) socketPolicy() string {
	var sockets strings.Builder
	for _, node := range p.rooms.Status().Nodes {
		if node.PublicURL != "" && sockets.Len() < maxPolicyBytes {
			sockets.WriteString(" " + SocketURL(node))
		}
	}
	if sockets.Len() == 0 {
		return ""
	}
	return "; connect-src 'self'" + sockets.String()
}

// IsCurrent reports whether a page of that build is up to date. In a rolling upgrade, that of either release is.
func (p *Pages) IsCurrent(build string) bool {
	return build == "" || build == p.site.build ||
		slices.ContainsFunc(p.rooms.Status().Nodes, func(node directory.Node) bool { return node.Build == build })
}
