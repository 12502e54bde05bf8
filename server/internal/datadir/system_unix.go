//go:build unix

package datadir

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func ownerOf(info fs.FileInfo) owner {
	stat := info.Sys().(*syscall.Stat_t)
	return owner{int(stat.Uid), int(stat.Gid)}
}

// linksTo counts a file's hard links.
func linksTo(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Nlink) }

// Free returns the bytes that may still be written to a folder's disk, if that can be told.
func Free(dir string) (bytes uint64, ok bool) {
	var disk unix.Statfs_t
	if err := unix.Statfs(dir, &disk); err != nil || disk.Blocks == 0 {
		return 0, false
	}
	return uint64(disk.Bavail) * uint64(disk.Bsize), true //nolint:unconvert // the types differ between systems
}

// CheckWritable fails, with the remedy, if a file or folder exists and this user cannot both read and write it.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // what is missing will be made
	}
	err = unix.Access(path, unix.R_OK|unix.W_OK)
	if err == nil {
		return nil
	}
	user := ownerOf(info).user
	if user == os.Geteuid() || !os.IsPermission(err) {
		return fmt.Errorf("%s cannot be written (%w): check its mode, and that its disk is not mounted read-only", path, err)
	}
	whose := fmt.Sprintf("user %d", user)
	if user == 0 {
		whose = "root"
	}
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	// Advise a chown only if the parent folder is ours, so that this is most likely left from a run as another user. A chown
	// of anything else, such as /var/lib, would do harm.
	parent := filepath.Dir(path)
	if info, err := os.Stat(parent); err != nil || ownerOf(info).user != os.Geteuid() {
		return fmt.Errorf("%s belongs to %s, and user %d cannot write to it: run this as its owner, or choose another folder", path, whose, os.Geteuid())
	}
	to := fmt.Sprintf("%d:%d", os.Geteuid(), os.Getegid())
	if runtime.GOOS == "linux" { // in a service or a container, our ids may not be those that the disk has
		to = "--reference=" + Quote(parent)
	}
	return fmt.Errorf("%s belongs to %s, and this user cannot write to it: as root, run `chown -R %s %s`", path, whose, to, Quote(path))
}

var needsNoQuotes = regexp.MustCompile(`^[\w./-]+$`)

// Quote writes a path as one word of a command that the operator is told to run.
func Quote(path string) string {
	if needsNoQuotes.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
