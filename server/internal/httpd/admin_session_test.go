package httpd_test

import (
	"net/http"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
)

const (
	sessionPath = "/api/admin-session"
	rightLogin  = `{"token": " ` + adminToken + `\n"}` // as it is often pasted
)

// browser is a signed-in one. reading has its cookie, and changing its CSRF token too.
type browser struct {
	cookie            *http.Cookie
	reading, changing []string
}

func (r *rig) signIn(headers ...string) browser {
	r.t.Helper()
	got := r.do(http.MethodPost, sessionPath, rightLogin, headers...).expect(r.t, http.StatusOK)
	cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
	if err != nil {
		r.t.Fatal(err)
	}
	pair := cookie.Name + "=" + cookie.Value
	return browser{cookie, []string{"Cookie", pair}, []string{"Cookie", pair, "X-CSRF-Token", decode[struct{ CSRF string }](r.t, got).CSRF}}
}

func TestTheAdminCookieFitsPlainHTTPHTTPSAndABasePath(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{BasePath: "/play/", TrustedProxies: loopback}})
	plain := r.signIn()
	if c := plain.cookie; !c.HttpOnly || c.SameSite != http.SameSiteStrictMode || c.Secure || c.Path != "/play/" {
		t.Errorf("over plain http the cookie is %v", c)
	}
	r.get("/play/api/admin/loop", plain.reading...).expect(t, http.StatusOK, "budgetMs")
	if c := r.signIn("X-Forwarded-Proto", "https").cookie; !c.Secure {
		t.Errorf("over https the cookie is %v", c)
	}
}

func TestACookieChangesNothingWithoutItsOwnCSRFToken(t *testing.T) {
	r := start(t, app.Config{})
	b, other := r.signIn(), r.signIn()
	change := func(headers ...string) reply {
		return r.do(http.MethodPut, "/api/admin/broadcast-every", `{"ticks": 2}`, headers...)
	}
	change(b.reading...).expect(t, http.StatusForbidden, "X-CSRF-Token")
	change(append(b.reading, other.changing[2:]...)...).expect(t, http.StatusForbidden)
	change(append(b.changing, "Origin", "http://elsewhere.example")...).expect(t, http.StatusForbidden)
	if n := r.Engine.Stats().BroadcastEvery; n != 1 {
		t.Fatalf("a refused request set it to %d", n)
	}
	change(b.changing...).expect(t, http.StatusNoContent)
	r.get(sessionPath, b.reading...).expect(t, http.StatusOK, `"signedIn":true`, b.changing[3])
}

func TestASessionEndsOnTheServerBySigningOutOrByAge(t *testing.T) {
	r := start(t, app.Config{})
	leaving, staying := r.signIn(), r.signIn()
	r.do(http.MethodDelete, sessionPath, "", leaving.changing...).expect(t, http.StatusNoContent)
	r.get("/api/admin/loop", leaving.reading...).expect(t, http.StatusUnauthorized)
	r.get(sessionPath, leaving.reading...).expect(t, http.StatusOK, `"signedIn":false`)

	r.advance(24*time.Hour - time.Second)
	r.get("/api/admin/loop", staying.reading...).expect(t, http.StatusOK)
	r.advance(time.Second)
	r.get("/api/admin/loop", staying.reading...).expect(t, http.StatusUnauthorized)
}

func TestLoginAttemptsAreLimitedWithoutLockingOutOthers(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	guesser := from("203.0.113.7")
	earlier := r.signIn(guesser...)
	for range 20 {
		r.do(http.MethodPost, sessionPath, `{"token": "guess"}`, guesser...).expect(t, http.StatusUnauthorized, "not this server's admin token")
	}
	r.do(http.MethodPost, sessionPath, rightLogin, guesser...).expect(t, http.StatusTooManyRequests, "Try again in 5 s")
	r.get("/api/admin/loop", append(earlier.reading, guesser...)...).expect(t, http.StatusOK)
	r.signIn(from("203.0.113.8")...)
	r.advance(5 * time.Second)
	r.signIn(guesser...)
}
