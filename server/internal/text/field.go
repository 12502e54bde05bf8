package text

import (
	"errors"
	"fmt"
)

// What can be wrong with a text. Each reads on from the name of the thing, as in "the title is blank".
var (
	ErrBlank   = errors.New("is blank")
	ErrNotUTF8 = errors.New("is not valid UTF-8")
	ErrListed  = errors.New("has a word that this server does not allow")
)

// TooLongError is a text with more characters than its limit, or with InBytes, more bytes.
type TooLongError struct {
	Length, Limit int
	InBytes       bool
}

func (e *TooLongError) Error() string {
	if e.InBytes {
		return fmt.Sprintf("takes %d bytes, and may take %d at most", e.Length, e.Limit)
	}
	return fmt.Sprintf("has %d characters, and may have %d at most", e.Length, e.Limit)
}

// A Field is a kind of text that players type, with the sentences that say what is wrong with one.
type Field struct {
	blank, listed    Message
	tooLong, tooWide func(length, limit int) Message
}

// The fields.
var (
	Name = Field{
		blank: Msg("That name is blank."), listed: Msg("That name has a word that this server does not allow."),
		tooLong: func(length, limit int) Message {
			return Msg("That name has {length} characters, and may have {limit} at most.", "length", length, "limit", limit)
		},
		tooWide: func(length, limit int) Message {
			return Msg("That name takes {length} bytes, and may take {limit} at most.", "length", length, "limit", limit)
		},
	}
	Title = Field{
		blank: Msg("The title is blank."), listed: Msg("The title has a word that this server does not allow."),
		tooLong: func(length, limit int) Message {
			return Msg("The title has {length} characters, and may have {limit} at most.", "length", length, "limit", limit)
		},
		tooWide: func(length, limit int) Message {
			return Msg("The title takes {length} bytes, and may take {limit} at most.", "length", length, "limit", limit)
		},
	}
	Line = Field{
		blank: Msg("That message is blank."), listed: Msg("That message has a word that this server does not allow."),
		tooLong: func(length, limit int) Message {
			return Msg("That message has {length} characters, and may have {limit} at most.", "length", length, "limit", limit)
		},
		tooWide: func(length, limit int) Message {
			return Msg("That message takes {length} bytes, and may take {limit} at most.", "length", length, "limit", limit)
		},
	}
)

// Explain says what an error from Clean or Vet means for this field.
func (f *Field) Explain(err error) Message {
	long, isLong := errors.AsType[*TooLongError](err)
	switch {
	case isLong && long.InBytes:
		return f.tooWide(long.Length, long.Limit)
	case isLong:
		return f.tooLong(long.Length, long.Limit)
	case errors.Is(err, ErrBlank):
		return f.blank
	case errors.Is(err, ErrListed):
		return f.listed
	}
	return Msg("That is not valid UTF-8.")
}

// Vet is Clean, with a limit in bytes too, and then the word list.
func (l *List) Vet(typed string, characters, bytes int) (string, error) {
	clean, err := Clean(typed, characters)
	switch {
	case err != nil:
		return "", err
	case len(clean) > bytes:
		return "", &TooLongError{Length: len(clean), Limit: bytes, InBytes: true}
	case !l.Allows(clean):
		return "", ErrListed
	}
	return clean, nil
}
