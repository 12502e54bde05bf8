package httpd

// This file serves the pages that the server writes itself, which need no script.

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/text"
)

//go:embed document.html
var documentSource string

var documentShell = template.Must(template.New("document").Parse(documentSource))

// A Document is a page that the server writes itself.
type Document struct {
	// Title is for the tab and for link previews, where the server's name follows it.
	Title string
	// Body has the page's heading too.
	Body template.HTML
	// Narrow makes it a small panel in the middle of the screen, for a form.
	Narrow bool
	// Script, if set, names an entry of the bundle to run.
	Script string
}

// A FooterPage is a page that the home page and every document link to.
type FooterPage struct {
	// Path is below the base path, and escaped.
	Path string `json:"path"`
	// Titles are by language, with no script or region. That of "" is for all other languages.
	Titles map[string]string `json:"titles"`
}

// A Reader is whoever asked for a document: their language, and links that keep it.
type Reader struct {
	Tag, Dir string

	messages        text.Translations
	basePath, query string
}

// ReaderOf follows ?lang=, and then Accept-Language.
func (p *Pages) ReaderOf(c echo.Context) Reader {
	spoken := p.site.languages.of(c.Request())
	reader := Reader{Tag: spoken.tag, Dir: spoken.dir, messages: spoken.messages, basePath: p.config.BasePath}
	if c.QueryParam("lang") != "" {
		reader.query = "?lang=" + url.QueryEscape(spoken.tag)
	}
	return reader
}

// Language is the reader's tag with no script or region, such as zh.
func (r Reader) Language() string { return withoutRegion(r.Tag) }

func withoutRegion(tag string) string {
	language, _, _ := strings.Cut(tag, "-")
	return language
}

// T returns a message in the reader's language, as plain text.
func (r Reader) T(message text.Message) string { return message.In(r.messages) }

// Link returns the address of an escaped path below the base path. That of "" is the home page's.
func (r Reader) Link(path string) string { return r.basePath + path + r.query }

// InEachLanguage returns a message as the titles of a FooterPage.
func (p *Pages) InEachLanguage(message text.Message) map[string]string {
	titles := map[string]string{"": message.String()}
	for _, spoken := range p.site.languages.list[1:] {
		titles[withoutRegion(spoken.tag)] = message.In(spoken.messages)
	}
	return titles
}

// A Link is a FooterPage for one reader.
type Link struct {
	URL, Title string
	// Current is true for the page that was asked for.
	Current bool
}

// FooterLinks returns the footer's pages in the language of a request.
func (p *Pages) FooterLinks(c echo.Context) (links []Link) {
	reader := p.ReaderOf(c)
	for _, page := range p.footer(p) {
		title := cmp.Or(page.Titles[reader.Language()], page.Titles[""])
		links = append(links, Link{reader.Link(page.Path), title, c.Request().URL.EscapedPath() == "/"+page.Path})
	}
	return links
}

// SendDocument puts a document between the server's name, which leads home, and the footer.
func (p *Pages) SendDocument(c echo.Context, status int, document Document) error {
	reader := p.ReaderOf(c)
	links := append([]Link{{URL: reader.Link(""), Title: reader.T(text.Msg("Home"))}}, p.FooterLinks(c)...)
	title := p.titled(document.Title)
	var page strings.Builder
	err := documentShell.Execute(&page, map[string]any{
		"Document": document, "Reader": reader, "Links": links,
		"Title": title, "Name": p.ServerName(), "Base": p.config.BasePath,
		"Stylesheet": p.site.entry("document", ".css"), "Script": p.site.entry(document.Script, ".js"),
		"Preview": template.HTML(p.previewTags(c, title, reader.T(DefaultPreview.Description), "preview.png")),
	})
	if err != nil {
		return err
	}
	c.Response().Header().Add("Vary", "Accept-Language")
	return c.HTML(status, page.String())
}
