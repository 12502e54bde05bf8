//go:build infra

package clustertest

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

// domainRig is real servers under --domain, and their authority.
type domainRig struct {
	*rig
	pebble *authority.Authority
}

func (r domainRig) serve(securePort, plainPort int, flags ...string) *testbed.Server {
	flags = append(flags, "--domain", authority.Domain, "--acme-directory", r.pebble.Directory, "--http-port", fmt.Sprint(plainPort), "--max-load", "0")
	server, err := testbed.StartSecure(r.t.Context(), r.t.TempDir(), r.pebble.RootsFile, securePort, flags...)
	r.check(err)
	r.t.Cleanup(func() {
		server.Kill()
		if r.t.Failed() {
			r.t.Logf("the log of %s:\n%s", server.URL, server.Log())
		}
	})
	return server
}

// certificateOf waits for a server to have one that is trusted.
func (r domainRig) certificateOf(server *testbed.Server) (leaf *x509.Certificate) {
	r.await("a certificate", func() bool {
		conn, err := tls.Dial("tcp", strings.TrimPrefix(server.URL, "https://"), r.pebble.Client())
		if err == nil {
			leaf = conn.ConnectionState().PeerCertificates[0]
			conn.Close()
		}
		return err == nil
	})
	return leaf
}

func (r domainRig) browserAt(server *testbed.Server) client.Server {
	return client.Server{URL: server.URL, TLS: r.pebble.Client()}.InNewBrowser()
}

func TestALoneServerWithNoPlainPortRenewsWhileSomebodyPlays(t *testing.T) {
	t.Parallel()
	port := testbed.FreePort()
	r := domainRig{&rig{t: t}, authority.Start(t, authority.Options{TLSPort: port, Life: 15 * time.Second})}
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	r.check(err)
	defer taken.Close()
	server := r.serve(port, taken.Addr().(*net.TCPAddr).Port)
	first := r.certificateOf(server)
	player, err := r.browserAt(server).Join(t.Context(), protocol.Hello{Name: "Fern"})
	r.check(err)
	defer player.Peer.Leave()
	r.await("a renewal", func() bool {
		r.check(player.Read())
		return r.pebble.Orders() > 1 && !r.certificateOf(server).Equal(first)
	})
	r.check(player.Read())
	r.check(server.Stop())

	for _, want := range []string{fmt.Sprintf("Public   https://%s:%d/\n", authority.Domain, port), "there is no plain port"} {
		if !strings.Contains(server.Log(), want) {
			t.Errorf("it never said %q", want)
		}
	}
	if home, _ := os.ReadDir(filepath.Dir(server.LogFile)); len(home) != 2 {
		t.Errorf("its home has more than the data folder and the log: %v", home)
	}
}

func TestThreeNodesOrderOneCertificateAndAnyAnswersTheChallenge(t *testing.T) {
	t.Parallel()
	parts := &rig{t: t}
	postgres, err := testbed.StartPostgres(t.Context())
	parts.check(err)
	t.Cleanup(func() { postgres.Close() })
	nats, err := testbed.StartNATS(t.Context())
	parts.check(err)
	t.Cleanup(func() { nats.Close() })

	secure, plain := testbed.FreePort(), testbed.FreePort()
	for kind, ports := range map[string]authority.Options{"HTTP": {HTTPPort: plain}, "TLS-ALPN": {TLSPort: secure}} {
		t.Run(kind, func(t *testing.T) {
			r := domainRig{&rig{t: t}, authority.Start(t, ports)}
			database, err := postgres.NewDatabase(t.Context())
			r.check(err)
			shared := []string{"--database-url", database, "--nats-url", nats.URL}

			// The authority reaches only the first node, whose own order is refused, so it answers for one of the others.
			r.pebble.Refuse("caa", "not yet")
			front := r.serve(secure, plain, shared...)
			r.await("the refusal", func() bool { return strings.Contains(front.Log(), "a CAA record") })
			r.pebble.Refuse("", "")
			nodes := []*testbed.Server{r.serve(testbed.FreePort(), testbed.FreePort(), shared...), r.serve(testbed.FreePort(), testbed.FreePort(), shared...), front}

			leaf, ordered := r.certificateOf(nodes[0]), 0
			for _, node := range nodes {
				if !r.certificateOf(node).Equal(leaf) {
					t.Errorf("%s has another certificate", node.URL)
				}
				ordered += strings.Count(node.Log(), "ordering a certificate")
			}
			if ordered != 2 {
				t.Errorf("%d orders, with the one that was refused", ordered)
			}

			// Two of these are relayed, to a node that is called by its address and has a certificate for the name.
			code, err := r.browserAt(front).CreateRoom(t.Context(), map[string]any{})
			r.check(err)
			for _, node := range nodes {
				player, err := r.browserAt(node).Join(t.Context(), protocol.Hello{Name: "Fern", Code: code})
				r.check(err)
				t.Cleanup(func() { player.Peer.Leave() })
			}
		})
	}
}
