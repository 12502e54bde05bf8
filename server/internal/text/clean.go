// Package text cleans what people type, checks it against the operator's word list, and holds the
// messages that the server says to them.
//
// It does not escape anything. Text stays text all the way, and whoever shows it must treat it so.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	// A character keeps at most this many code points, and this many marks on one letter. The longest emoji
	// has ten and a conjunct of five consonants eleven. No script stacks more marks, and a tower of accents
	// would cover the lines around it.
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
		word = cleanWord(word)
		if word != "" {
			kept = append(kept, word)
		}
	}
	text = strings.Join(kept, " ")
	switch length := countCharacters(text); {
	case length == 0:
		return "", ErrBlank
	case length > limit:
		return "", &TooLongError{Length: length, Limit: limit}
	}
	return text, nil
}

// countCharacters counts grapheme clusters as browsers do, so an Indic conjunct is one.
func countCharacters(text string) (n int) {
	for characters := graphemes.FromString(text); characters.Next(); {
		n++
	}
	return n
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
	for characters := graphemes.FromString(word); characters.Next(); {
		runes, marks := []rune(characters.Value()), 0
		if base := runes[0]; unicode.In(base, unicode.Mn, unicode.Me, unicode.Cf) {
			continue // there is nothing for it to sit on
		}
		for _, r := range runes[:min(len(runes), maxRunes)] {
			if unicode.In(r, unicode.Mn, unicode.Me) {
				marks++
			} else if unicode.IsLetter(r) {
				marks = 0
			}
			if marks <= maxMarks && (!isTag(r) || runes[0] == blackFlag) {
				out = append(out, r)
			}
		}
	}
	return string(out)
}

// Fold returns the form in which texts are compared: those that differ only in case, width,
// Latin accents, the shape of an apostrophe or invisible characters fold to the same.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if isAccent(r) {
			return -1
		}
		return r
	}, foldCase(text))
}

// foldCase is Fold, but leaves each accent as a mark after its letter.
func foldCase(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case r == '’' || r == '‘' || r == 'ʼ':
			return '\''
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
}

func isAccent(r rune) bool { return r >= 0x300 && r <= 0x36f }
