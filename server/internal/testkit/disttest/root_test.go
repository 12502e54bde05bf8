//go:build infra && linux

package disttest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
)

const rootCertificates = "/etc/ssl/certs/ca-certificates.crt"

// root is a folder that programs run in as their /.
type root struct {
	t   *testing.T
	dir string
}

// newRoot gives a folder the /proc and /dev/null that a machine or a container has.
func newRoot(t *testing.T, dir string) root {
	r := root{t, dir}
	must.Succeed(t, os.Chmod(dir, 0o755))
	r.write("/dev/null", "", 0o666)
	r.mkdir("/proc")
	for _, path := range []string{"/dev/null", "/proc"} {
		must.Succeed(t, unix.Mount(path, r.path(path), "", unix.MS_BIND, ""))
		t.Cleanup(func() { must.Succeed(t, unix.Unmount(r.path(path), unix.MNT_DETACH)) })
	}
	return r
}

func (r root) path(name string) string { return filepath.Join(r.dir, name) }

func (r root) mkdir(name string) { must.Succeed(r.t, os.MkdirAll(r.path(name), 0o755)) }

func (r root) write(name, text string, mode fs.FileMode) {
	r.mkdir(filepath.Dir(name))
	must.Succeed(r.t, os.WriteFile(r.path(name), []byte(text), mode))
}

var libraryPath = regexp.MustCompile(`(/\S+) \(0x`)

// borrow copies programs of this machine into /bin, with their libraries.
func (r root) borrow(names ...string) {
	for _, name := range names {
		path := program(r.t, name)
		r.write("/bin/"+name, read(r.t, path), 0o755)
		libraries, _ := exec.Command("ldd", path).Output() // it fails for a script or a static program, which need none
		for _, found := range libraryPath.FindAllStringSubmatch(string(libraries), -1) {
			if isMissing(r.path(found[1])) {
				r.write(found[1], read(r.t, found[1]), 0o755)
			}
		}
	}
}

// command is run by root, unless its Credential is set.
func (r root) command(args ...string) *exec.Cmd {
	return &exec.Cmd{Path: args[0], Args: args, Dir: "/", Env: []string{"PATH=/bin"}, SysProcAttr: &syscall.SysProcAttr{Chroot: r.dir}}
}

func (r root) run(args ...string) string {
	r.t.Helper()
	return output(r.t, r.command(args...))
}

// trustAuthority starts one that calls ports 80 and 443, and adds it to the root certificates.
// It returns the authority's URL, and the server as one who trusts it sees it.
func (r root) trustAuthority() (directory string, server client.Server) {
	a := authority.Start(r.t, authority.Options{HTTPPort: 80, TLSPort: 443})
	r.write(rootCertificates, read(r.t, r.path(rootCertificates))+read(r.t, a.RootsFile), 0o644)
	return a.Directory, client.Server{URL: "https://127.0.0.1", TLS: a.Client()}
}

// daemon is a server that a test has started. It is killed when the test ends.
type daemon struct {
	t       *testing.T
	command *exec.Cmd
	logFile string
	ended   chan struct{}
}

func start(t *testing.T, command *exec.Cmd) daemon {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must.Succeed(t, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	must.Succeed(t, command.Start())
	d := daemon{t, command, log.Name(), make(chan struct{})}
	go func() {
		_ = command.Wait() // ProcessState says how it ended
		close(d.ended)
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended
		<-d.ended
	})
	return d
}

// await asks until the answer is no error. Its own error has the log.
func (d daemon) await(ready func() error) error {
	timeout := time.After(2 * time.Minute)
	for {
		err := ready()
		if err == nil {
			return nil
		}
		select {
		case <-d.ended:
			err = errors.New(d.command.ProcessState.String())
		case <-timeout:
		case <-time.After(200 * time.Millisecond):
			continue
		}
		return fmt.Errorf("%s is not ready: %w; its log is:\n%s", d.command.Path, err, read(d.t, d.logFile))
	}
}

// stop does as systemd and Docker do, and expects a clean exit.
func (d daemon) stop() {
	d.t.Helper()
	must.Succeed(d.t, d.command.Process.Signal(syscall.SIGTERM))
	<-d.ended
	if !d.command.ProcessState.Success() {
		d.t.Errorf("it stopped with %s; its log is:\n%s", d.command.ProcessState, read(d.t, d.logFile))
	}
}

// serving returns a check that the game's own page is served.
func serving(server client.Server) func() error {
	browser := http.Client{Timeout: time.Minute, Transport: &http.Transport{TLSClientConfig: server.TLS, DisableKeepAlives: true}}
	return func() error {
		response, err := browser.Get(server.URL)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		if err == nil && (response.StatusCode != http.StatusOK || !strings.Contains(string(page), `type="module"`)) {
			err = fmt.Errorf("%s: %s", response.Status, page)
		}
		return err
	}
}

// play has players gather sparks in a room.
func play(t *testing.T, server client.Server) {
	t.Helper()
	load := client.Load{Server: server, Rooms: 1, Players: 12, RoundSeconds: 60, Duration: 3 * time.Second, RetryFor: time.Minute, Progress: io.Discard}
	report, err := load.Run(t.Context())
	must.Succeed(t, err)
	if report.Errors > 0 || report.Frames == 0 || report.Gathered == 0 {
		t.Errorf("the players report %+v", report)
	}
}
