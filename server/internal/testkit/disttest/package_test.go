//go:build infra && linux

package disttest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/must"
)

const (
	settingsFile = "/etc/glimwick/glimwick.toml"
	dataDir      = "/var/lib/glimwick"
	debUnit      = "/lib/systemd/system/glimwick.service"
)

// newMachine is the least that a package can be installed on. It has no systemd.
func newMachine(t *testing.T) root {
	m := newRoot(t, t.TempDir())
	m.borrow("sh", "cat", "getent", "groupadd", "useradd", "install", "chgrp", "chmod")
	m.write("/etc/passwd", "root:x:0:0::/:/bin/sh\n", 0o644)
	m.write("/etc/group", "root:x:0:\n", 0o644)
	m.write("/etc/login.defs", "", 0o644)
	m.write(rootCertificates, "", 0o644)
	m.mkdir("/var/tmp")
	m.mkdir("/tmp")
	must.Succeed(t, unix.Chmod(m.path("/tmp"), 0o1777))
	return m
}

// manager is dpkg or rpm. Each function returns what the package's scripts said.
type manager struct{ install, remove func() string }

func withDpkg(m root) manager {
	m.borrow("dpkg", "dpkg-deb", "dpkg-split", "tar", "rm", "diff", "ldconfig", "start-stop-daemon")
	m.write("/var/lib/dpkg/status", run(m.t, "dpkg-query", "--status", "passwd"), 0o644)
	m.write("/var/lib/dpkg/info/passwd.list", "", 0o644)
	m.mkdir("/var/lib/dpkg/updates")
	m.write("/glimwick.deb", read(m.t, artifact(".deb")), 0o644)
	return manager{
		install: func() string { return m.run("/bin/dpkg", "--force-confold", "--install", "/glimwick.deb") },
		remove:  func() string { return m.run("/bin/dpkg", "--purge", "glimwick") },
	}
}

func withRPM(m root) manager {
	rpm := func(args ...string) string {
		return run(m.t, "rpm", append([]string{"--root", m.dir, "--dbpath", "/var/lib/rpm"}, args...)...)
	}
	return manager{
		// Debian's rpm wants --force-debian, and the machine's programs are in no rpm database.
		install: func() string {
			return rpm("--upgrade", "--replacepkgs", "--nodeps", "--force-debian", artifact(".rpm"))
		},
		remove: func() string { return rpm("--erase", "--force-debian", "glimwick") },
	}
}

func withEachManager(t *testing.T, test func(*testing.T, root, manager)) {
	for name, with := range map[string]func(root) manager{"deb": withDpkg, "rpm": withRPM} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			test(t, m, with(m))
		})
	}
}

func userOf(m root, name string) *syscall.Credential {
	fields := strings.Split(m.run("/bin/getent", "passwd", name), ":")
	uid, _ := strconv.Atoi(fields[2])
	gid, _ := strconv.Atoi(fields[3])
	if uid == 0 || gid == 0 {
		m.t.Fatalf("the user is %v", fields)
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

// asTheUnit is its command line with its user and capability, though without its sandbox.
func asTheUnit(m root, unitFile string) *exec.Cmd {
	unit := read(m.t, m.path(unitFile))
	value := func(key string) string {
		return strings.TrimPrefix(regexp.MustCompile(`(?m)^`+key+`=.*`).FindString(unit), key+"=")
	}
	command := m.command(strings.Fields(value("ExecStart"))...)
	command.SysProcAttr.Credential = userOf(m, value("User"))
	if value("AmbientCapabilities") == "CAP_NET_BIND_SERVICE" {
		command.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_BIND_SERVICE}
	}
	return command
}

func expectSettingsArePrivate(m root) {
	m.t.Helper()
	for user, may := range map[*syscall.Credential]bool{userOf(m, "glimwick"): true, {Uid: 1000, Gid: 1000}: false} {
		cat := m.command("/bin/cat", settingsFile)
		cat.SysProcAttr.Credential = user
		if err := cat.Run(); (err == nil) != may {
			m.t.Errorf("user %d reads the settings with the error %v", user.Uid, err)
		}
	}
}

func TestTheDebIsInstalledPlayedOnOverHTTPSBackedUpAndPurged(t *testing.T) {
	m := newMachine(t)
	dpkg := withDpkg(m)
	expectIn(t, dpkg.install(), "set domain in "+settingsFile)
	expectIn(t, m.run("/usr/bin/glimwick", "version"), "glimwick "+version+" ")
	expectIn(t, read(t, m.path("/usr/share/doc/glimwick/THIRD-PARTY-NOTICES.txt")), "modernc.org/sqlite")
	expectIn(t, read(t, m.path("/usr/share/doc/glimwick/docs/install.md")), "### From a package")

	directory, https := m.trustAuthority()
	chosen := fmt.Sprintf("domain = %q\nacme-directory = %q\nmax-load = 0\n", authority.Domain, directory)
	m.write(settingsFile, read(t, m.path(settingsFile))+chosen, 0)
	server := start(t, asTheUnit(m, debUnit))
	must.Succeed(t, server.await(serving(https)))
	play(t, https)
	backup := strings.TrimSpace(m.run("/usr/bin/glimwick", "backup"))
	server.stop()

	// What root restores, the service can use.
	m.run("/usr/bin/glimwick", "restore", backup)
	server = start(t, asTheUnit(m, debUnit))
	must.Succeed(t, server.await(serving(https)))
	server.stop()
	if log := read(t, server.logFile); strings.Contains(log, "level=WARN") || strings.Contains(log, "level=ERROR") {
		t.Errorf("after the restore, its log is:\n%s", log)
	}

	expectIn(t, dpkg.remove(), dataDir+" is kept")
	for _, path := range []string{"/usr/bin/glimwick", debUnit, "/etc/glimwick", "/usr/share/doc/glimwick"} {
		if !isMissing(m.path(path)) {
			t.Errorf("the purge left %s", path)
		}
	}
	for _, path := range []string{dataDir + "/glimwick.db", backup} {
		if !strings.HasPrefix(path, dataDir) || isMissing(m.path(path)) {
			t.Errorf("%s is not in the data folder after the purge", path)
		}
	}
}

func TestTheSettingsAreKeptByAnUpgradeAndClosedToOtherUsers(t *testing.T) {
	withEachManager(t, func(t *testing.T, m root, packages manager) {
		packages.install()
		expectSettingsArePrivate(m)
		m.write(settingsFile, "bots = 2\n", 0)
		packages.install()
		expectIn(t, read(t, m.path(settingsFile)), "bots = 2\n")
		expectSettingsArePrivate(m)
	})
}

// withSystemd makes the machine look as if systemd ran it. The function returns what systemctl was told since its last call.
func withSystemd(m root) (told func() string) {
	m.mkdir("/run/systemd/system")
	m.write("/bin/systemctl", "#!/bin/sh\necho \"$@\" >> /told\n", 0o755)
	return func() string {
		defer m.write("/told", "", 0o644)
		return strings.TrimSpace(strings.ReplaceAll(read(m.t, m.path("/told")), "\n", "; "))
	}
}

func TestSystemdIsToldToRestartInAnUpgradeAndToStopOnlyInARemoval(t *testing.T) {
	withEachManager(t, func(t *testing.T, m root, packages manager) {
		told := withSystemd(m)
		for _, step := range []struct {
			do   func() string
			want string
		}{
			{packages.install, "daemon-reload;"},
			{packages.install, "daemon-reload; try-restart glimwick.service;"},
			{packages.remove, "stop glimwick.service; disable glimwick.service; daemon-reload;"},
		} {
			step.do()
			if got := told(); got != step.want {
				t.Errorf("systemctl was told %q, want %q", got, step.want)
			}
		}
	})
}

func TestAnInstallationByHandIsKeptAndPointedOut(t *testing.T) {
	withEachManager(t, func(t *testing.T, m root, packages manager) {
		told := withSystemd(m)
		m.write(settingsFile, "bots = 2\n", 0o644)
		m.write("/usr/local/bin/glimwick", "", 0o755)
		m.write("/etc/systemd/system/glimwick.service", "", 0o644)
		// This is how DynamicUser keeps a data folder. systemd moves it back when a unit without that starts.
		m.write("/var/lib/private/glimwick/glimwick.db", "the data", 0o600)
		must.Succeed(t, os.Symlink("private/glimwick", m.path(dataDir)))

		expectIn(t, packages.install(), "Remove /usr/local/bin/glimwick", "hides the unit in this package")
		expectIn(t, read(t, m.path(settingsFile)), "bots = 2\n")
		expectSettingsArePrivate(m)
		packages.remove()
		expectIn(t, read(t, m.path(dataDir), "glimwick.db"), "the data")
		if got := told(); strings.Contains(got, "glimwick.service") {
			t.Errorf("systemctl was told %q", got)
		}
	})
}

func TestDpkgAndRPMReadTheNameVersionAndArchitecture(t *testing.T) {
	expectIn(t, run(t, "dpkg-deb", "--field", artifact(".deb")),
		"Package: glimwick\n", "Version: "+packageVersion+"-1\n", "Architecture: "+runtime.GOARCH+"\n")
	rpm := func(args ...string) string {
		return run(t, "rpm", append(append([]string{"--dbpath", t.TempDir()}, args...), artifact(".rpm"))...)
	}
	arch := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	expectIn(t, rpm("--query", "--package"), fmt.Sprintf("glimwick-%s-1.%s\n", packageVersion, arch))
	expectIn(t, rpm("--checksig"), "digests OK")
	expectIn(t, rpm("--query", "--package", "--queryformat", "[%{FILEMODES:perms} %{FILEGROUPNAME} %{FILEFLAGS:fflags} %{FILENAMES}\n]"),
		"-rwxr-xr-x root  /usr/bin/glimwick\n", "-rw-r----- glimwick cn "+settingsFile+"\n", "-rw-r--r-- root  /usr"+debUnit+"\n")
}

func TestSystemdFindsNoFaultInTheUnitAndRatesItsSandbox(t *testing.T) {
	m := newMachine(t)
	withDpkg(m).install()
	m.write(filepath.Join(filepath.Dir(debUnit), "sysinit.target"), "[Unit]\n", 0o644) // which every service requires
	verify := func() string {
		// A misspelt setting is only a warning, so silence is what passes.
		out, err := exec.Command(program(t, "systemd-analyze"), "verify", "--root", m.dir, m.path(debUnit)).CombinedOutput()
		if err != nil {
			return fmt.Sprint(err, ": ", string(out))
		}
		return string(out)
	}
	if complaint := verify(); complaint != "" {
		t.Error(complaint)
	}
	// The threshold is in tenths, of a scale on which 10 is no sandbox at all.
	rating := run(t, "systemd-analyze", "security", "--offline=true", "--threshold=20", "--root", m.dir, m.path(debUnit))
	t.Log(regexp.MustCompile(`Overall exposure.*`).FindString(rating))

	m.write(debUnit, strings.Replace(read(t, m.path(debUnit)), "PrivateTmp", "PrivateTemp", 1), 0)
	expectIn(t, verify(), "PrivateTemp")
}
