package doctor

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/selfsigned"
)

func portOf(listener net.Listener) string {
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

// heldConnection is never closed, and is kept from the garbage collector.
var heldConnection [2]net.Conn

// closedPort refuses connections. One that it accepted earlier stays open, so that the system gives it to no other listener.
var closedPort = sync.OnceValue(func() string {
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	heldConnection = [2]net.Conn{must.Get(net.Dial("tcp", listener.Addr().String())), must.Get(listener.Accept())}
	return portOf(listener)
})

// front serves as whatever the public address leads to, and returns that address.
func front(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return "http://game.test:" + portOf(server.Listener) + "/"
}

// proxyTo passes on Host, and then does what alter says.
func proxyTo(target string, alter func(*http.Request)) http.Handler {
	return &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(p *httputil.ProxyRequest) {
		p.SetURL(must.Get(url.Parse(target)))
		p.Out.Host = p.In.Host
		alter(p.Out)
	}}
}

func unaltered(*http.Request) {}

func TestEachMistakeOnTheWayToARunningServerIsToldApart(t *testing.T) {
	c := setUp(t)
	server := start(t, &c, app.Config{})
	expect(t, c, "ok port: Glimwick is running", "ok database: .* is whole", "ok address: .*serves the page and the socket")

	through := func(alter func(*http.Request)) string { return front(t, proxyTo(server.URL, alter)) }
	secure := httptest.NewUnstartedServer(proxyTo(server.URL, unaltered))
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	c.Roots = x509.NewCertPool()
	c.Roots.AddCert(secure.Certificate())
	for public, want := range map[string]string{
		through(unaltered):                                       "ok address: .*cannot prove that a firewall",
		secure.URL + "/":                                         "ok address: https",
		"http://unknown.test/":                                   "FAIL address: DNS gives no address",
		"http://game.test:" + closedPort() + "/":                 "FAIL address: .*refuses the connection",
		"https://game.test:" + portOf(secure.Listener) + "/":     "FAIL address: .*certificate that browsers refuse.*not game.test",
		"https" + strings.TrimPrefix(through(unaltered), "http"): "FAIL address: .*does not speak https",
		front(t, http.NotFoundHandler()):                         "FAIL address: .*another program answers: 404",
		front(t, http.RedirectHandler("http://unknown.test/in?k=secret", http.StatusFound)): `FAIL address: .*redirects to "http://unknown.test/in"`,
		front(t, proxyTo("http://127.0.0.1:"+closedPort(), unaltered)):                      "FAIL address: .*proxy, which cannot reach the server",
		through(func(r *http.Request) { r.Header.Del("Upgrade") }):                          "FAIL address: .*drops the socket's Upgrade",
		through(func(r *http.Request) { r.Host = "" }):                                      "FAIL address: .*changes the Host header",
		through(func(r *http.Request) { r.URL.Path = "/extra" + r.URL.Path }):               "FAIL address: .*a path that it does not know",
	} {
		c.Settings.PublicURL = public
		expect(t, c, want)
	}
	c.Settings.PublicURL, c.Settings.BasePath = through(unaltered)+"play/", "/play/"
	expect(t, c, `FAIL address: .*base path is "/"`)

	if rooms := must.Get(server.Engine.Rooms.List(t.Context())); len(rooms) != 0 {
		t.Errorf("it has left rooms: %+v", rooms)
	}
}

func TestSilenceIsATimeout(t *testing.T) {
	silent := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	defer silent.Close()
	c := setUp(t)
	c.Settings.PublicURL, c.StepTimeout = "http://game.test:"+portOf(silent)+"/", 50*time.Millisecond
	expect(t, c, "warn address: .*gives no answer within 50ms")
}

func TestWhileTheServerIsStoppedOnlyWhatAStartWouldNotMendIsBroken(t *testing.T) {
	c := setUp(t)
	for public, want := range map[string]string{
		"http://game.test:" + closedPort() + "/":                       "skip address: .*nothing listens yet",
		front(t, proxyTo("http://127.0.0.1:"+closedPort(), unaltered)): "skip address: .*reaches a proxy",
		"http://unknown.test/":                                         "FAIL address: DNS",
	} {
		c.Settings.PublicURL = public
		expect(t, c, want)
	}
	c.Settings.PublicURL, c.Settings.Addr = "", "127.0.0.1:"+must.Get(url.Parse(front(t, http.NotFoundHandler()))).Port()
	expect(t, c, "FAIL port: .*does not answer as Glimwick")
}

func TestThePasswordGoesOnlyToAServerThatAsksForIt(t *testing.T) {
	const password = "mötley crew"
	c := setUp(t)
	pem := filepath.Join(t.TempDir(), "both.pem")
	if err := selfsigned.New().Write(pem); err != nil {
		t.Fatal(err)
	}
	start(t, &c, app.Config{Certificate: must.Get(certificate.OpenFiles(pem, pem, nil)), HTTP: httpd.Config{Password: password}})
	c.Settings.Domain = "localhost" // so that it speaks https
	for given, want := range map[string]string{password: "ok address: https.*and the socket", "": "warn address: .*is private", "wrong": "FAIL address: .*refuses the password"} {
		c.Settings.ServerPassword = given
		if report := expect(t, c, want); strings.Contains(report, "tley") {
			t.Errorf("the password is in:\n%s", report)
		}
	}
	c.Settings.ServerPassword = password
	c.Settings.PublicURL = front(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get(httpd.PasswordHeader) != "" {
			t.Error("another program was sent the password")
		}
		w.WriteHeader(http.StatusUnauthorized)
	}))
	expect(t, c, "FAIL address: .*another program answers: 401")
}
