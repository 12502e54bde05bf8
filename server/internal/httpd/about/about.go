// Package about serves /about/NAME: the operator's Markdown files, and a page on what the server stores about a player.
// It is the only importer of the Markdown library.
package about

import (
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/text"
)

// privacyName is that of the built-in page. An operator's file of that name goes above it.
const privacyName = "privacy"

type routes struct {
	pages  *httpd.Pages
	folder *folder
	facts  Facts
}

// Mount adds the pages to a server, and to its footer. dir is the operator's folder, or "" for none.
// A file that cannot be used is logged, and only a folder that cannot be read is an error.
func Mount(web *httpd.Server, dir string, facts Facts) error {
	folder, err := openFolder(dir, web.Log, web.Now)
	if err != nil {
		return err
	}
	r := routes{web.Pages, folder, facts}
	web.Pages.Footer = r.footer
	web.Routes.Match(httpd.Reading, "/about", r.show).Page()
	web.Routes.Match(httpd.Reading, "/about/*", r.show).Page()
	return nil
}

func pathOf(name string) string { return "about/" + url.PathEscape(name) }

// footer lists the pages by name.
func (r routes) footer() []httpd.FooterPage {
	pages := r.folder.current()
	names := []string{privacyName}
	for name := range pages {
		names = append(names, name)
	}
	slices.Sort(names)
	var footer []httpd.FooterPage
	for _, name := range slices.Compact(names) {
		titles := r.pages.InEachLanguage(privacyTitle)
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
