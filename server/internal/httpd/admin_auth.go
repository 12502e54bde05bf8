package httpd

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// requireAdmin closes a route, or a group of them, to all but the operator: a signed-in browser, or the token's bearer.
func (s *Server) requireAdmin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// The session comes first, so that a bearer header of a proxy's own is not counted as a guess.
		if session, signedIn := s.sessionOf(c); signedIn {
			if !session.vouchesFor(c.Request()) {
				return refusal(http.StatusForbidden, "This request lacks the session's %s header. Reload the page.", csrfHeader)
			}
			c.Set(viaKey, viaPanel)
			return next(c)
		}
		if from := networkOf(c); bearerOf(c) != "" && s.limits.tokens.wait(from) > 0 {
			return s.tooMany(c, s.limits.tokens, from)
		}
		if !s.isAdmin(c) {
			c.Response().Header().Set("WWW-Authenticate", `Bearer realm="glimwick"`)
			return refusal(http.StatusUnauthorized, "This needs the admin token, as the header Authorization: Bearer TOKEN.")
		}
		return next(c)
	}
}

// isAdmin reports whether the request bears the admin token. On an open route a wrong one is no
// error, since a sign-in proxy may add a token of its own.
func (s *Server) isAdmin(c echo.Context) bool { return s.tryToken(c, bearerOf(c)) }

// tryToken is the one place where a token is compared, so that every guess is counted.
func (s *Server) tryToken(c echo.Context, token string) bool {
	from := networkOf(c)
	if token == "" || s.limits.tokens.wait(from) > 0 {
		return false
	}
	// Hashes are of one length, so the time taken does not even tell the token's.
	given, wanted := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.config.AdminToken))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
		s.limits.tokens.charge(from)
		return false
	}
	return true
}

func bearerOf(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
