package doctor

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/config"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/testkit/must"
)

// setUp is a server that has never been started. Its resolver knows only localhost and game.test, as loopback.
func setUp(t *testing.T) Config {
	return Config{
		Settings: config.Settings{DataDir: filepath.Join(t.TempDir(), "data"), Addr: "127.0.0.1:0", BasePath: "/", MaxConnections: 10, BackupKeep: 7},
		Lookup: func(_ context.Context, host string) ([]netip.Addr, error) {
			if host == "game.test" || host == "localhost" {
				return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
			}
			return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
		},
		FreeSpace: func(string) (uint64, bool) { return 10 << 30, true },
		Timeout:   5 * time.Minute, StepTimeout: time.Minute, // a test machine may be very busy
	}
}

// start runs a server on a set-up's data folder, and gives the set-up its port.
func start(t *testing.T, c *Config, server app.Config) *httpdtest.Server {
	t.Cleanup(must.Get(store.Claim(c.Settings.DataDir)))
	server.Store = httpdtest.OpenStore(t, store.Config{Dir: c.Settings.DataDir})
	server.Bundle = fstest.MapFS{"index.html": {Data: []byte(`<base href="/"><meta name="glimwick-build" content="">`)}}
	running := httpdtest.Start(t, server)
	c.Settings.Addr = strings.TrimPrefix(running.URL, "http://")
	return running
}

// expect runs the checks, and wants a line for each pattern. The only failures may be those that a pattern matches.
func expect(t *testing.T, c Config, patterns ...string) (report string) {
	t.Helper()
	Run(t.Context(), c, func(f Finding) { report += fmt.Sprintf("%s %s: %s -> %s\n", f.Level, f.Check, f.Text, f.Fix) })
	rest := report
	for _, pattern := range patterns {
		line := regexp.MustCompile("(?m)^" + pattern + ".*")
		if !line.MatchString(report) {
			t.Errorf("no line is %q in:\n%s", pattern, report)
		}
		rest = line.ReplaceAllString(rest, "")
	}
	if strings.Contains(rest, string(Broken)) {
		t.Errorf("more is broken than %q:\n%s", patterns, report)
	}
	return report
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	must.Succeed(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must.Succeed(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
