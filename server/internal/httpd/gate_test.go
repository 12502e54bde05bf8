package httpd_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

const serverPassword = "crème brûlée 100%"

func giving(password string) []string { return []string{httpd.PasswordHeader, password} }

// startPrivate opens an empty database if db is nil.
func startPrivate(t *testing.T, password string, db *store.Store) *rig {
	files := maps.Clone(bundle)
	files["index.html"] = &fstest.MapFile{Data: []byte(`<meta name="glimwick-invite-key" content=""><!--preview--><div id="app">`)}
	return start(t, app.Config{Store: db, Bundle: files, HTTP: httpd.Config{Password: password, TrustedProxies: loopback}})
}

// unservedPrivate is a server that routes can still be added to.
func unservedPrivate(t *testing.T, db *store.Store) *app.App {
	s, err := app.New(app.Config{Store: db, Bundle: bundle, HTTP: httpd.Config{Password: serverPassword, AdminToken: adminToken}})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// enter does what the form does. field is password or invite.
func (r *rig) enter(field, value string, headers ...string) reply {
	body, _ := json.Marshal(map[string]string{field: value})
	return r.do(http.MethodPost, "/api/access", string(body), headers...)
}

// asBrowser returns the header with which a browser comes back after a reply that let it in.
func (got reply) asBrowser(t *testing.T) []string {
	t.Helper()
	for _, cookie := range (&http.Response{Header: got.header}).Cookies() {
		if cookie.Name == httpd.AccessCookie && cookie.HttpOnly && cookie.MaxAge > 365*24*3600 {
			return []string{"Cookie", cookie.Name + "=" + cookie.Value}
		}
	}
	t.Fatalf("no lasting cookie in %d %v", got.status, got.header)
	return nil
}

func TestAPrivateServerClosesEveryRouteButAFew(t *testing.T) {
	r := startPrivate(t, serverPassword, nil)
	s := unservedPrivate(t, r.Store)
	s.Web.Echo.GET("/api/added-later", func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	var open []string
	for _, route := range s.Web.Echo.Routes() {
		method := strings.NewReplacer(http.MethodHead, http.MethodGet, echo.RouteNotFound, http.MethodGet).Replace(route.Method)
		reply := httptest.NewRecorder()
		s.Web.Echo.ServeHTTP(reply, httptest.NewRequest(method, parameter.ReplaceAllString(route.Path, "1"), strings.NewReader("{}")))
		_, isFile := bundle[strings.TrimPrefix(route.Path, "/")]
		challenged := reply.Code == http.StatusUnauthorized && reply.Header().Get("WWW-Authenticate") != ""
		switch {
		case isFile || strings.HasPrefix(route.Path, "/about"):
			if challenged {
				t.Errorf("%s is closed", route.Path)
			}
		case !challenged || reply.Header().Get("Set-Cookie") != "":
			open = append(open, method+" "+route.Path)
		}
	}
	slices.Sort(open)
	want := []string{"GET /admin", "GET /admin/", "GET /api/admin-session", "GET /healthz", "GET /readyz", "POST /api/admin-session"}
	if open = slices.Compact(open); !slices.Equal(open, want) {
		t.Errorf("these are open: %q", open)
	}
	r.get("/api/rooms").expect(t, http.StatusUnauthorized, "This server is private", httpd.PasswordHeader)
	r.get("/api/admin/rooms", giving(serverPassword)...).expect(t, http.StatusUnauthorized, "admin token")
	if _, err := r.tryJoin(r.URL+"/ws?ticket=made-up", protocol.Hello{}); err == nil || !strings.Contains(err.Error(), "401") {
		t.Errorf("a stranger's socket got %v", err)
	}
}

func TestAStrangerGetsOneFormAtEveryAddress(t *testing.T) {
	r := startPrivate(t, serverPassword, nil)
	code := r.create(`{"public": true, "title": "Secret plans"}`, asAdmin...)
	r.get("/r/"+code, asAdmin...).expect(t, http.StatusOK, r.Web.Gate.InviteKey())
	form := r.get("/").expect(t, http.StatusUnauthorized, `type="password"`).body
	if strings.Contains(form, r.Web.Gate.InviteKey()) {
		t.Error("the form has the invite key")
	}
	for _, path := range []string{"/r/" + code, "/r/" + code + "/controller", "/m/1", "/round/1", "/nowhere", "/api/a-file.csv"} {
		if got := r.get(path, "Accept", "text/html").expect(t, http.StatusUnauthorized); got.body != form {
			t.Errorf("%s has a page of its own: %s", path, got.body)
		}
	}

	// What an open route does not find is otherwise answered with the game's page, which has the key.
	other := unservedPrivate(t, r.Store)
	other.Web.Echo.GET("/about/gone/away", echo.NotFoundHandler)
	missing := httptest.NewRecorder()
	other.Web.Echo.ServeHTTP(missing, httptest.NewRequest(http.MethodGet, "/about/gone/away", nil))
	if missing.Code != http.StatusNotFound || missing.Header().Get("Set-Cookie") != "" || !strings.Contains(missing.Body.String(), `type="password"`) {
		t.Errorf("got %d %v %s", missing.Code, missing.Header(), missing.Body)
	}
}

func TestThePasswordIsTakenHoweverItIsTypedOrSent(t *testing.T) {
	r := startPrivate(t, serverPassword, nil)
	decomposed, latin1 := "cre\u0300me bru\u0302le\u0301e 100%", "cr\xe8me br\xfbl\xe9e 100%"
	for _, given := range []string{serverPassword, decomposed, latin1, url.PathEscape(decomposed), r.Web.Gate.InviteKey()} {
		r.get("/api/rooms", giving(given)...).expect(t, http.StatusOK)
	}
	r.join(protocol.Hello{}, giving(serverPassword)...).admitted(t)
	r.join(protocol.Hello{}, r.enter("password", " "+decomposed+" ").asBrowser(t)...).admitted(t)
	r.get("/api/rooms", r.do(http.MethodPost, "/api/admin-session", `{"token": "`+adminToken+`"}`).asBrowser(t)...).expect(t, http.StatusOK)
	for _, wrong := range []string{"", "creme brulee 100%", strings.ToUpper(serverPassword), "%"} {
		r.enter("password", wrong).expect(t, http.StatusUnauthorized, "not this server's password")
	}
	r.get("/api/openapi.json", asAdmin...).expect(t, http.StatusOK, `"serverPassword": []`)
	if r.logged("brul")+r.logged("brûl")+r.logged(r.Web.Gate.InviteKey()) > 0 {
		t.Error("the log has a password or the key")
	}
}

func TestCookiesAndInvitesOutliveARestartButNotThePassword(t *testing.T) {
	db := httpdtest.OpenStore(t, store.Config{Now: func() time.Time { return time.Unix(1e9, 0) }})
	r := startPrivate(t, serverPassword, db)
	browser := r.enter("password", serverPassword).asBrowser(t)
	key := decode[struct{ Key string }](t, r.get("/api/invite", browser...)).Key
	if invited := r.enter("invite", key, from("192.0.2.1")...).asBrowser(t); !slices.Equal(invited, browser) {
		t.Errorf("cookies tell browsers apart: %q and %q", invited, browser)
	}
	const reservation = `{"reserveHours": 48, "startsAt": "2001-09-10T19:00:00Z"}`
	made := decode[api.RoomCreated](t, r.do(http.MethodPost, "/api/rooms", reservation, browser...))
	calendar := strings.ReplaceAll(r.get("/api/reservations/"+made.Code+".ics", browser...).body, "\r\n ", "")
	if made.URL != r.URL+"/r/"+made.Code+"#invite="+key || !strings.HasSuffix(made.HostURL, "&invite="+key) || !strings.Contains(calendar, "URL:"+made.URL) {
		t.Errorf("the links are %+v, and the calendar %s", made, calendar)
	}
	r.Stop()

	r = startPrivate(t, serverPassword, db)
	r.get("/", browser...).expect(t, http.StatusOK, key).asBrowser(t)
	r.enter("invite", key).asBrowser(t)
	r.Stop()

	// With another database the same password has other keys, so none can be worked out from a list of passwords.
	for _, r := range []*rig{startPrivate(t, "a new password", db), startPrivate(t, serverPassword, nil)} {
		r.get("/api/rooms", browser...).expect(t, http.StatusUnauthorized)
		r.enter("invite", key).expect(t, http.StatusUnauthorized)
	}
}

func TestGuessersAreSlowedAndShutNobodyElseOut(t *testing.T) {
	r := startPrivate(t, serverPassword, nil)
	key, browser := r.Web.Gate.InviteKey(), r.enter("password", serverPassword, from("192.0.2.200")...).asBrowser(t)
	guessAll := func(address string) {
		for i := range 40 {
			wrong := fmt.Sprint("guess ", i)
			if i%3 == 0 {
				r.get("/api/rooms", append(from(address), giving(wrong)...)...).expect(t, http.StatusUnauthorized)
			} else {
				r.enter([]string{"", "password", "invite"}[i%3], wrong, from(address)...).expect(t, http.StatusUnauthorized)
			}
		}
	}
	guessAll("192.0.2.0")
	r.enter("password", serverPassword, from("192.0.2.0")...).expect(t, http.StatusTooManyRequests, "from your network")
	r.get("/api/rooms", append(from("192.0.2.0"), giving(serverPassword)...)...).expect(t, http.StatusTooManyRequests)
	r.enter("password", serverPassword, from("192.0.2.100")...).asBrowser(t)

	for i := 1; i < 10; i++ {
		guessAll(fmt.Sprint("192.0.2.", i))
	}
	r.enter("password", serverPassword, from("192.0.2.101")...).expect(t, http.StatusTooManyRequests, "on this server")
	r.get("/api/rooms", append(from("192.0.2.200"), giving(serverPassword)...)...).expect(t, http.StatusOK)
	r.enter("invite", key, from("192.0.2.0")...).asBrowser(t)
	for _, way := range [][]string{browser, giving(key), asAdmin} {
		r.get("/api/rooms", append(from("192.0.2.0"), way...)...).expect(t, http.StatusOK)
	}
	r.advance(5 * time.Second)
	r.enter("password", serverPassword, from("192.0.2.0")...).asBrowser(t)

	for range 50 {
		r.enter("invite", "OLD", from("192.0.2.102")...).expect(t, http.StatusUnauthorized)
	}
	r.enter("password", serverPassword, from("192.0.2.102")...).asBrowser(t)
}

func TestAPublicServerHasNoKeyAndNoCookie(t *testing.T) {
	r := start(t, app.Config{})
	r.get("/api/invite", giving("anything")...).expect(t, http.StatusOK, `"key":""`)
	if cookies := r.get("/").header.Values("Set-Cookie"); strings.Contains(fmt.Sprint(cookies), httpd.AccessCookie) {
		t.Errorf("got %q", cookies)
	}
}
