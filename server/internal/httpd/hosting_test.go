package httpd_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/shared/protocol"
)

// behind returns the URL of a proxy that passes on Host, and then does what alter says.
func (r *rig) behind(alter func(*http.Request)) string {
	target, _ := url.Parse(r.URL)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) {
		p.SetURL(target)
		p.Out.Host = p.In.Host
		alter(p.Out)
	}})
	r.t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestOnALANInvitesFromTheServersOwnScreenUseItsLANAddress(t *testing.T) {
	const lan, later = "http://192.0.2.7:8080/", "http://198.51.100.3:8080/"
	var current atomic.Value
	current.Store(lan)
	r := start(t, app.Config{HTTP: httpd.Config{LANURL: func() string { return current.Load().(string) }}})
	for host, want := range map[string]string{"localhost:8080": lan, "[::1]:8080": lan, "den.local:8080": ""} {
		page := r.get("/", "Host", host).expect(t, 200, `"glimwick-public-url" content="`+want+`"`)
		if page.header.Get("Strict-Transport-Security") != "" || strings.Contains(page.header.Get("Content-Security-Policy"), "upgrade") {
			t.Errorf("plain http is pushed towards https: %v", page.header)
		}
	}
	r.create("", "Host", "192.0.2.7:8080", "Origin", "http://192.0.2.7:8080")

	current.Store(later)
	r.get("/api/address").expect(t, 200, `{"url":"`+later+`"}`)
	r.get("/api/address", "Host", "den.local:8080").expect(t, 200, `{"url":"http://den.local:8080/"}`)
	r.do(http.MethodPost, "/api/rooms", `{"reserveHours": 1}`).expect(t, 201, `"url":"`+later+`r/`)
}

func TestUnderABasePathEverythingWorksWhetherOrNotTheProxyStripsIt(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{BasePath: "/play/", PublicURL: "https://example.com:8443/play/"}})
	for _, base := range []string{"/play/", "/"} {
		r.get(base+"r/CDFHJK").expect(t, 200, `<base href="/play/">`, `content="https://example.com:8443/play/"`,
			`content="https://example.com:8443/play/preview.png"`)
		r.get(base+"assets/app-1a2b.js").expect(t, 200, "plain")
		r.get(base+"api/admin/loop").expect(t, 401)
		r.do(http.MethodPost, base+"api/rooms", "", "Origin", "https://example.com:8443").expect(t, 201)
		if v, err := r.tryJoin(r.URL+base+"ws", protocol.Hello{}, "Origin", "https://example.com:8443"); err != nil || v.welcome == nil {
			t.Errorf("%sws: %v, %+v", base, err, v.goodbye)
		}
	}
	if to := r.get("/play?a=1").expect(t, 307).header.Get("Location"); to != "/play/?a=1" {
		t.Errorf("/play leads to %q", to)
	}
	r.get("/playground").expect(t, 404)
}

func TestWhenAProxyStripsUpgradeTheLogSaysWhatToChange(t *testing.T) {
	r := start(t, app.Config{})
	proxy := r.behind(func(out *http.Request) { out.Header.Del("Upgrade") })
	if _, err := r.tryJoin(proxy+"/ws", protocol.Hello{}); err == nil || !strings.Contains(err.Error(), "426") {
		t.Fatalf("got %v", err)
	}
	eventually(t, "the fix is logged", func() bool { return r.logged("proxy_set_header Upgrade") == 1 })
}

func TestWhenTheOriginDoesNotMatchTheLogNamesTheSettingsAndEachOfThemCuresIt(t *testing.T) {
	const origin = "https://example.com:8443"
	dropPort := func(out *http.Request) {
		out.Host = "example.com" // as nginx's $host does
		out.Header.Set("X-Forwarded-Host", "example.com:8443")
	}
	r := start(t, app.Config{})
	if _, err := r.tryJoin(r.behind(dropPort)+"/ws", protocol.Hello{}, "Origin", origin); err == nil || !strings.Contains(err.Error(), "403") {
		t.Fatalf("got %v", err)
	}
	eventually(t, "the fix is logged", func() bool { return r.logged("set --public-url or --allowed-origin") == 1 })
	r.do(http.MethodPost, "/api/rooms", "", "Origin", origin).expect(t, 403, "log says what to change")

	for name, config := range map[string]app.Config{
		"public-url":     {HTTP: httpd.Config{PublicURL: origin + "/"}},
		"allowed-origin": {HTTP: httpd.Config{Origins: []string{"example.com:8443"}}},
		"trusted-proxy":  {HTTP: httpd.Config{TrustedProxies: loopback}},
	} {
		r := start(t, config)
		if v, err := r.tryJoin(r.behind(dropPort)+"/ws", protocol.Hello{}, "Origin", origin); err != nil || v.welcome == nil {
			t.Errorf("with %s: %v, %+v", name, err, v.goodbye)
		}
	}
}

func TestForwardingHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	forwarded := slices.Concat(from("192.0.2.1"), []string{"X-Forwarded-Proto", "https", "X-Forwarded-Host", "example.com"})
	wary := start(t, app.Config{})
	for range 3 {
		wary.get("/", forwarded...).expect(t, 200, wary.URL+"/preview.png")
	}
	if got := wary.logged("set --trusted-proxy 127.0.0.1"); got != 1 {
		t.Errorf("the warning was logged %d times, want once", got)
	}

	trusting := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	page := trusting.get("/", forwarded...).expect(t, 200, "https://example.com/preview.png")
	if page.header.Get("Strict-Transport-Security") == "" || trusting.logged("WARN") > 0 {
		t.Errorf("headers %v, with %d warnings", page.header, trusting.logged("WARN"))
	}
}

func TestATrustedProxyAtAPublicAddressIsBelievedAboutHTTPS(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}}})
	for peer, secure := range map[string]bool{"192.0.2.9:1": true, "10.0.0.9:1": false} {
		request, reply := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.RemoteAddr, request.Header = peer, headerOf([]string{"X-Forwarded-Proto", "https"})
		r.Web.Echo.ServeHTTP(reply, request)
		if cookie := reply.Header().Get("Set-Cookie"); strings.Contains(cookie, "Secure") != secure {
			t.Errorf("through %s the cookie is %s", peer, cookie)
		}
	}
}

func TestAProxyThatWritesPortsStillTellsItsPlayersApart(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	for range 20 {
		r.get("/api/admin/loop", "Authorization", "Bearer wrong", "X-Forwarded-For", "192.0.2.1:50123").expect(t, 401)
	}
	r.get("/api/admin/loop", slices.Concat(asAdmin, from("192.0.2.1:50124"))...).expect(t, 429)
	r.get("/api/admin/loop", slices.Concat(asAdmin, from("[2001:db8::1]:50123"))...).expect(t, 200)
}

func TestAClientCannotPickItsAddressByWhatItSendsThroughTheProxy(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	for range 20 {
		r.get("/api/admin/loop", "Authorization", "Bearer wrong", "X-Forwarded-For", "192.0.2.1, 10.0.0.5").expect(t, 401)
	}
	r.get("/api/admin/loop", slices.Concat(asAdmin, from("192.0.2.2, 10.0.0.5"))...).expect(t, 429)
	r.get("/api/admin/loop", slices.Concat(asAdmin, from("192.0.2.1"))...).expect(t, 200)
}
