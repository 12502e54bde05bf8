// Package about serves /about/NAME: the operator's Markdown files, and a page on what the server stores about a player.
// It is the only importer of the Markdown library.
package about

import (
	"html/template"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/text"
)

// privacyName is that of the built-in page. An operator's file of that name goes above it.
const privacyName = "privacy"

// Section is all the pages below /about.
type Section struct {
	folder *folder
	facts  Facts
}

// Open reads the operator's pages. dir is their folder, or "" for none.
// A file that cannot be used is logged, and only a folder that cannot be read is an error.
func Open(dir string, facts Facts, log *slog.Logger, now func() time.Time) (*Section, error) {
	folder, err := openFolder(dir, log, now)
	if err != nil {
		return nil, err
	}
	return &Section{folder, facts}, nil
}

// routes serves a Section on one server.
type routes struct {
	*Section
	pages *httpd.Pages
}

// Mount adds the section's routes to a server.
func (s *Section) Mount(web *httpd.Server) {
	r := routes{s, web.Pages}
	web.Routes.Match(httpd.Reading, "/about", r.show).Page()
	web.Routes.Match(httpd.Reading, "/about/*", r.show).Page()
}

func pathOf(name string) string { return "about/" + url.PathEscape(name) }

// Footer lists the pages in the order of their names, for httpd.Parts.
func (s *Section) Footer(translator *httpd.Pages) []httpd.FooterPage {
	pages := s.folder.current()
	names := []string{privacyName}
	for name := range pages {
		names = append(names, name)
	}
	slices.Sort(names)
	var footer []httpd.FooterPage
	for _, name := range slices.Compact(names) {
		titles := translator.InEachLanguage(privacyTitle)
		if versions := pages[name]; versions != nil {
			titles = versions.titles()
		}
		footer = append(footer, httpd.FooterPage{Path: pathOf(name), Titles: titles})
	}
	return footer
}

// show looks the name up among the pages that have been read, so no address reaches the disk.
func (r routes) show(c echo.Context) error {
	reader := r.pages.ReaderOf(c)
	typed := strings.Trim(strings.TrimPrefix(c.Request().URL.Path, "/about"), "/")
	if typed == "" {
		return r.list(c, http.StatusOK, text.Msg("About this server"))
	}
	name, language := splitName(typed)
	if language == "" {
		language = reader.Language()
	}
	var document httpd.Document
	switch versions := r.folder.current()[name]; {
	case strings.Contains(typed, "/"), versions == nil && name != privacyName:
		return r.list(c, http.StatusNotFound, text.Msg("This server has no such page"))
	case versions != nil:
		page := versions.in(language)
		document = httpd.Document{Title: page.title, Body: page.html(reader)}
	}
	if name == privacyName {
		if err := r.facts.addTo(&document, reader); err != nil {
			return err
		}
	}
	return r.pages.SendDocument(c, http.StatusOK, document)
}

var listPage = template.Must(template.New("list").Parse(`<article class="prose"><h1>{{.Title}}</h1>
<ul>{{range .Links}}<li><a href="{{.URL}}"><bdi>{{.Title}}</bdi></a></li>{{end}}</ul></article>`))

// list answers with the pages that there are.
func (r routes) list(c echo.Context, status int, heading text.Message) error {
	title := r.pages.ReaderOf(c).T(heading)
	var body strings.Builder
	if err := listPage.Execute(&body, map[string]any{"Title": title, "Links": r.pages.FooterLinks(c)}); err != nil {
		return err
	}
	return r.pages.SendDocument(c, status, httpd.Document{Title: title, Body: template.HTML(body.String())})
}
