package certificate_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

func TestAWholeServerKeepsHTTP2TicketsAndTheTunedPathOnTheIssuedCertificate(t *testing.T) {
	db := must.Get(store.Open(t.Context(), store.Config{Dir: t.TempDir()}))
	defer db.Close()
	var pebble *authority.Authority
	var browser client.Server
	for _, returning := range []bool{false, true} {
		secure, plain := must.Get(net.Listen("tcp", "127.0.0.1:0")), must.Get(net.Listen("tcp", "127.0.0.1:0"))
		address := secure.Addr().(*net.TCPAddr)
		if !returning {
			pebble = authority.Start(t, authority.Options{TLSPort: address.Port, HTTPPort: plain.Addr().(*net.TCPAddr).Port})
			browser = client.Server{TLS: pebble.Client()}.InNewBrowser()
		}
		server := must.Get(app.New(app.Config{
			Store: db, HTTP: httpd.Config{PublicURL: "https://" + authority.Domain + "/", AdminToken: "token"},
			Domain: &certificate.Config{Domain: authority.Domain, Directory: pebble.Directory, Roots: pebble.Roots, Secure: address, Plain: plain},
		}))
		ctx, stop := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- server.Serve(ctx, secure) }()

		// The very first handshake waits for the certificate.
		browser.URL = "https://" + address.String()
		expectMetricsOverHTTP2(t, browser.URL, pebble.Client())
		player := must.Get(browser.Join(t.Context(), protocol.Hello{Name: "Fern"}))
		if resumed := player.Peer.Conn.(*tls.Conn).ConnectionState().DidResume; resumed != returning {
			t.Errorf("returning %v, resumed %v", returning, resumed)
		}
		expectPlainLimits(t, plain.Addr())
		player.Peer.Leave()
		stop()
		if err := <-ended; err != nil {
			t.Fatal(err)
		}
		if tuned := server.Hub.Stats().WriteSeconds > 0; tuned != (runtime.GOOS == "linux") {
			t.Errorf("on the tuned path: %v", tuned)
		}
	}
	if pebble.Orders() != 1 {
		t.Errorf("%d orders", pebble.Orders())
	}
}

func expectMetricsOverHTTP2(t *testing.T, url string, trust *tls.Config) {
	pages := http.Client{Transport: &http.Transport{TLSClientConfig: trust, ForceAttemptHTTP2: true}}
	defer pages.CloseIdleConnections()
	request := must.Get(http.NewRequest(http.MethodGet, url+"/metrics", nil))
	request.Header.Set("Authorization", "Bearer token")
	reply, err := pages.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	text := string(must.Get(io.ReadAll(reply.Body)))
	if reply.ProtoMajor != 2 || !strings.Contains(text, "\nglimwick_certificate_expiry_timestamp_seconds ") || strings.Contains(text, "expiry_timestamp_seconds 0") {
		t.Errorf("got %s over %s:\n%s", reply.Status, reply.Proto, text)
	}
}

func expectPlainLimits(t *testing.T, plain net.Addr) {
	for padding, want := range map[int]int{0: http.StatusPermanentRedirect, 24 << 10: http.StatusRequestHeaderFieldsTooLarge} {
		conn := must.Get(net.Dial("tcp", plain.String()))
		must.Get(io.WriteString(conn, "GET / HTTP/1.1\r\nHost: a\r\nPadding: "+strings.Repeat("a", padding)+"\r\n\r\n"))
		reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			t.Fatal(err)
		}
		if reply.StatusCode != want || !reply.Close {
			t.Errorf("with %d bytes more: %s, closed %v", padding, reply.Status, reply.Close)
		}
		reply.Body.Close()
		conn.Close()
	}
}
