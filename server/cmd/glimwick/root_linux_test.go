//go:build infra

package main

// These tests run commands as root on the data folder of a server that runs as nobody.

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/released"
)

func newTenantOfRoot(t *testing.T) *tenant {
	if os.Getuid() != 0 {
		t.Fatal("this test needs root, to have files of two users")
	}
	n := newTenant(t)
	n.obeyPermissions()
	return n
}

func (n *tenant) expectAllOwned(after string) {
	n.Helper()
	n.check(filepath.WalkDir(n.dir, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Lstat(path)
		if err == nil {
			if owner := info.Sys().(*syscall.Stat_t); owner.Uid != n.user.Uid || owner.Gid != n.user.Gid {
				n.Errorf("after %s, %s belongs to %d:%d", after, path, owner.Uid, owner.Gid)
			}
		}
		return err
	}))
}

func (n *tenant) restoreTheRelease() {
	old, _ := released.Install(n.T)
	succeed(n.T, "restore", "--data-dir", n.dir, filepath.Join(old, "data", store.FileName))
}

func TestWhatRootMakesInAnothersDataFolderIsTheirs(t *testing.T) {
	n := newTenantOfRoot(t)
	n.restoreTheRelease()
	n.expectAllOwned("a restore into an empty folder")

	// Under systemd's DynamicUser, root comes by a link, in a folder that the server's user cannot enter.
	link := filepath.Join(t.TempDir(), "state")
	n.check(os.Symlink(n.dir, link))
	backup := strings.TrimSpace(succeed(t, "backup", "--data-dir", link))
	succeed(t, "backup", "--data-dir", link, filepath.Join(n.dir, "deep", "er", "friday.db"))
	n.expectAllOwned("a backup")
	n.mustStart("unlimited") // which migrates
	n.stop()

	succeed(t, "restore", "--data-dir", link, backup)
	succeed(t, "backup", "--data-dir", link, filepath.Join(link, store.BackupFolder, "of-a-stopped-server.db"))
	n.expectAllOwned("a restore")

	url, kill := spawn(t, link)
	playRound(t, hostAs(t, guestOf(t, url), "Fern"), 0)
	eventually(t, "a replay", func() bool { replays, _ := os.ReadDir(replayFolder(n.dir)); return len(replays) > 0 })
	kill()
	n.expectAllOwned("a server that was killed")

	outside := filepath.Join(t.TempDir(), "friday.db")
	succeed(t, "backup", "--data-dir", link, outside)
	if info, err := os.Stat(outside); err != nil || info.Sys().(*syscall.Stat_t).Uid != 0 {
		t.Errorf("a backup outside the folder was given away, or %v", err)
	}
}

func TestRootFollowsNoLinkToWhatIsNotTheOwners(t *testing.T) {
	n := newTenantOfRoot(t)
	n.restoreTheRelease()
	roots := t.TempDir()
	private := filepath.Join(roots, "private.db")
	succeed(t, "backup", "--data-dir", n.dir, private)
	for _, c := range []struct {
		name, target, command string
		link                  func(target, name string) error
	}{
		{store.BackupFolder, roots, "backup", os.Symlink},
		{store.FileName, private, "backup", os.Symlink},
		{store.FileName, private, "backup", os.Link},
		{"server.lock", filepath.Join(roots, "new"), "restore " + private, os.Symlink},
		{"planted.db", private, "restore planted.db", os.Symlink},
	} {
		path := filepath.Join(n.dir, c.name)
		_ = os.Rename(path, path+".aside") // if there is one
		n.check(c.link(c.target, path))
		err := run(t.Context(), append(strings.Fields(c.command), "--data-dir", n.dir))
		if err == nil || !strings.Contains(err.Error(), "root does not follow it") {
			t.Errorf("with a link as %s, %s gives %v", c.name, c.command, err)
		}
		n.check(os.Remove(path))
		_ = os.Rename(path+".aside", path)
	}
	if left, _ := os.ReadDir(roots); len(left) != 1 {
		t.Errorf("root's folder has %v", left)
	}

	n.check(os.Chown(roots, int(n.user.Uid), int(n.user.Gid)))
	n.check(os.Symlink(roots, filepath.Join(n.dir, store.BackupFolder)))
	defer os.Remove(filepath.Join(n.dir, store.BackupFolder))
	backup := strings.TrimSpace(succeed(t, "backup", "--data-dir", n.dir))
	if info, err := os.Stat(backup); err != nil || info.Sys().(*syscall.Stat_t).Uid != n.user.Uid {
		t.Errorf("through a link to the owner's other disk, the backup is not theirs, or %v", err)
	}
}

func TestAServerThatMeetsRootsBackupsSaysWhatToRunAndThatWorks(t *testing.T) {
	n := newTenantOfRoot(t)
	n.restoreTheRelease()
	n.check(os.Mkdir(filepath.Join(n.dir, store.BackupFolder), 0o700))
	if n.start("unlimited") || n.process.Wait() == nil {
		t.Fatal("it migrated with no backup")
	}
	remedy := regexp.MustCompile("could not be backed up first: .* belongs to root.*`(chown .*)`").FindStringSubmatch(n.logged())
	if remedy == nil {
		t.Fatal("it says ", n.logged())
	}
	n.check(exec.Command("sh", "-c", remedy[1]).Run())
	n.mustStart("unlimited")
}
