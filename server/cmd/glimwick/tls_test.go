package main

import (
	"crypto/tls"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/selfsigned"
	"glimwick/shared/protocol"
)

func TestOnePortServesHTTP2AndPlayAndAHandshakeResumesAfterARestart(t *testing.T) {
	t.Chdir(t.TempDir())
	certificate := selfsigned.New()
	if err := certificate.Write("both.pem"); err != nil {
		t.Fatal(err)
	}
	browser := client.Server{TLS: certificate.Client()}.InNewBrowser()
	for _, returning := range []bool{false, true} {
		_, url, stop := serve(t, "--tls-cert", "both.pem", "--tls-key", "both.pem", "--admin-token", "chosen-by-the-operator")
		pages := http.Client{Transport: &http.Transport{TLSClientConfig: certificate.Client(), ForceAttemptHTTP2: true}}
		request, _ := http.NewRequest(http.MethodGet, url+"metrics", nil)
		request.Header.Set("Authorization", "Bearer chosen-by-the-operator")
		reply, err := pages.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if metrics, _ := io.ReadAll(reply.Body); !regexp.MustCompile(`(?m)^glimwick_certificate_expiry_timestamp_seconds [1-9]`).Match(metrics) {
			t.Errorf("the certificate's expiry is not in:\n%s", metrics)
		}
		reply.Body.Close()
		pages.CloseIdleConnections()
		if reply.ProtoMajor != 2 || reply.StatusCode != http.StatusOK {
			t.Errorf("got %s over %s", reply.Status, reply.Proto)
		}

		browser.URL = strings.TrimSuffix(url, "/")
		player, err := browser.Join(t.Context(), protocol.Hello{Name: "Fern"})
		if err != nil {
			t.Fatal(err)
		}
		if resumed := player.Peer.Conn.(*tls.Conn).ConnectionState().DidResume; resumed != returning {
			t.Errorf("returning %v, resumed %v", returning, resumed)
		}
		player.Peer.Leave()
		stop()
	}
}
