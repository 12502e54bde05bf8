package httpd

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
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

// A session is one signed-in browser. It lives only in memory, where it needs no database; the nodes of a cluster tell each other.
type session struct {
	Expires time.Time `json:"expires"`
	// CSRF must come in a header with every change. The cookie alone is not enough: SameSite
	// counts every port and sibling subdomain as the same site.
	CSRF string `json:"csrf"`
	// Ended is true once it is signed out. It is kept, so that a node which missed that cannot hand it back.
	Ended bool `json:"ended,omitempty"`
}

// A sessionKey is the hash of a cookie, so that the time of a look-up tells nothing of one. The
// admin token is in it too, so that a new token ends every session.
type sessionKey string

func (s *Server) keyOf(cookie string) sessionKey {
	return sessionKey(fmt.Sprintf("%x", sha256.Sum256([]byte(s.config.AdminToken+" "+cookie))))
}

type sessions struct {
	*lru.Cache[sessionKey, session]
}

type keyedSession struct {
	Key sessionKey `json:"key"`
	session
}

func newSessions() *sessions {
	table, _ := lru.New[sessionKey, session](maxSessions) // fails only on a size below 1
	return &sessions{table}
}

func (s session) vouchesFor(r *http.Request) bool {
	return slices.Contains(reading, r.Method) || subtle.ConstantTimeCompare([]byte(r.Header.Get(csrfHeader)), []byte(s.CSRF)) == 1
}

// sessionOf tries each cookie of the name: a server at / and one under a base path both get the former's.
func (s *Server) sessionOf(c echo.Context) (session, bool) {
	for _, cookie := range c.Request().CookiesNamed(sessionCookie) {
		if found, _ := s.admin.sessions.Get(s.keyOf(cookie.Value)); s.config.Now().Before(found.Expires) && !found.Ended {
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
	return c.JSON(http.StatusOK, sessionReply{signedIn, found.CSRF})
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
	secret, fresh := rand.Text(), session{Expires: s.config.Now().Add(sessionLife), CSRF: rand.Text()}
	s.replaceSessions(c, keyedSession{s.keyOf(secret), fresh})
	s.setSessionCookie(c, secret, int(sessionLife.Seconds()))
	c.Set(viaKey, viaPanel)
	s.recordDeed(c, "sign-in", deed{})
	return c.JSON(http.StatusOK, sessionReply{true, fresh.CSRF})
}

func (s *Server) adminSignOut(c echo.Context) (deed, error) {
	s.replaceSessions(c)
	s.setSessionCookie(c, "", -1)
	return deed{}, nil
}

// replaceSessions ends those that a request came with, on every node.
func (s *Server) replaceSessions(c echo.Context, with ...keyedSession) {
	for _, cookie := range c.Request().CookiesNamed(sessionCookie) {
		key := s.keyOf(cookie.Value)
		if found, is := s.admin.sessions.Peek(key); is {
			with = append(with, keyedSession{key, session{Expires: found.Expires, Ended: true}})
		}
	}
	s.admin.sessions.merge(with)
	s.spread(c.Request().Context(), news{Sessions: with})
}

// merge gives the same result in whatever order the changes come.
func (t *sessions) merge(changes []keyedSession) {
	for _, one := range changes {
		if known, _ := t.ContainsOrAdd(one.Key, one.session); known && one.Ended {
			t.Add(one.Key, one.session)
		}
	}
}

func (t *sessions) unexpired(now time.Time) (all []keyedSession) {
	for _, key := range t.Keys() {
		if found, _ := t.Peek(key); now.Before(found.Expires) {
			all = append(all, keyedSession{key, found})
		}
	}
	return all
}
