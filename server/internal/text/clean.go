// Package text cleans what people type, checks it against the operator's word list, and holds the
// messages that the server says to them.
//
// It does not escape anything. Text stays text all the way, and whoever shows it must treat it so.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	// A character keeps at most this many code points, and this many marks. The longest emoji has
	// ten, and no script stacks more marks; a tower of accents would cover the lines around it.
	maxRunes = 12
	maxMarks = 5

	joiner    = '\u200d'
	nonJoiner = '\u200c'
	blackFlag = '\U0001f3f4'
)

// Clean returns text as one tidy line, with nothing in it that is invisible or reorders its
// neighbours. Its limit is in characters as a reader counts them, so a joined emoji is one and is
// never cut.
func Clean(text string, limit int) (string, error) {
	if !utf8.ValidString(text) {
		return "", ErrNotUTF8
	}
	var kept []string
	for word := range strings.FieldsSeq(norm.NFC.String(strings.Map(printable, text))) {
		if word = cleanWord(word); word != "" {
			kept = append(kept, word)
		}
	}
	text = strings.Join(kept, " ")
	switch length := uniseg.GraphemeClusterCount(text); {
	case length == 0:
		return "", ErrBlank
	case length > limit:
		return "", &TooLongError{Length: length, Limit: limit}
	}
	return text, nil
}

// printable drops controls and format characters, such as direction overrides, except those that
// Persian, the Indic scripts and emoji are spelled with. Letters that draw nothing become spaces.
func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r), strings.ContainsRune("\u115f\u1160\u2800\u3164\uffa0", r):
		return ' '
	case r == joiner, r == nonJoiner, isTag(r):
		return r
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// isTag reports whether r is one of the invisible letters that spell a region's flag.
func isTag(r rune) bool { return r >= 0xe0020 && r <= 0xe007f }

func cleanWord(word string) string {
	var out []rune
	for characters := uniseg.NewGraphemes(word); characters.Next(); {
		runes, marks := characters.Runes(), 0
		if base := runes[0]; unicode.In(base, unicode.Mn, unicode.Me, unicode.Cf) {
			continue // there is nothing for it to sit on
		}
		for _, r := range runes[:min(len(runes), maxRunes)] {
			if unicode.In(r, unicode.Mn, unicode.Me) {
				marks++
			}
			if marks <= maxMarks && (!isTag(r) || runes[0] == blackFlag) {
				out = append(out, r)
			}
		}
	}
	return string(out)
}

// Fold returns the form in which texts are compared: those that differ only in case, width,
// Latin accents or invisible characters fold to the same.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
}
