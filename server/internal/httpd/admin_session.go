package httpd

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
)

const (
	sessionCookie = "glimwick_admin"
	csrfHeader    = "X-CSRF-Token"
	sessionLife   = 24 * time.Hour
	// maxSessions bounds the browsers that are signed in. Past it, the one unused for longest is signed out.
	maxSessions = 100
)

// A session is one signed-in browser. It lives only in memory, so a restart, which a new token needs, ends them all.
type session struct {
	expires time.Time
	// csrf must come in a header with every change. The cookie alone is not enough: SameSite
	// counts every port and sibling subdomain as the same site.
	csrf string
}

// sessions are keyed by the hash of their cookie, so that the time of a look-up tells nothing of one.
type sessions = lru.Cache[[sha256.Size]byte, session]

func newSessions() *sessions {
	table, _ := lru.New[[sha256.Size]byte, session](maxSessions) // fails only on a size below 1
	return table
}

func (s session) vouchesFor(r *http.Request) bool {
	return slices.Contains(reading, r.Method) || subtle.ConstantTimeCompare([]byte(r.Header.Get(csrfHeader)), []byte(s.csrf)) == 1
}

// sessionOf tries each cookie of the name: a server at / and one under a base path both get the former's.
func (s *Server) sessionOf(c echo.Context) (session, bool) {
	for _, cookie := range c.Request().CookiesNamed(sessionCookie) {
		if found, _ := s.admin.sessions.Get(sha256.Sum256([]byte(cookie.Value))); s.config.Now().Before(found.expires) {
			return found, true
		}
	}
	return session{}, false
}

// setSessionCookie leaves Secure off over plain http, where a browser would drop the cookie.
func (s *Server) setSessionCookie(c echo.Context, value string, seconds int) {
	c.SetCookie(&http.Cookie{
		Name: sessionCookie, Value: value, Path: s.config.BasePath, MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: s.secure(c),
	})
}

type sessionReply struct {
	SignedIn bool   `json:"signedIn"`
	CSRF     string `json:"csrf,omitempty"`
}

func (s *Server) showSession(c echo.Context) error {
	found, signedIn := s.sessionOf(c)
	return c.JSON(http.StatusOK, sessionReply{signedIn, found.csrf})
}

func (s *Server) adminSignIn(c echo.Context) error {
	var body struct{ Token string }
	if err := readJSON(c, &body); err != nil {
		return err
	}
	if from := networkOf(c); s.limits.tokens.wait(from) > 0 {
		return s.tooMany(c, s.limits.tokens, from)
	}
	if !s.tryToken(c, strings.TrimSpace(body.Token)) {
		// Not in the audit log, which a stranger could then fill.
		s.log.Warn("wrong token at the admin login", "address", c.RealIP())
		return refusal(http.StatusUnauthorized, "That is not this server's admin token.")
	}
	s.endSessions(c)
	secret, fresh := rand.Text(), session{expires: s.config.Now().Add(sessionLife), csrf: rand.Text()}
	s.admin.sessions.Add(sha256.Sum256([]byte(secret)), fresh)
	s.setSessionCookie(c, secret, int(sessionLife.Seconds()))
	c.Set(viaKey, viaPanel)
	s.recordDeed(c, "sign-in", deed{})
	return c.JSON(http.StatusOK, sessionReply{true, fresh.csrf})
}

func (s *Server) adminSignOut(c echo.Context) (deed, error) {
	s.endSessions(c)
	s.setSessionCookie(c, "", -1)
	return deed{}, nil
}

func (s *Server) endSessions(c echo.Context) {
	for _, cookie := range c.Request().CookiesNamed(sessionCookie) {
		s.admin.sessions.Remove(sha256.Sum256([]byte(cookie.Value)))
	}
}
