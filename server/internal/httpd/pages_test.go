package httpd_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"glimwick/server/internal/app"
	"glimwick/shared/protocol"
)

func TestEveryPageIsTheGameAndAnUnknownOneSays404(t *testing.T) {
	r := start(t, app.Config{})
	for _, path := range []string{"/", "/r/CDFHJK", "/r/cdfhjk/", "/r/CDFHJK/screen", "/how-to-play", "/leaderboard", "/leaderboard/", "/profile"} {
		r.get(path).expect(t, 200, `<div id="app">`, `content="`+r.URL+`/preview.png"`)
	}
	for _, path := range []string{"/nowhere", "/.keep", "/index.html"} {
		r.get(path).expect(t, 404, `<div id="app">`)
	}
	for _, path := range []string{"/api/nothing", "/assets/gone.js", "/assets/app-1a2b.js.br"} {
		r.get(path).expect(t, 404, `{"error":`)
	}
	r.do(http.MethodHead, "/", "").expect(t, 200)
	r.do(http.MethodDelete, "/api/rooms", "").expect(t, 405, `{"error":`)
}

func TestABinaryWithNoBundleSaysToRunMakeAndStillPlays(t *testing.T) {
	r := start(t, app.Config{Bundle: fstest.MapFS{".keep": {}}})
	r.get("/").expect(t, 503, "Run `make`")
	r.join(protocol.Hello{}).admitted(t)
}

func TestAssetsComeInTheSmallestCodingThatTheBrowserTakes(t *testing.T) {
	r := start(t, app.Config{})
	for offer, want := range map[string][2]string{
		"gzip, deflate, br, zstd": {"br", "brotli"},
		"gzip, deflate":           {"gzip", "gzip"},
		"br;q=0, GZIP;q=0.5":      {"gzip", "gzip"},
		"":                        {"", "plain"},
	} {
		got := r.get("/assets/app-1a2b.js", "Accept-Encoding", offer).expect(t, 200)
		if [2]string{got.header.Get("Content-Encoding"), got.body} != want || got.header.Get("Vary") != "Accept-Encoding" ||
			!strings.HasPrefix(got.header.Get("Content-Type"), "text/javascript") {
			t.Errorf("%q: got %+v", offer, got)
		}
	}
}

func TestHashedAssetsAreKeptForGoodAndTheRestIsCheckedEachTime(t *testing.T) {
	r := start(t, app.Config{})
	for path, want := range map[string]string{
		"/assets/app-1a2b.js": "public, max-age=31536000, immutable",
		"/assets/gone.js":     "no-store",
		"/favicon.svg":        "no-cache",
		"/":                   "private, no-cache",
		"/api/rooms":          "no-store",
	} {
		if got := r.get(path).header.Get("Cache-Control"); got != want {
			t.Errorf("%s: %q, want %q", path, got, want)
		}
	}
	r.get("/favicon.svg", "If-None-Match", r.get("/favicon.svg").header.Get("ETag")).expect(t, 304)
}

func TestATabFromAnotherBuildIsToldToReload(t *testing.T) {
	buildOf := func(r *rig) string {
		return regexp.MustCompile(`glimwick-build" content="(\w+)"`).FindStringSubmatch(r.get("/").body)[1]
	}
	r := start(t, app.Config{})
	older := start(t, app.Config{Bundle: fstest.MapFS{"index.html": {Data: []byte(`<meta name="glimwick-build" content="">`)}}})
	r.join(protocol.Hello{Build: buildOf(r)}).admitted(t)
	r.join(protocol.Hello{Build: buildOf(older)}).refused(t, protocol.ReasonStale)
}

func TestEveryReplyHasTheSecurityHeaders(t *testing.T) {
	r := start(t, app.Config{})
	for _, path := range []string{"/", "/favicon.svg", "/api/rooms", "/api/admin/loop", "/nowhere"} {
		header := r.get(path).header
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'self'") || strings.Contains(policy, "unsafe") ||
			header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Referrer-Policy") != "same-origin" {
			t.Errorf("%s: %v", path, header)
		}
	}
}
