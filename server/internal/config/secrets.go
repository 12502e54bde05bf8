package config

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxPasswordBytes = 256
	// A secret with fewer characters than these draws a warning.
	shortToken    = 12
	shortPassword = 8
)

// A Warning is about a setting that works, and is most likely a mistake.
type Warning struct{ Problem, Fix string }

// WeakSecrets warns of those that could be guessed. adminToken is the one in use, or "" if that is not known.
func (s *Settings) WeakSecrets(adminToken string) (warnings []Warning) {
	if adminToken != "" && len(adminToken) < shortToken {
		warnings = append(warnings, Warning{"the admin token is short enough to guess", "choose a longer one, or none to have one made"})
	}
	if s.ServerPassword != "" && utf8.RuneCountInString(strings.TrimSpace(s.ServerPassword)) < shortPassword {
		warnings = append(warnings, Warning{"the server password is short enough to guess", "choose a few words"})
	}
	return warnings
}

// isPassword reports whether a server password is acceptable: empty, or something that can be typed into a form and sent
// in a header. Spaces and line ends around it are ignored, so the newline at the end of a file does no harm.
func isPassword(password string) bool {
	trimmed := strings.TrimSpace(password)
	untypable := func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError } // which stands for what was not UTF-8
	return password == "" || trimmed != "" && len(trimmed) <= maxPasswordBytes && !strings.ContainsFunc(trimmed, untypable)
}
