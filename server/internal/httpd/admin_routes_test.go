package httpd_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
)

// openRoutes are all that anybody may use, besides the bundle's files. GET stands for HEAD too.
var openRoutes = []string{
	"GET /", "GET /r/:code", "GET /r/:code/*", "GET /screen", "GET /screen/", "GET /how-to-play", "GET /leaderboard", "GET /profile",
	"GET /how-to-play/", "GET /leaderboard/", "GET /profile/", "GET /editor", "GET /editor/", "POST /api/maps/check",
	"POST /api/maps/test", "GET /r/:code/controller",
	"GET /api/reservations/:code", "POST /api/access", "GET /api/invite",
	"GET /ws", "GET /healthz", "GET /readyz", "GET /api/rooms", "GET /api/rooms/:code", "POST /api/rooms", "GET /api/rules/translations", "GET /api/address", "GET /api/games",
	"GET /api/leaderboard", "GET /api/profile", "PATCH /api/profile", "DELETE /api/profile", "GET /api/profile/export",
	"POST /api/profile/recovery-code", "POST /api/profile/recover", "POST /api/profile/sign-out", "POST /api/profile/claim",
	"GET /replay/:id", "GET /api/replays/:id", "GET /api/replays/:id/file",
	"GET /round/:id", "GET /cup/:id", "GET /api/rounds/:id", "GET /api/cups/:id", "GET /api/openapi.json", "GET /api/games",
	"GET /maps", "GET /m/:id", "GET /api/maps", "GET /api/maps/:id", "POST /api/maps", "PATCH /api/maps/:id", "DELETE /api/maps/:id",
	"POST /api/maps/try", "POST /api/maps/:id/report", "GET /daily", "GET /api/daily", "POST /api/daily",
	"GET /t", "GET /t/:code", "GET /t/:code/screen", "POST /api/tournaments", "GET /api/tournaments/:code", "GET /api/tournaments/:code/standings",
	"POST /api/tournaments/:code/entrants", "DELETE /api/tournaments/:code/entrants/:number", "DELETE /api/tournaments/:code",
	"PUT /api/tournaments/:code/settings", "POST /api/tournaments/:code/start", "PUT /api/tournaments/:code/pause",
	"POST /api/tournaments/:code/reruns", "POST /api/tournaments/:code/announcements",
	"GET /about", "GET /about/*",
	"GET /admin", "GET /admin/", "GET /api/admin-session", "POST /api/admin-session",
}

var parameter = regexp.MustCompile(`:\w+|\*`)

// unguarded returns the routes that are not listed as open, and yet do not refuse a request with those headers.
func unguarded(s *app.App, headers ...string) (leaks []string, closed int) {
	for _, route := range s.Web.Echo.Routes() {
		method := strings.NewReplacer(http.MethodHead, http.MethodGet, echo.RouteNotFound, http.MethodGet).Replace(route.Method)
		name := method + " " + route.Path
		if _, isFile := bundle[strings.TrimPrefix(route.Path, "/")]; isFile && method == http.MethodGet || slices.Contains(openRoutes, name) {
			continue
		}
		request := httptest.NewRequest(method, parameter.ReplaceAllString(route.Path, "1"), strings.NewReader("{}"))
		request.Header = headerOf(headers)
		reply := httptest.NewRecorder()
		s.Web.Echo.ServeHTTP(reply, request)
		// A handler's own 401 would not do: it must be the guard's, or the guard's limit on guessing.
		if reply.Header().Get("WWW-Authenticate") != "" && reply.Code == http.StatusUnauthorized || strings.Contains(reply.Body.String(), "wrong admin tokens") {
			closed++
		} else {
			leaks = append(leaks, name)
		}
	}
	return leaks, closed
}

func unserved(t *testing.T, token string) *app.App {
	s, err := app.New(app.Config{Store: httpdtest.OpenStore(t, store.Config{}), Bundle: bundle, HTTP: httpd.Config{AdminToken: token}})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryRouteIsListedAsOpenOrRefusedWithoutCredentials(t *testing.T) {
	s := unserved(t, adminToken)
	for _, headers := range [][]string{nil, {"Cookie", "glimwick_admin=" + adminToken}, {"Authorization", "Bearer wrong"}} {
		if leaks, closed := unguarded(s, headers...); len(leaks) > 0 || closed < 20 {
			t.Errorf("with %q, %d routes are closed and these are not: %q", headers, closed, leaks)
		}
	}
	if leaks, _ := unguarded(unserved(t, ""), "Authorization", "Bearer "); len(leaks) > 0 {
		t.Errorf("with no token set, these are open: %q", leaks)
	}
}

func TestTheWalkFindsARouteThatWasAddedOutsideTheGroup(t *testing.T) {
	s := unserved(t, adminToken)
	s.Web.Echo.POST("/api/admin/forgotten/:id", func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	if leaks, _ := unguarded(s); !slices.Equal(leaks, []string{"POST /api/admin/forgotten/:id"}) {
		t.Errorf("found %q", leaks)
	}
}

func TestTheTokenOpensMetricsAndProfiles(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{BasePath: "/play/"}})
	r.get("/play/metrics", asAdmin...).expect(t, http.StatusOK, "glimwick_ticks_total", "go_goroutines")
	r.get("/play/debug/pprof/", asAdmin...).expect(t, http.StatusOK, "goroutine")
	r.get("/play/debug/pprof/goroutine?debug=1", asAdmin...).expect(t, http.StatusOK, "loop.(*Loop).Run")
	r.get("/play/debug/pprof/cmdline", asAdmin...).expect(t, http.StatusNotFound)
}
