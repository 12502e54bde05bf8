package room

import (
	"math/rand/v2"
	"strings"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// NewCode draws a room code.
func NewCode(random *rand.Rand) string {
	letters := make([]byte, protocol.CodeLength)
	for i := range letters {
		letters[i] = protocol.CodeAlphabet[random.IntN(len(protocol.CodeAlphabet))]
	}
	return string(letters)
}

// CleanCode returns the room code in what somebody typed or pasted: in any case, with spaces or
// dashes, or as a whole invite link.
func CleanCode(typed string) string {
	typed = strings.ToUpper(text.Fold(typed))
	if i := strings.LastIndex(typed, "/R/"); i >= 0 {
		typed = typed[i+len("/R/"):]
		if end := strings.IndexAny(typed, "/?# "); end >= 0 {
			typed = typed[:end]
		}
	}
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, typed)
}
