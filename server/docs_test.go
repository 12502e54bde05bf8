package server_test

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock  = regexp.MustCompile("(?s)```.*?```")
	link       = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9 _-]`)
	makeTarget = regexp.MustCompile(`(?m)^([a-z-]+):`)
)

func textOf(t *testing.T, file string) string {
	t.Helper()
	text, err := fs.ReadFile(project, file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func proseOf(t *testing.T, page string) string {
	t.Helper()
	return codeBlock.ReplaceAllString(textOf(t, page), "")
}

func docPages(t *testing.T) []string {
	t.Helper()
	pages, err := fs.Glob(project, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found %d pages: %v", len(pages), err)
	}
	return pages
}

// anchorsOf names a page's headings as Markdown viewers do.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	t.Helper()
	for _, found := range heading.FindAllStringSubmatch(proseOf(t, page), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	for _, page := range append(docPages(t), "README.md") {
		for _, found := range link.FindAllStringSubmatch(proseOf(t, page), -1) {
			file, anchor, target := found[1], found[2], page
			if strings.Contains(file, "://") {
				continue
			}
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(project, target); err != nil {
				t.Errorf("%s links to %s: %v", page, file, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
				t.Errorf("%s links to #%s in %s, which has no such heading", page, anchor, target)
			}
		}
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	readme := textOf(t, "README.md")
	for _, page := range docPages(t) {
		if !strings.Contains(readme, "("+page+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

func TestDevelopingListsEveryMakeTarget(t *testing.T) {
	page := textOf(t, "docs/developing.md")
	for _, found := range makeTarget.FindAllStringSubmatch(textOf(t, "Makefile"), -1) {
		if !strings.Contains(page, "`make "+found[1]+"`") {
			t.Errorf("docs/developing.md does not list `make %s`", found[1])
		}
	}
}
