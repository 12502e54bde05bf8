package options

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"golang.org/x/text/unicode/norm"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// OpensWith reports whether a password is the right one, or none is needed.
func (s *Settings) OpensWith(password string) bool {
	return !s.Password || s.digestOf(password) == s.Digest
}

func (s *Settings) setPassword(value string) error {
	if len(value) > protocol.MaxPasswordBytes {
		return text.Refuse("The password takes {bytes} bytes, and may take {limit} at most.", "bytes", len(value), "limit", protocol.MaxPasswordBytes)
	}
	s.Password, s.Salt = value != "", rand.Text()
	s.Digest = s.digestOf(value)
	return nil
}

// digestOf ignores what differs between keyboards: a space that a phone added, or how an accent is
// composed. Saved rooms hold the result, so the formula must not change.
func (s *Settings) digestOf(password string) string {
	sum := sha256.Sum256([]byte(s.Salt + norm.NFC.String(strings.TrimSpace(password))))
	return hex.EncodeToString(sum[:16])
}
