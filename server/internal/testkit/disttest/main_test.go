//go:build infra && linux

package disttest

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"glimwick/server/internal/testkit/must"
)

const (
	project = "../../../.."
	version = "v1.2.3-4-gabc1234"
	// packageVersion is the same, to dpkg and rpm.
	packageVersion = "1.2.3+git4.gabc1234"
	// builtVariable names the folder of the builds. It is set for the tests that run inside the namespaces.
	builtVariable = "DISTTEST_BUILT"
)

func TestMain(m *testing.M) {
	var err error
	if os.Getenv(builtVariable) == "" {
		err = buildAndIsolate()
	} else if err = raiseLoopback(); err == nil {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// buildAndIsolate runs `make dist`, which may need the network, and then this program again in new namespaces.
func buildAndIsolate() error {
	built, err := os.MkdirTemp("", "glimwick-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(built)
	for folder, umask := range map[string]int{"first": 0o022, "second": 0o077} {
		// The npm packages may be in use by other tests, so make must leave them be.
		command := exec.Command("make", "-C", project, "-o", "node_modules/.package-lock.json", "dist",
			"PLATFORMS=linux/"+runtime.GOARCH, "VERSION="+version, "DIST="+filepath.Join(built, folder))
		command.Env = append(os.Environ(), "MAKEFLAGS=")
		before := unix.Umask(umask)
		out, err := command.CombinedOutput()
		unix.Umask(before)
		if err != nil {
			return fmt.Errorf("make dist: %w\n%s", err, out)
		}
	}

	args := []string{"--net", "--mount", "--pid", "--mount-proc", "--kill-child"}
	if os.Getuid() != 0 {
		args = append(args, "--map-auto", "--map-root-user")
	}
	tests := exec.Command("unshare", append(args, os.Args...)...)
	tests.Env = append(os.Environ(), builtVariable+"="+built, "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	if err := tests.Run(); err != nil {
		return fmt.Errorf("%w; if no test ran: they need root, or user namespaces and Debian's uidmap", err)
	}
	return nil
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// artifact returns the path of what was built for this machine.
func artifact(extension string) string {
	return filepath.Join(os.Getenv(builtVariable), "first", "glimwick-"+version+"-linux-"+runtime.GOARCH+extension)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must.Succeed(t, err)
	return string(data)
}

func expectIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// program finds one that .ci/run has put in bin/tools, or else one on PATH.
func program(t *testing.T, name string) string {
	t.Helper()
	tools, err := filepath.Abs(filepath.Join(project, "bin", "tools", "conda", "bin"))
	must.Succeed(t, err)
	for _, candidate := range []string{filepath.Join(tools, name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Fatalf("%s is not installed: .ci/run says which package of Debian or conda-forge has it", name)
	return ""
}

// output runs a command that must succeed, and returns its standard output.
func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, out, &complaint)
	}
	return string(out)
}

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	return output(t, exec.CommandContext(t.Context(), program(t, name), args...))
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, os.ErrNotExist)
}

func TestTwoBuildsAreTheSameBytesAndAllAreInTheSums(t *testing.T) {
	var want string
	for _, extension := range []string{".tar.gz", ".deb", ".rpm", ".image.tar"} {
		want += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(t, artifact(extension)))), filepath.Base(artifact(extension)))
	}
	for _, build := range []string{"first", "second"} {
		if got := read(t, os.Getenv(builtVariable), build, "SHA256SUMS"); got != want {
			t.Errorf("the %s build's sums are\n%swant\n%s", build, got, want)
		}
	}
}
