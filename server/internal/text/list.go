package text

import (
	"fmt"
	"strings"
	"unicode"
)

// MaxEntries bounds a list, which is searched on the loop for every name and line of chat.
const MaxEntries = 10_000

// List is the words that an operator does not allow. A nil list allows everything.
type List struct {
	// patterns are folded, with a space at each end that must be the edge of a word.
	patterns []string
}

// ParseList reads a word or phrase from each line, and ignores what follows a #. An entry matches
// whole words only, so that "ass" spares "grass"; a * at either end lets a word go on there.
// The text is UTF-8, as settings.ReadText makes it.
func ParseList(data []byte) (*List, error) {
	var list List
	for i, line := range strings.Split(string(data), "\n") {
		entry, _, _ := strings.Cut(line, "#")
		entry = strings.TrimSpace(entry)
		if strings.ContainsRune(entry, unicode.ReplacementChar) {
			return nil, fmt.Errorf("line %d has a character that was lost in saving, %q: type it again, and save the file as UTF-8", i+1, entry)
		}
		if strings.ContainsAny(strings.Trim(entry, ",;"), ",;\t") {
			return nil, fmt.Errorf("line %d has several entries, %q: put each on a line of its own", i+1, entry)
		}
		if pattern := toPattern(entry); strings.TrimSpace(pattern) != "" {
			list.patterns = append(list.patterns, pattern)
		}
	}
	if len(list.patterns) > MaxEntries {
		return nil, fmt.Errorf("has %d entries, and may have %d at most", len(list.patterns), MaxEntries)
	}
	return &list, nil
}

func toPattern(entry string) string {
	pattern := spaced(entry)
	unspaced := strings.ContainsFunc(entry, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
	})
	if unspaced || strings.HasPrefix(entry, "*") {
		pattern = strings.TrimPrefix(pattern, " ")
	}
	if unspaced || strings.HasSuffix(entry, "*") {
		pattern = strings.TrimSuffix(pattern, " ")
	}
	return pattern
}

// spaced folds a text, and puts exactly one space round each word or emoji in it.
func spaced(text string) string {
	var out strings.Builder
	for _, r := range Fold(text) {
		switch {
		case unicode.In(r, unicode.L, unicode.M, unicode.N):
			out.WriteRune(r)
		case unicode.Is(unicode.So, r):
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(out.String()), " ") + " "
}

// Allows reports whether a text has none of the list's words.
func (l *List) Allows(text string) bool {
	if l == nil {
		return true
	}
	text = spaced(text)
	for _, pattern := range l.patterns {
		if strings.Contains(text, pattern) {
			return false
		}
	}
	return true
}
