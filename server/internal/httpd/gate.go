package httpd

// This file closes a private server to all who have not given its password, or followed an invite.

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

const (
	// PasswordHeader is where a program gives the server's password, or an invite's key.
	PasswordHeader = "Glimwick-Password"
	// AccessCookie says that a browser has been let in. It is the same in every browser, so it identifies nobody.
	AccessCookie = "glimwick_access"
	// AccessCookieLife is the longest that browsers allow. It starts again with each page.
	AccessCookieLife = 400 * 24 * time.Hour

	// admittedKey is set in the context of a request that the gate has let in.
	admittedKey = "admitted"
)

// openRoutes need no password, and nor do the routes below them or the bundle's files. Every other route does.
var openRoutes = []string{
	"/healthz", "/readyz", "/about", "/assets", "/api/access",
	// These have guards of their own.
	"/admin", "/api/admin-session", "/api/admin", "/metrics", "/debug", "/api/node",
}

// Gate keeps a server private. With no password it lets everybody in. It is safe from any goroutine.
type Gate struct {
	web     *Server
	site    *Site
	secret  string
	guesses *passwordGuesses
	// These are digests of the password, one for each purpose, or "" on a public server. Without the secret, none can be
	// worked out from another, or be tried against a list of passwords.
	password, cookie, invite, ticketSalt string
}

func newGate(password string, parts Parts, s *Server) *Gate {
	g := &Gate{web: s, site: parts.Site, secret: parts.PasswordSecret, guesses: newPasswordGuesses(s.Limits)}
	if password != "" {
		g.password, g.cookie = g.digest("password", password), g.digest("cookie", password)
		g.invite, g.ticketSalt = g.digest("invite", password), g.digest("ticket", password)
	}
	return g
}

// digest is an HMAC of a password for one purpose. It is cut to 120 bits, which are beyond guessing and keep a QR code
// small. It ignores what differs between keyboards: a space that a phone added, or how an accent is composed. Invites
// that have been sent hold a digest, so the formula must not change.
func (g *Gate) digest(purpose, password string) string {
	mac := hmac.New(sha256.New, []byte(g.secret))
	mac.Write([]byte(purpose + " " + norm.NFC.String(strings.TrimSpace(password))))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil)[:15])
}

// same compares in constant time, so that the time taken gives nothing away about wanted.
func same(given, wanted string) bool { return hmac.Equal([]byte(given), []byte(wanted)) }

// Private reports whether the server has a password.
func (g *Gate) Private() bool { return g.password != "" }

// InviteKey lets its holder in until the password changes. It is "" on a public server.
func (g *Gate) InviteKey() string { return g.invite }

// Invite returns a link that also lets people in. The key is in the fragment, which a browser puts in no request,
// so no log or Referer has it, and a chat app's preview cannot use it. web/src/pages/served.ts does the same.
func (g *Gate) Invite(link string) string {
	switch {
	case !g.Private():
		return link
	case strings.Contains(link, "#"):
		return link + "&invite=" + g.invite
	}
	return link + "#invite=" + g.invite
}

// Admit gives a browser the cookie, or renews it. It is Lax, so that a link from another site arrives with it.
func (g *Gate) Admit(c echo.Context) {
	if g.Private() {
		g.web.SetCookie(c, AccessCookie, g.cookie, int(AccessCookieLife.Seconds()), http.SameSiteLaxMode)
	}
}

// Try returns nil for the password or the invite key, and otherwise the refusal. The key cannot be guessed, so it works
// however many wrong guesses have been made.
func (g *Gate) Try(c echo.Context, given string) error {
	if !g.Private() || same(given, g.invite) {
		return nil
	}
	// Some HTTP libraries send a header in Latin-1, and others take only ASCII, so it may be percent-encoded.
	if !utf8.ValidString(given) {
		given, _ = charmap.ISO8859_1.NewDecoder().String(given) // every byte is a character
	}
	unescaped, _ := url.PathUnescape(given) // one that is not so encoded becomes "", which is wrong
	digest := g.digest("password", given)
	asGiven, asUnescaped := same(digest, g.password), same(g.digest("password", unescaped), g.password)
	right := asGiven || asUnescaped
	if err := g.guesses.count(NetworkOf(c), digest, right); err != nil || right {
		return err
	}
	g.web.Advice.Warn("a wrong server password or an old invite was given", "address", c.RealIP())
	return challenge(c, errWrongPassword)
}

// challenge adds the header by which a page or a program tells the gate's 401 from any other.
func challenge(c echo.Context, refused error) error {
	c.Response().Header().Set("WWW-Authenticate", PasswordHeader)
	return refused
}

// closes reports whether a route, written as it was mounted, needs the password on a private server.
func (g *Gate) closes(route string) bool {
	_, isFile := g.site.assets[strings.TrimPrefix(route, "/")]
	return !isFile && !slices.ContainsFunc(openRoutes, func(open string) bool { return route == open || strings.HasPrefix(route, open+"/") })
}

// guard runs for every request, once its route is known. A relayed request has its sender's headers, and is checked again.
func (g *Gate) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !g.Private() || !g.closes(c.Path()) {
			return next(c)
		}
		err := g.check(c)
		switch {
		case err == nil:
			c.Set(admittedKey, true)
			return next(c)
		case c.Request().Header.Get(PasswordHeader) == "" && wantsPage(c.Request()):
			return g.web.Pages.sendPasswordForm(c, http.StatusUnauthorized)
		}
		return err
	}
}

// check returns nil if a request may come in. It tries the password last, so that the limits on guessing never hold up
// somebody who has a cookie, a ticket or the admin token.
func (g *Gate) check(c echo.Context) error {
	if g.hasCookie(c) || g.hasTicket(c) || g.web.Token.BorneBy(c) {
		return nil
	}
	if given := c.Request().Header.Get(PasswordHeader); given != "" {
		return g.Try(c, given)
	}
	return challenge(c, errPrivate)
}

// hasCookie reports whether a request has the access cookie. It may have several of that name: if another server runs at
// / on the same host, the browser sends that one's cookie to a server under a base path too.
func (g *Gate) hasCookie(c echo.Context) bool {
	return slices.ContainsFunc(c.Request().CookiesNamed(AccessCookie), func(cookie *http.Cookie) bool { return same(cookie.Value, g.cookie) })
}

// hasTicket reports whether a request for the socket was sent here by another node. That is enough to let it in,
// since only somebody who is in already is given a ticket.
func (g *Gate) hasTicket(c echo.Context) bool {
	_, valid := g.web.Tickets.Redeem(c.QueryParam("ticket"), g.web.Now())
	return valid && c.Path() == "/ws"
}

// admits reports whether a request may see the game's page. On an open route, only the cookie counts.
func (g *Gate) admits(c echo.Context) bool {
	return !g.Private() || c.Get(admittedKey) != nil || g.hasCookie(c)
}

// wantsPage reports whether a refusal should be the password form. It is for every address outside the API, and for a
// person who follows a link to one of the API's files, such as a calendar.
func wantsPage(r *http.Request) bool {
	ofAPI := r.URL.Path == "/ws" || strings.HasPrefix(r.URL.Path, "/api/")
	return !ofAPI || strings.Contains(r.Header.Get("Accept"), "text/html")
}
