package config

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxPasswordBytes = 256

// isPassword reports whether a server password is none, or can be typed into a form and sent in a header.
// Spaces and line ends around it do not count, so a file's last one does no harm.
func isPassword(password string) bool {
	trimmed := strings.TrimSpace(password)
	untypable := func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError } // which stands for what was not UTF-8
	return password == "" || trimmed != "" && len(trimmed) <= maxPasswordBytes && !strings.ContainsFunc(trimmed, untypable)
}
