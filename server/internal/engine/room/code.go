package room

import (
	cryptorand "crypto/rand"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"strings"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// SecureRandom returns a generator that nobody can predict, as codes need.
func SecureRandom() *rand.Rand {
	var key [32]byte
	_, _ = cryptorand.Read(key[:]) // documented never to fail
	return rand.New(rand.NewChaCha8(key))
}

// NewCode draws a room code.
func NewCode(random *rand.Rand) string {
	letters := make([]byte, protocol.CodeLength)
	for i := range letters {
		letters[i] = protocol.CodeAlphabet[random.IntN(len(protocol.CodeAlphabet))]
	}
	return string(letters)
}

// percentEscape is one byte as a link has it. The engine may not import net/url.
var percentEscape = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)

// CleanCode returns the room code in what somebody typed or pasted: in any case, with spaces or
// dashes, or as a whole invite link. Chat programs leave signs and words stuck to a link's end, so
// a complete code ends at the first character that cannot be in one. The page's cleanCode does the same.
func CleanCode(typed string) string {
	typed = percentEscape.ReplaceAllStringFunc(typed, func(escape string) string {
		decoded, _ := hex.DecodeString(escape[1:]) // the pattern has only hex digits
		return string(decoded)
	})
	// Fold would drop a zero-width space, and join the code to the word after it.
	typed = strings.ToUpper(text.Fold(strings.ReplaceAll(typed, "\u200b", " ")))
	if i := strings.LastIndex(typed, "/R/"); i >= 0 {
		typed = typed[i+len("/R/"):]
		if end := strings.IndexAny(typed, "/?#"); end >= 0 {
			typed = typed[:end]
		}
	}
	var code strings.Builder
	for _, r := range typed {
		if r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			code.WriteRune(r)
		} else if code.Len() == protocol.CodeLength {
			break
		}
	}
	return code.String()
}
