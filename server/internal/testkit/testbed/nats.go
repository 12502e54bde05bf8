//go:build linux

package testbed

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const natsServers = 3

// NATS is a JetStream cluster.
type NATS struct {
	// URL lists every server, with commas between them.
	URL string
	// A server's Start does not wait for the others, which may be down. Ready does.
	Servers []*Process

	monitors []string
	dir      string
}

// StartNATS returns once JetStream has a leader. The flags go to each nats-server.
func StartNATS(ctx context.Context, flags ...string) (*NATS, error) {
	binary, err := buildNATS(ctx)
	if err != nil {
		return nil, err
	}
	n := &NATS{}
	n.dir, err = os.MkdirTemp("", "glimwick-nats-")
	if err != nil {
		return nil, err
	}
	var routes, urls []string
	for range natsServers {
		routes = append(routes, "nats://"+freeAddress())
	}
	for i, route := range routes {
		name, address, monitor := fmt.Sprint("nats-", i+1), freeAddress(), freeAddress()
		urls, n.monitors = append(urls, "nats://"+address), append(n.monitors, "http://"+monitor+"/healthz")
		server := newProcess(filepath.Join(n.dir, name+".log"), answers(n.monitors[i]+"?js-enabled-only=true"), append([]string{
			binary, "--name", name, "--addr", loopback, "--port", portOf(address), "--http_port", portOf(monitor),
			"--jetstream", "--store_dir", filepath.Join(n.dir, name),
			"--cluster_name", "glimwick", "--cluster", route, "--routes", strings.Join(routes, ","),
			"--no_advertise", // so that a client uses only the addresses that it is given, which a test can cut
		}, flags...)...)
		n.Servers = append(n.Servers, server)
		if err := server.Start(ctx); err != nil {
			return nil, errors.Join(err, n.Close())
		}
	}
	n.URL = strings.Join(urls, ",")
	if err := n.Ready(ctx); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

// Ready waits until each running server knows JetStream's leader, and has caught up.
func (n *NATS) Ready(ctx context.Context) error {
	for i, server := range n.Servers {
		if server.Running() {
			if err := server.await(ctx, answers(n.monitors[i])); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close ends the servers, and deletes their files.
func (n *NATS) Close() error {
	for _, server := range n.Servers {
		server.Kill()
	}
	return os.RemoveAll(n.dir)
}

// buildNATS makes bin/tools/nats-server, at the version in go.mod, unless that is up to date.
func buildNATS(ctx context.Context) (string, error) {
	binary, err := inSourceTree(ctx, "bin", "tools", "nats-server")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(binary + ".lock") // the tests of several packages run at once
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", binary, "github.com/nats-io/nats-server/v2")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building nats-server: %w\n%s", err, out)
	}
	return binary, nil
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}
