package about

// This file makes a page of one Markdown file.

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"html/template"
	"math"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/text"
)

// maxTitleRunes bounds a title in the footer and the tab. The heading itself is shown whole.
const maxTitleRunes = 60

// A page is one file.
type page struct {
	file, title string
	// language is "" if neither the file's name nor its front matter says.
	language, dir string
	source        []byte
	// needsHeading is true if the title is not from the text.
	needsHeading bool
	// rendered caches the HTML, keyed by the reader's link to the home page. That link has the reader's ?lang=, which the
	// links between pages keep too.
	rendered sync.Map
}

var (
	// frontMatter matches the YAML or TOML block that site generators put at the top of a file. It does not match a
	// horizontal rule that is followed by prose.
	frontMatter = regexp.MustCompile(`(?s)\A\s*(?:---|\+\+\+)[ \t]*\n((?:[\w-]+[ \t]*[:=].*?\n)??)(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|\z)`)
	frontField  = regexp.MustCompile(`(?m)^(title|lang)[ \t]*[:=][ \t]*["']?(.*?)["']?[ \t]*$`)
	// stuckHeading has a no-break space after its #, as a Mac types when Option is still held.
	stuckHeading = regexp.MustCompile(`(?m)^(#+)\x{a0}`)
)

func parsePage(file string, source []byte) *page {
	source = stuckHeading.ReplaceAll(source, []byte("$1 "))
	fields := map[string]string{}
	if found := frontMatter.FindSubmatch(source); found != nil {
		source = source[len(found[0]):]
		for _, field := range frontField.FindAllStringSubmatch(string(found[1]), -1) {
			fields[field[1]] = field[2]
		}
	}
	name, language := splitName(file)
	p := &page{file: file, source: source, language: cmp.Or(language, baseLanguage(fields["lang"]))}
	tree := parseMarkdown(source)
	p.dir = directionOf(plainText(tree, source))
	if heading := firstHeading(tree); heading != nil && (heading.Level == 1 || fields["title"] == "") {
		p.title = tidyTitle(plainText(heading, source))
	}
	if p.title == "" {
		stem := markdownEnding.ReplaceAllString(file, "")
		if language != "" {
			stem = stem[:strings.LastIndex(stem, ".")]
		}
		p.title, p.needsHeading = cmp.Or(tidyTitle(fields["title"]), tidyTitle(stem), name), true
	}
	return p
}

func firstHeading(tree ast.Node) *ast.Heading {
	for block := tree.FirstChild(); block != nil; block = block.NextSibling() {
		if heading, is := block.(*ast.Heading); is {
			return heading
		}
	}
	return nil
}

func tidyTitle(title string) string {
	title, _ = text.Clean(norm.NFC.String(title), math.MaxInt) // a blank one is ""
	if runes := []rune(title); len(runes) > maxTitleRunes {
		return string(runes[:maxTitleRunes-1]) + "…"
	}
	return title
}

// directionOf returns the writing direction that most of a text's letters have. A browser would go by the first letter,
// which is wrong for an Arabic page that begins with "Glimwick".
func directionOf(words string) string {
	lead := 0
	for _, r := range words {
		if text.IsRightToLeft(r) {
			lead++
		} else if unicode.IsLetter(r) {
			lead--
		}
	}
	if lead > 0 {
		return "rtl"
	}
	return "ltr"
}

// html returns the page as an article, which has its own language and direction.
func (p *page) html(reader httpd.Reader) template.HTML {
	if known, found := p.rendered.Load(reader.Link("")); found {
		return known.(template.HTML)
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "<article class=\"prose\" lang=\"%s\" dir=\"%s\">\n", p.language, p.dir)
	if p.needsHeading {
		fmt.Fprintf(&out, "<h1>%s</h1>\n", html.EscapeString(p.title))
	}
	renderMarkdown(&out, p.source, reader)
	out.WriteString("</article>\n")
	article := template.HTML(out.String())
	p.rendered.Store(reader.Link(""), article)
	return article
}
