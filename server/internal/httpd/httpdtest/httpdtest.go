// Package httpdtest runs a whole game server on loopback for the length of a test.
package httpdtest

import (
	"context"
	"net"
	"sync"
	"testing"

	"glimwick/server/internal/httpd"
)

// Server is a running server.
type Server struct {
	*httpd.Server
	// URL is http://127.0.0.1:PORT, with neither the base path nor a slash after it.
	URL string
	// Stop does what Ctrl+C does, and waits. It also runs when the test ends.
	Stop func()
}

// Start serves on a port that the system picks.
func Start(t testing.TB, config httpd.Config) *Server {
	t.Helper()
	server, err := httpd.New(config)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx, listener) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Errorf("the server failed: %v", err)
		}
	})
	t.Cleanup(stop)
	return &Server{Server: server, URL: "http://" + listener.Addr().String(), Stop: stop}
}
