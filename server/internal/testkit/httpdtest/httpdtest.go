// Package httpdtest runs a whole game server on loopback for the length of a test.
package httpdtest

import (
	"cmp"
	"context"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/store"
)

// Server is a running server.
type Server struct {
	*app.App
	// URL is http://127.0.0.1:PORT, with neither the base path nor a slash after it.
	URL string
	// Stop does what Ctrl+C does, and waits. It also runs when the test ends.
	Stop func()
}

// emptyDatabase is the file of a new database. Copying it is quicker than running the migrations for each test.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "glimwick-empty-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	db, err := store.Open(context.Background(), store.Config{Dir: dir})
	if err != nil {
		return nil, err
	}
	if err := db.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, store.FileName))
})

// OpenStore opens a database for the length of a test, in a new folder unless the config names one.
func OpenStore(t testing.TB, config store.Config) *store.Store {
	t.Helper()
	if config.Dir == "" {
		config.Dir = t.TempDir()
		content, err := emptyDatabase()
		if err == nil {
			err = os.WriteFile(filepath.Join(config.Dir, store.FileName), content, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// Start serves on a port that the system picks. With no store, it opens an empty one.
func Start(t testing.TB, config app.Config) *Server {
	t.Helper()
	if config.Store == nil {
		config.Store = OpenStore(t, store.Config{Log: config.Log, Now: config.Now})
	}
	config.LookupTimeout = cmp.Or(config.LookupTimeout, time.Minute) // a test machine may be very busy
	server, err := app.New(config)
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
	return &Server{App: server, URL: "http://" + listener.Addr().String(), Stop: stop}
}
