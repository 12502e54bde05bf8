package transport

import (
	"crypto/tls"
	"errors"
	"net"
	"testing"

	"glimwick/server/internal/testkit/selfsigned"
)

// A new Go that moves these fields would make TLS slower without a sign, but for this test.
func TestAllOfATLSConnectionsMemoryIsFound(t *testing.T) {
	certificate := selfsigned.New()
	near, far := net.Pipe()
	defer near.Close()
	defer far.Close()
	server, client := tls.Server(near, certificate.Server()), tls.Client(far, certificate.Client())
	shaken := make(chan error)
	go func() { shaken <- client.Handshake() }()
	if err := errors.Join(server.Handshake(), <-shaken); err != nil {
		t.Fatal(err)
	}
	for i, piece := range findTLSMemory(server) {
		if len(piece) == 0 {
			t.Errorf("piece %d was not found", i)
		}
	}
}
