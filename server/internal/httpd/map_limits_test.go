package httpd_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
)

func TestEachMapRouteRefusesOnlyTheNetworkThatHasUsedItsLimit(t *testing.T) {
	var config app.Config
	config.HTTP.TrustedProxies = loopback
	r := start(t, config)
	limits, saved := r.Web.Limits, "/api/maps/"+r.saveMap("", drawing("A")).ID
	for limiter, routes := range map[*httpd.Limiter][]string{
		limits.MapLookups:  {"GET /api/maps", "GET " + saved, "GET " + saved + ".txt"},
		limits.MapPictures: {"GET " + saved + ".png", "GET /api/maps/lily-pond.png"},
		limits.MapChanges:  {"POST /api/maps", "PATCH " + saved, "DELETE " + saved, "POST " + saved + "/report"},
		limits.MapTexts:    {"POST /api/maps/check", "POST /api/maps/try", "POST /api/maps/test"},
		limits.Playtests:   {"POST /api/maps/test"},
		limits.Boards:      {"GET /api/daily"},
		limits.Creations:   {"POST /api/daily", "POST /api/maps/try"},
	} {
		const greedy, other = "192.0.2.1", "192.0.2.2"
		for !limiter.Exhausted(greedy) {
			limiter.Charge(greedy)
		}
		for _, route := range routes {
			method, path, _ := strings.Cut(route, " ")
			if got := r.do(method, path, drawing("B"), from(greedy)...); got.status != http.StatusTooManyRequests || got.header.Get("Retry-After") == "" {
				t.Errorf("past its limit, %s got %d %s", route, got.status, got.body)
			}
			// With no body, so that no playtest is run.
			if got := r.do(method, path, "", from(other)...); got.status == http.StatusTooManyRequests {
				t.Errorf("from another network, %s got %s", route, got.body)
			}
		}
		r.advance(time.Minute)
		if limiter.Exhausted(greedy) {
			t.Errorf("a minute later, %q are still refused", routes)
		}
	}
}
