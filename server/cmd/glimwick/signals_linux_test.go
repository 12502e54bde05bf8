package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

// launch starts a server through env(1) with those arguments, and returns it and its link.
func launch(t *testing.T, dir string, stderr *os.File, env ...string) (process *exec.Cmd, url string) {
	t.Helper()
	self, _ := os.Executable()
	process = exec.Command("env", append(env, asBinary+"=1", self, "serve", "--addr", "127.0.0.1:0", "--data-dir", dir)...)
	if stderr != nil {
		process.Stderr = stderr
	}
	url, err := child.Start(process)
	must.Succeed(t, err)
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	return process, url
}

// stopBy signals a server, which must say goodbye and exit with status 0.
func stopBy(t *testing.T, process *exec.Cmd, signal os.Signal, host *client.Player) {
	t.Helper()
	must.Succeed(t, process.Process.Signal(signal))
	for host.Read() == nil {
		continue
	}
	// A terminal that closes sends a second SIGHUP, and one that follows another signal is no order to hurry either.
	_ = process.Process.Signal(syscall.SIGHUP) // it may have exited
	if err := process.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestSIGHUPSavesTheRoomsThoughStandardErrorHasClosed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	reader, pipe, err := os.Pipe()
	must.Succeed(t, err)
	defer pipe.Close()
	must.Succeed(t, reader.Close())
	process, url := launch(t, dir, pipe, "--default-signal=HUP")
	host := hostAs(t, guestOf(t, url), "Fern")
	// A setting is checkpointed only with the slow cycle, or at a stop.
	must.Succeed(t, host.Command("set", 0, "title Kept"))
	for host.Roster.Settings.Title != "Kept" {
		must.Succeed(t, host.Read())
	}
	stopBy(t, process, syscall.SIGHUP, host)

	url, _ = spawn(t, dir)
	back, err := guestOf(t, url).Join(t.Context(), protocol.Hello{Name: "Fern", Code: host.Welcome.Code, Token: host.Welcome.Token})
	must.Succeed(t, err)
	defer back.Peer.Leave()
	if title := back.Roster.Settings.Title; title != "Kept" {
		t.Errorf("the title is %q", title)
	}
}

func TestUnderNohupSIGHUPIsIgnored(t *testing.T) {
	t.Parallel()
	process, url := launch(t, t.TempDir(), nil, "--ignore-signal=HUP")
	must.Succeed(t, process.Process.Signal(syscall.SIGHUP))
	playRound(t, hostAs(t, guestOf(t, url), "Fern"), 0)
}

func TestAStalledStandardErrorHoldsUpNeitherPlayNorTheStop(t *testing.T) {
	t.Parallel()
	reader, pipe, err := os.Pipe()
	must.Succeed(t, err)
	defer reader.Close()
	defer pipe.Close()
	size, err := unix.FcntlInt(pipe.Fd(), unix.F_GETPIPE_SZ, 0)
	must.Succeed(t, err)
	_, err = fmt.Fprint(pipe, strings.Repeat("x", size))
	must.Succeed(t, err)

	// At this level, opening a room logs inside a tick.
	process, url := launch(t, t.TempDir(), pipe, "GLIMWICK_LOG_LEVEL=debug")
	host := hostAs(t, guestOf(t, url), "Fern")
	playRound(t, host, 0)
	stopBy(t, process, syscall.SIGTERM, host)
}
