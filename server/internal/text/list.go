package text

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// MaxEntries bounds a list, which is searched inside a tick for every name and line of chat.
const MaxEntries = 10_000

// List is the words that an operator does not allow. A nil list allows everything.
type List struct {
	entries []entry
	// Warnings name the lines that were read, but may not mean what their author thinks.
	Warnings []string
}

type entry struct {
	// words is the entry's words with no accents or signs, and a space at each end that must be the edge of a word.
	words string
	// exact is nil unless the entry has accents or signs. A text that has its words must then match this too.
	exact *regexp.Regexp
}

// comment is a # and all after it, unless it stands inside a word.
var comment = regexp.MustCompile(`(^|\s)#.*|#\s.*`)

// ParseList reads a word or phrase from each line of UTF-8 text. An entry matches whole words only, so
// that "ass" spares "grass"; a * at either end lets a word go on there.
func ParseList(data []byte) (*List, error) {
	var list List
	for i, line := range strings.Split(string(data), "\n") {
		// A spreadsheet leaves separators round an entry.
		written := strings.TrimSpace(strings.Trim(comment.ReplaceAllString(line, ""), ",; \t\r"))
		if strings.ContainsRune(written, unicode.ReplacementChar) {
			return nil, fmt.Errorf("line %d has a character that was lost in saving, %.60q: type it again, and save the file as UTF-8", i+1, written)
		}
		if strings.ContainsAny(written, ",;\t") {
			list.Warnings = append(list.Warnings, fmt.Sprintf("line %d, %.60q, is read as one phrase: if it is several entries, put each on a line of its own", i+1, written))
		}
		e, err := parseEntry(written)
		if err != nil {
			return nil, fmt.Errorf("line %d is too long for one entry: put each on a line of its own", i+1)
		}
		if e.exact != nil || strings.TrimSpace(e.words) != "" {
			list.entries = append(list.entries, e)
		}
	}
	if len(list.entries) > MaxEntries {
		return nil, fmt.Errorf("has %d entries, and may have %d at most", len(list.entries), MaxEntries)
	}
	return &list, nil
}

func parseEntry(written string) (e entry, err error) {
	unspaced := strings.ContainsFunc(written, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
	})
	openStart, openEnd := unspaced || strings.HasPrefix(written, "*"), unspaced || strings.HasSuffix(written, "*")
	spelling := strings.Join(strings.Fields(foldCase(strings.Trim(written, "*"))), " ")

	e.words = spaced(spelling)
	if openStart {
		e.words = strings.TrimPrefix(e.words, " ")
	}
	if openEnd {
		e.words = strings.TrimSuffix(e.words, " ")
	}
	if strings.TrimSpace(e.words) == "" {
		e.words = "" // an entry of signs alone is looked for in every text
	}
	if strings.ContainsFunc(spelling, func(r rune) bool { return isAccent(r) || isSign(r) }) {
		e.exact, err = regexp.Compile(exactPattern([]rune(spelling), openStart, openEnd))
	}
	return e, err
}

func isInWord(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.N) }
func isEmoji(r rune) bool  { return unicode.Is(unicode.So, r) }
func isSign(r rune) bool   { return !isInWord(r) && !isEmoji(r) && r != ' ' }

// exactPattern matches a spelling with its own accents and signs, and with any further accents.
func exactPattern(spelling []rune, openStart, openEnd bool) string {
	const outsideWord, anyAccents = `[^\pL\pM\pN]`, `[\x{300}-\x{36f}]*`
	var pattern strings.Builder
	if !openStart && !isEmoji(spelling[0]) {
		pattern.WriteString("(?:^|" + outsideWord + ")")
	}
	for _, r := range spelling {
		if r == ' ' {
			pattern.WriteString(outsideWord + "*") // the entry's words have been found apart already
		} else {
			pattern.WriteString(regexp.QuoteMeta(string(r)) + anyAccents)
		}
	}
	if !openEnd && !isEmoji(spelling[len(spelling)-1]) {
		pattern.WriteString("(?:$|" + outsideWord + ")")
	}
	return pattern.String()
}

// spaced drops the accents of a text that foldCase made, and puts exactly one space round each word or emoji in it.
func spaced(folded string) string {
	var out strings.Builder
	for _, r := range folded {
		switch {
		case isAccent(r):
		case isInWord(r):
			out.WriteRune(r)
		case isEmoji(r):
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(out.String()), " ") + " "
}

// Allows reports whether a text has none of the list's entries.
func (l *List) Allows(text string) bool {
	if l == nil {
		return true
	}
	folded := foldCase(text)
	words := spaced(folded)
	for _, e := range l.entries {
		if strings.Contains(words, e.words) && (e.exact == nil || e.exact.MatchString(folded)) {
			return false
		}
	}
	return true
}
