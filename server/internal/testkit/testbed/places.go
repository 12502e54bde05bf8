//go:build linux

package testbed

// This file finds things: programs, the source tree and free ports.

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const loopback = "127.0.0.1"

// findProgram looks on PATH, and then where Debian puts it.
func findProgram(name, debianFolders, debianPackage string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		return filepath.EvalSymlinks(path)
	}
	if found, _ := filepath.Glob(filepath.Join(debianFolders, name)); len(found) > 0 {
		return slices.Max(found), nil
	}
	return "", fmt.Errorf("%s is not installed: on Debian, run apt-get install %s", name, debianPackage)
}

func inSourceTree(ctx context.Context, path ...string) (string, error) {
	out, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "glimwick").Output()
	if err != nil {
		return "", fmt.Errorf("finding Glimwick's source: %w; run this from inside it", err)
	}
	return filepath.Join(strings.TrimSpace(string(out)), filepath.Join(path...)), nil
}

// handedOut has the addresses that freeAddress has returned, which may not be listened on yet.
var handedOut sync.Map

// freeAddress returns one with a port below those that Linux gives to outgoing connections, one of which could
// otherwise take it while its server is stopped.
func freeAddress() (address string) {
	for range 1000 {
		address = net.JoinHostPort(loopback, strconv.Itoa(20000+rand.IntN(12000)))
		_, used := handedOut.LoadOrStore(address, true)
		if used {
			continue
		}
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			break
		}
	}
	return address // if none was free, its server will say why
}

// answers returns a check that a URL gives 200.
func answers(url string) func(context.Context) error {
	client := http.Client{Timeout: 2 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s answers %s", url, response.Status)
		}
		return nil
	}
}
