package about

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

var (
	markdownEnding = regexp.MustCompile(`(?i)\.(md|markdown)$`)
	// languageEnding is the de of rules.de, or the pt-BR of rules.pt-BR.
	languageEnding = regexp.MustCompile(`(?i)^(.+)\.([a-z]{2}([-_][a-z0-9]{2,4})*)$`)
	// droppings matches the names to ignore: what editors, file managers and Kubernetes leave in a folder, and files that
	// were set aside.
	droppings = regexp.MustCompile(`(?i)^[.~#]|[~#]$|\.(bak|backup|old|orig|off|disabled|save|sw[a-p]|tmp)$|^(thumbs\.db|desktop\.ini|lost\+found)$`)
)

// splitName makes "Über uns.de.md" the page über-uns in de. It takes a file's name, a link to one, or an address.
// The language has no region, and is "" if none is named.
func splitName(file string) (name, lang string) {
	name = markdownEnding.ReplaceAllString(file, "")
	if parts := languageEnding.FindStringSubmatch(name); parts != nil {
		if lang = baseLanguage(parts[2]); lang != "" {
			name = parts[1]
		}
	}
	return slug(name), lang
}

// baseLanguage drops the region from a language tag, so pt-BR becomes pt. It returns "" if the tag names no language.
func baseLanguage(tag string) string {
	parsed, err := language.Parse(tag)
	if base, confidence := parsed.Base(); err == nil && confidence == language.Exact {
		return base.String()
	}
	return ""
}

// slug keeps letters and digits, in lower case, with hyphens between the words. macOS stores ü as two code points.
func slug(words string) string {
	apart := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFC.String(words)), apart), "-")
}
