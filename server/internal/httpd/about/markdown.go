package about

// This file turns Markdown into HTML in which nothing runs, and nothing is fetched.

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"glimwick/server/internal/httpd"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(
		// The content policy allows no style attribute.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.Linkify,
	),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(htmlAsText{}, 0))),
)

// linkSchemes are all that a link may have. That of a relative one is "".
var linkSchemes = []string{"", "http", "https", "mailto", "tel", "xmpp", "matrix"}

func parseMarkdown(source []byte) ast.Node { return markdown.Parser().Parse(text.NewReader(source)) }

// descendants returns a node and all below it, in the order of the text.
func descendants(root ast.Node) (nodes []ast.Node) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

func renderMarkdown(out *bytes.Buffer, source []byte, reader httpd.Reader) {
	tree, anchors := parseMarkdown(source), map[string]int{}
	for _, node := range descendants(tree) {
		switch node := node.(type) {
		case *ast.Heading:
			anchor := cmp.Or(slug(plainText(node, source)), "heading")
			if anchors[anchor]++; anchors[anchor] > 1 {
				anchor = fmt.Sprintf("%s-%d", anchor, anchors[anchor]-1)
			}
			node.SetAttributeString("id", []byte(anchor))
		case *ast.Link:
			if address, allowed := addressOf(node.Destination, reader); allowed {
				node.Destination = []byte(address)
			} else {
				unwrap(node)
			}
		case *ast.AutoLink:
			if _, allowed := addressOf(node.URL(source), reader); !allowed {
				node.Parent().ReplaceChild(node.Parent(), node, ast.NewString(node.Label(source)))
			}
		case *ast.Image: // the folder's pictures are not served, and the content policy allows none from elsewhere
			unwrap(node)
		}
	}
	_ = markdown.Renderer().Render(out, source, tree) // a buffer takes every write
}

// unwrap leaves a node's text in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

// addressOf points a link to a file of the folder, such as Rules.md#chat, at its page.
func addressOf(destination []byte, reader httpd.Reader) (address string, allowed bool) {
	link, err := url.Parse(string(util.URLEscape(destination, true))) // as the renderer will write it
	if err != nil || !slices.Contains(linkSchemes, link.Scheme) {
		return "", false
	}
	file := strings.TrimPrefix(link.Path, "./")
	isPage := file != "" && !strings.Contains(file, "/") && (path.Ext(file) == "" || markdownEnding.MatchString(file))
	if link.Scheme != "" || link.Host != "" || !isPage {
		return string(destination), true
	}
	name, language := splitName(file)
	address = reader.Link(pathOf(name))
	if language != "" {
		address, _, _ = strings.Cut(address, "?")
		address += "?lang=" + language
	}
	if link.Fragment != "" {
		address += "#" + link.EscapedFragment()
	}
	return address, true
}

// plainText returns the words below a node, without their markup.
func plainText(root ast.Node, source []byte) string {
	var words strings.Builder
	for _, node := range descendants(root) {
		switch node := node.(type) {
		case *ast.Text:
			words.WriteString(html.UnescapeString(string(util.UnescapePunctuations(node.Value(source)))))
			if node.SoftLineBreak() {
				words.WriteByte(' ')
			}
		case *ast.AutoLink:
			words.Write(node.Label(source))
		case *ast.RawHTML:
			words.WriteString(rawText(node, source))
		}
	}
	return words.String()
}

// htmlAsText shows raw HTML as it was typed, where the library would drop it unseen. Comments stay hidden.
type htmlAsText struct{}

func (htmlAsText) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for kind, format := range map[ast.NodeKind]string{ast.KindRawHTML: "%s", ast.KindHTMLBlock: "<pre>%s</pre>\n"} {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
			if raw := rawText(node, source); entering && raw != "" {
				_, err = fmt.Fprintf(w, format, html.EscapeString(raw))
			}
			return ast.WalkSkipChildren, err
		})
	}
}

var htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)

func rawText(node ast.Node, source []byte) string {
	var raw []byte
	switch node := node.(type) {
	case *ast.RawHTML:
		raw = node.Segments.Value(source)
	case *ast.HTMLBlock:
		raw = node.Lines().Value(source)
		if node.HasClosure() {
			raw = slices.Concat(raw, node.ClosureLine.Value(source))
		}
	}
	return strings.TrimSpace(htmlComment.ReplaceAllString(string(raw), ""))
}
