package httpd

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"strings"

	"github.com/labstack/echo/v4"
)

// Token checks the admin token. Every comparison is made here, so that every wrong guess is counted.
type Token struct {
	secret  string
	guesses *Limiter
}

// BorneBy reports whether a request has the token as its bearer. On an open route a wrong one is no
// error, since a sign-in proxy may add a token of its own.
func (t *Token) BorneBy(c echo.Context) bool { return t.Try(c, BearerOf(c)) }

// Try reports whether a guess is the token. From a network that has guessed too often, none is.
func (t *Token) Try(c echo.Context, guess string) bool {
	from := NetworkOf(c)
	if guess == "" || t.guesses.Exhausted(from) {
		return false
	}
	// Hashes are of one length, so the time taken does not even tell the token's.
	given, wanted := sha256.Sum256([]byte(guess)), sha256.Sum256([]byte(t.secret))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
		t.guesses.Charge(from)
		return false
	}
	return true
}

// Hash returns a hash of the token and a value together, which is different after a change of token.
func (t *Token) Hash(value string) string {
	sum := sha256.Sum256([]byte(t.secret + " " + value))
	return hex.EncodeToString(sum[:])
}

// BearerOf returns the token in a request's Authorization header, or "".
func BearerOf(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
