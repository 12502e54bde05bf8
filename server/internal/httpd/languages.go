package httpd

// This file chooses the language of what is read before a page's script runs: link previews, the head, and the app's manifest.

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/text/language"

	"glimwick/server/internal/text"
)

const (
	// languagesFile is the server's part of the PO catalogues, which web/locales/tools/server-plugin.ts puts in the bundle.
	languagesFile = "languages.json"
	manifestFile  = "manifest.webmanifest"
)

// A pageLanguage is a language that pages are served in.
type pageLanguage struct {
	tag, dir string
	messages text.Translations
}

// languages are those of the bundle, with English first.
type languages struct {
	list    []pageLanguage
	matcher language.Matcher
}

// readLanguages returns English alone for a bundle with no languagesFile.
func readLanguages(file []byte) (languages, error) {
	var catalogues []struct {
		Tag, Dir string
		Messages map[string]string
	}
	if file != nil {
		if err := json.Unmarshal(file, &catalogues); err != nil {
			return languages{}, fmt.Errorf("%s: %w", languagesFile, err)
		}
	}
	list, tags := []pageLanguage{{tag: "en", dir: "ltr"}}, []language.Tag{language.English}
	for _, catalogue := range catalogues {
		messages, tag := text.Translations{}, language.Make(catalogue.Tag)
		for id, translation := range catalogue.Messages {
			if template, err := text.ParseIn(tag, translation); err == nil { // any other is read in English
				messages[id] = template
			}
		}
		list, tags = append(list, pageLanguage{catalogue.Tag, catalogue.Dir, messages}), append(tags, tag)
	}
	return languages{list, language.NewMatcher(tags)}, nil
}

// of follows ?lang=, and then Accept-Language. As on the page, a regional form will do, and a related language will not.
func (l languages) of(r *http.Request) pageLanguage {
	for _, wish := range []string{r.URL.Query().Get("lang"), r.Header.Get("Accept-Language")} {
		tags, _, _ := language.ParseAcceptLanguage(wish) // a malformed wish is no wish
		for _, wanted := range tags {
			_, i, _ := l.matcher.Match(wanted)
			want, _ := wanted.Base()
			if got, _ := language.Make(l.list[i].tag).Base(); got == want {
				return l.list[i]
			}
		}
	}
	return l.list[0]
}

// manifestName is that of the app's manifest in the language.
func (l pageLanguage) manifestName() string {
	if l.messages == nil {
		return manifestFile
	}
	return l.tag + "." + manifestFile
}

// manifest returns the built manifest in the language, and under the server's name.
func (l pageLanguage) manifest(built []byte, serverName string) []byte {
	quoted := func(value string) string {
		text, _ := json.Marshal(value) // a string cannot fail
		return string(text)
	}
	pitch := DefaultPreview.Description
	return []byte(strings.NewReplacer(
		quoted(gameName), quoted(serverName),
		`"description": `+quoted(pitch.String()), fmt.Sprintf(`"lang": %q, "dir": %q, "description": %s`, l.tag, l.dir, quoted(pitch.In(l.messages))),
	).Replace(string(built)))
}
