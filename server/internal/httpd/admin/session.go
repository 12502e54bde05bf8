package admin

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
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
	// Watched is true once it has asked to watch a room, so that its expiry must end the watching.
	Watched bool `json:"watched,omitempty"`
}

// A sessionKey is the hash of a cookie, so that the time of a look-up tells nothing of one. The
// admin token is in it too, so that a new token ends every session.
type sessionKey string

type sessions struct {
	// changing is held to read a session and write it back.
	changing sync.Mutex
	*lru.Cache[sessionKey, session]
}

type keyedSession struct {
	Key sessionKey `json:"key"`
	session
}

func newSessions() *sessions {
	table, _ := lru.New[sessionKey, session](maxSessions) // fails only on a size below 1
	return &sessions{Cache: table}
}

func (one session) vouchesFor(r *http.Request) bool {
	return slices.Contains(httpd.Reading, r.Method) || subtle.ConstantTimeCompare([]byte(r.Header.Get(csrfHeader)), []byte(one.CSRF)) == 1
}

// login signs the operator in and out, and guards the routes.
type login struct {
	web      *httpd.Server
	sessions *sessions
	nodes    *Nodes
	audit    audit
}

// require closes a route, or a group of them, to all but the operator: a signed-in browser, or the token's bearer.
func (l login) require(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// The session comes first, so that a bearer header of a proxy's own is not counted as a guess.
		if session, signedIn := l.sessionOf(c); signedIn {
			if !session.vouchesFor(c.Request()) {
				return refusal.New(http.StatusForbidden, "This request lacks the session's {header} header. Reload the page.", "header", csrfHeader)
			}
			c.Set(viaKey, viaPanel)
			return next(c)
		}
		if from := httpd.NetworkOf(c); httpd.BearerOf(c) != "" && l.web.Limits.Tokens.Exhausted(from) {
			return l.web.Limits.Tokens.Refuse(from)
		}
		if !l.web.Token.BorneBy(c) {
			c.Response().Header().Set("WWW-Authenticate", `Bearer realm="glimwick"`)
			return refusal.New(http.StatusUnauthorized, "This needs the admin token, as the header Authorization: Bearer TOKEN.")
		}
		return next(c)
	}
}

func (l login) keyOf(cookie string) sessionKey { return sessionKey(l.web.Token.Hash(cookie)) }

// sessionOf tries each cookie of the name: a server at / and one under a base path both get the former's.
func (l login) sessionOf(c echo.Context) (keyedSession, bool) {
	for _, cookie := range c.Request().CookiesNamed(sessionCookie) {
		key := l.keyOf(cookie.Value)
		if found, _ := l.sessions.Get(key); l.web.Now().Before(found.Expires) && !found.Ended {
			return keyedSession{key, found}, true
		}
	}
	return keyedSession{}, false
}

// noteWatching marks the session of a request to watch, on every node, since the room may move to any.
func (l login) noteWatching(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if found, signedIn := l.sessionOf(c); signedIn && !found.Watched {
			found.Watched = true
			change := []keyedSession{found}
			l.sessions.merge(change)
			l.nodes.tell(c.Request().Context(), news{Sessions: change})
		}
		return next(c)
	}
}

// SessionState says whether a browser is signed in.
type SessionState struct {
	SignedIn bool   `json:"signedIn"`
	CSRF     string `json:"csrf,omitempty"`
}

func (l login) show(c echo.Context) error {
	found, signedIn := l.sessionOf(c)
	if signedIn {
		l.web.Gate.Admit(c) // in a cluster, a session outlives a change of password
	}
	return c.JSON(http.StatusOK, SessionState{signedIn, found.CSRF})
}

func (l login) signIn(c echo.Context) error {
	var body struct{ Token string }
	if err := httpd.ReadJSON(c, &body); err != nil {
		return err
	}
	if from := httpd.NetworkOf(c); l.web.Limits.Tokens.Exhausted(from) {
		return l.web.Limits.Tokens.Refuse(from)
	}
	if !l.web.Token.Try(c, strings.TrimSpace(body.Token)) {
		// Not in the audit log, which a stranger could then fill.
		l.web.Log.Warn("wrong token at the admin login", "address", c.RealIP())
		return refusal.New(http.StatusUnauthorized, "That is not this server's admin token.")
	}
	secret, fresh := rand.Text(), session{Expires: l.web.Now().Add(sessionLife), CSRF: rand.Text()}
	l.replaceSessions(c, keyedSession{l.keyOf(secret), fresh})
	l.web.SetCookie(c, sessionCookie, secret, int(sessionLife.Seconds()), http.SameSiteStrictMode)
	l.web.Gate.Admit(c) // the panel links to rooms, maps and replays
	c.Set(viaKey, viaPanel)
	l.audit.record(c, "sign-in", outcome{})
	return c.JSON(http.StatusOK, SessionState{true, fresh.CSRF})
}

// signOut is no action, since a full audit log must not refuse it.
func (l login) signOut(c echo.Context) error {
	l.replaceSessions(c)
	l.web.SetCookie(c, sessionCookie, "", -1, http.SameSiteStrictMode)
	l.audit.record(c, "sign-out", outcome{})
	return c.NoContent(http.StatusNoContent)
}

// replaceSessions ends those that a request came with, on every node.
func (l login) replaceSessions(c echo.Context, with ...keyedSession) {
	for _, cookie := range c.Request().CookiesNamed(sessionCookie) {
		key := l.keyOf(cookie.Value)
		if found, is := l.sessions.Peek(key); is {
			with = append(with, keyedSession{key, session{Expires: found.Expires, Ended: true}})
		}
	}
	l.nodes.mergeSessions(c.Request().Context(), with)
	l.nodes.tell(context.WithoutCancel(c.Request().Context()), news{Sessions: with})
}

// merge gives the same result in whatever order the changes come. It reports whether one is news of a sign-out.
func (t *sessions) merge(changes []keyedSession) (signedOut bool) {
	t.changing.Lock()
	defer t.changing.Unlock()
	for _, one := range changes {
		before, known, _ := t.PeekOrAdd(one.Key, one.session)
		if known && (one.Ended || one.Watched && !before.Watched && !before.Ended) {
			t.Add(one.Key, one.session)
		}
		signedOut = signedOut || one.Ended && !before.Ended
	}
	return signedOut
}

// endWatchers ends the sessions that have watched a room and have expired, and reports whether there were any.
func (t *sessions) endWatchers(now time.Time) bool {
	var expired []keyedSession
	for _, key := range t.Keys() {
		if found, _ := t.Peek(key); found.Watched && !now.Before(found.Expires) {
			expired = append(expired, keyedSession{key, session{Expires: found.Expires, Ended: true}})
		}
	}
	return t.merge(expired)
}

func (t *sessions) unexpired(now time.Time) (all []keyedSession) {
	for _, key := range t.Keys() {
		if found, _ := t.Peek(key); now.Before(found.Expires) {
			all = append(all, keyedSession{key, found})
		}
	}
	return all
}
