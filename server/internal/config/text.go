package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// maxFileBytes bounds any file that an operator names.
const maxFileBytes = 4 << 20

// A TextError says why ReadText could not read a file.
type TextError struct {
	Path string
	// Line counts from 1. It is 0 when the fault is not in one line.
	Line int
	Err  error
}

func (e *TextError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *TextError) Unwrap() error { return e.Err }

// ReadText returns a file as UTF-8 with \n between its lines, whichever way an editor saved it:
// with a byte order mark, as UTF-16, or with Windows or old Mac line ends. Every error is a *TextError.
func ReadText(path string) ([]byte, error) {
	text, err := readBounded(path)
	if err != nil {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err
		}
		return nil, &TextError{Path: path, Err: err}
	}
	return DecodeText(path, text)
}

// DecodeText is ReadText for bytes that have been read already. path is what its errors call them.
func DecodeText(path string, text []byte) (_ []byte, err error) {
	if order, wide := utf16Order(text); wide {
		text, err = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(text)
		if err != nil {
			return nil, &TextError{Path: path, Err: fmt.Errorf("%w; save it as UTF-8", err)}
		}
	}
	text = bytes.TrimLeft(text, "\ufeff")
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	for i, line := range bytes.Split(text, []byte("\n")) {
		// Any code page could be meant, and a wrong guess would change a word or a path unnoticed.
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, &TextError{Path: path, Line: i + 1, Err: errors.New("this line is not UTF-8 text; save the file as UTF-8")}
		}
	}
	return text, nil
}

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("larger than the limit of %d MiB", maxFileBytes>>20)
	}
	return data, err
}

// utf16Order recognises UTF-16 by its mark or, with none, by the zero half of a first ASCII character.
func utf16Order(data []byte) (order unicode.Endianness, wide bool) {
	switch {
	case len(data) < 2:
		return order, false
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return unicode.BigEndian, true
	}
	return order, false
}
