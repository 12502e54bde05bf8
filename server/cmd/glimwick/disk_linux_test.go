//go:build infra

package main

import (
	"database/sql"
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

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/logtest"
	"glimwick/shared/protocol"
)

// A tenant is a data folder, and the servers that run on it one after another.
type tenant struct {
	*testing.T
	dir     string
	user    *syscall.Credential
	process *exec.Cmd
	admin   client.Server
	guest   client.Server

	log logtest.Buffer
}

func newTenant(t *testing.T) *tenant {
	t.Parallel()
	dir, err := os.MkdirTemp("", "glimwick-disk") // only the test's user can reach its TempDir
	n := &tenant{T: t, dir: dir}
	n.check(err)
	t.Cleanup(func() { n.permit(0o700); os.RemoveAll(dir) })
	return n
}

// obeyPermissions has the servers run as nobody if the tests run as root, whom permissions do not bind.
func (n *tenant) obeyPermissions() {
	const nobody = 65534
	if os.Getuid() == 0 {
		n.user = &syscall.Credential{Uid: nobody, Gid: nobody}
		n.check(os.Chown(n.dir, nobody, nobody))
	}
}

func (n *tenant) check(err error) {
	n.Helper()
	if err != nil {
		n.Fatal(err)
	}
}

func (n *tenant) logged() string {
	return n.log.String()
}

// start reports whether the server has come up. fileLimit is for ulimit: with 0, every write to a file fails.
func (n *tenant) start(fileLimit string) bool {
	self, err := os.Open("/proc/self/exe")
	n.check(err)
	defer self.Close()
	process := exec.Command("sh", "-c", `ulimit -S -f "$0"; exec /proc/self/fd/3 "$@"`, fileLimit,
		"serve", "--addr", "127.0.0.1:0", "--data-dir", n.dir, "--admin-token", "the-admin-token")
	process.Env, process.Stderr, process.ExtraFiles = append(os.Environ(), asBinary+"=1"), &n.log, []*os.File{self}
	process.SysProcAttr = &syscall.SysProcAttr{Credential: n.user}
	url, err := child.Start(process)
	if !errors.Is(err, child.ErrNoLink) {
		n.check(err)
	}
	n.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	url = strings.TrimSuffix(url, "/")
	n.process, n.admin, n.guest.URL = process, client.Server{URL: url, AdminToken: "the-admin-token"}, url
	return url != ""
}

func (n *tenant) mustStart(fileLimit string) {
	n.Helper()
	if !n.start(fileLimit) {
		n.Fatal("the server did not start: ", n.process.Wait(), n.logged())
	}
}

func (n *tenant) stop() {
	n.check(n.process.Process.Signal(syscall.SIGTERM))
	n.check(n.process.Wait())
}

// limitFiles is ulimit for a server that is running.
func (n *tenant) limitFiles(bytes uint64) {
	n.check(unix.Prlimit(n.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
}

func (n *tenant) permit(mode fs.FileMode) {
	n.check(filepath.WalkDir(n.dir, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) }))
}

func (n *tenant) ask(path string) string {
	request, _ := http.NewRequest(http.MethodGet, n.admin.URL+path, nil)
	request.Header.Set("Authorization", "Bearer "+n.admin.AdminToken)
	reply, err := http.DefaultClient.Do(request)
	n.check(err)
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	return string(text)
}

// playUntil keeps a player playing until some texts are in what the server says.
func (n *tenant) playUntil(p *client.Player, says func() string, patterns ...string) {
	n.Helper()
	deadline := time.Now().Add(time.Minute)
	for _, pattern := range patterns {
		for !regexp.MustCompile(pattern).MatchString(says()) {
			if time.Now().After(deadline) {
				n.Fatalf("no %q in %s\n%s", pattern, says(), n.logged())
			}
			for range 4 {
				n.check(p.Read())
				n.check(p.SendInputs(0))
			}
		}
	}
}

// furnish leaves a saved result and a room, from a server that is still running.
func (n *tenant) furnish() *client.Player {
	n.mustStart("unlimited")
	n.guest = guestOf(n.T, n.guest.URL)
	host := hostAs(n.T, n.guest, "Fern")
	playRound(n.T, host, 0)
	return host
}

// outlast plays a round that cannot be stored, and then, once the disk is mended, finds it stored beside the first.
func (n *tenant) outlast(host *client.Player, mend func()) {
	if got := recordOf(n.T, n.guest); got.Rounds != 1 {
		n.Errorf("on the bad disk, the profile reads as %+v", got)
	}
	n.check(host.Command("start", 0, ""))
	n.playUntil(host, func() string { return n.ask("/api/admin/history?last=0") }, "Rooms cannot be saved", "Replays cannot be written")
	n.playUntil(host, func() string { return n.ask("/metrics") }, `failures_total{of="checkpoint"} [1-9]`, `failures_total{of="replay"} [1-9]`)
	n.playUntil(host, func() string { return fmt.Sprint("played ", host.Frame.Elapsed) }, "played [1-9]")
	n.check(host.Command("end", 0, ""))
	n.playUntil(host, n.logged, "rooms cannot be saved", "replays cannot be written", "results cannot be saved")

	mend()
	n.playUntil(host, n.logged, "rooms are being saved again", "results are being saved again")
	n.check(host.Command("start", 0, ""))
	n.playUntil(host, n.logged, "replays are being written again")
	if got := recordOf(n.T, n.guest); got.Rounds != 2 {
		n.Errorf("afterwards, the profile reads as %+v", got)
	}
	host.Peer.Leave()
	n.stop()
	db, _ := sql.Open("sqlite", filepath.Join(n.dir, store.FileName))
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
		n.Errorf("the check said %q, %v", verdict, err)
	}
}

// restart stops the server, spoils the disk, starts another, and has the host resume.
func (n *tenant) restart(host *client.Player, spoil func() (fileLimit string)) *client.Player {
	host.Peer.Leave()
	n.stop()
	n.mustStart(spoil())
	again, err := n.guest.Join(n.Context(), protocol.Hello{Name: "Fern", Code: host.Welcome.Code, Token: host.Welcome.Token})
	n.check(err)
	n.Cleanup(again.Peer.Leave)
	n.playUntil(again, func() string { return n.ask("/api/admin/history?last=0") }, "read-only since the start")
	return again
}

func TestPlayGoesOnWhenTheDiskFills(t *testing.T) {
	n := newTenant(t)
	host := n.furnish()
	n.limitFiles(0)
	n.outlast(host, func() { n.limitFiles(unix.RLIM_INFINITY) })
}

func TestAServerStartsOnAFullDisk(t *testing.T) {
	n := newTenant(t)
	host := n.restart(n.furnish(), func() string { return "0" })
	n.outlast(host, func() { n.limitFiles(unix.RLIM_INFINITY) })
}

func TestAServerStartsOnAReadOnlyFolder(t *testing.T) {
	n := newTenant(t)
	n.obeyPermissions()
	host := n.restart(n.furnish(), func() string { n.permit(0o500); return "unlimited" })
	n.outlast(host, func() { n.permit(0o700) })
}

func TestAFirstStartOnABadDiskSaysWhatToDo(t *testing.T) {
	n := newTenant(t)
	if n.start("0") || n.process.Wait() == nil || !strings.Contains(n.logged(), "make space on its disk") {
		t.Fatal("it started, or did not say why not: ", n.logged())
	}
	n.mustStart("unlimited")
}

func TestABackupThatFillsTheDiskLeavesNothingBehind(t *testing.T) {
	n := newTenant(t)
	n.mustStart("unlimited")
	self, _ := os.Executable()
	backup := exec.Command("sh", "-c", `ulimit -S -f 64; exec "$0" backup --data-dir "$1"`, self, n.dir)
	backup.Env = append(os.Environ(), asBinary+"=1")
	said, _ := backup.CombinedOutput()
	left, err := os.ReadDir(filepath.Join(n.dir, store.BackupFolder))
	if !strings.Contains(string(said), "glimwick: copying") || len(left) > 0 || err != nil {
		t.Errorf("it said %q, and left %v, %v", said, left, err)
	}
}
