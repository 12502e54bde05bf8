package main

import (
	"crypto/tls"
	"net/http"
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
		_, url, stop := serve(t, "--tls-cert", "both.pem", "--tls-key", "both.pem")
		pages := http.Client{Transport: &http.Transport{TLSClientConfig: certificate.Client(), ForceAttemptHTTP2: true}}
		reply, err := pages.Get(url + "healthz")
		if err != nil {
			t.Fatal(err)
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
