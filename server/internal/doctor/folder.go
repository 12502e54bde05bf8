package doctor

// This file checks the data folder and its disk. A server on PostgreSQL uses neither.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"glimwick/server/internal/config"
	"glimwick/server/internal/datadir"
	"glimwick/server/internal/store"
)

// leastFree is the space below which saving is about to fail.
const leastFree = 64 << 20

func (e *examination) onSQLite() bool { return e.Settings.DatabaseURL == "" }

// folderIsShut reports whether the data folder is in use and cannot be listed. A missing folder does not count, since it
// is known to hold nothing.
func (e *examination) folderIsShut() bool {
	_, err := os.ReadDir(e.Settings.DataDir)
	return e.onSQLite() && err != nil && !errors.Is(err, fs.ErrNotExist)
}

var folderFirst = found(Skipped, "the data folder must be mended first")

func (e *examination) dataFolder(context.Context) []Finding {
	if !e.onSQLite() {
		return nil
	}
	dir, _ := filepath.Abs(e.Settings.DataDir)
	nearest := nearestExisting(dir)
	if info, err := os.Stat(nearest); err != nil || !info.IsDir() {
		return []Finding{found(Broken, "%s is not a folder that this user can reach", nearest).fix("check --data-dir, or run this with sudo")}
	}
	if err := datadir.CheckWritable(nearest); err != nil {
		return []Finding{found(Broken, "%v", err)}
	}
	if e.folderIsShut() {
		return []Finding{found(Broken, "%s cannot be read", dir).fix("check its mode, or run this with sudo")}
	}
	if nearest != dir {
		return []Finding{found(OK, "%s does not exist yet, and the first start makes it", dir)}
	}

	problems := e.leftByRoot(dir)
	for _, name := range []string{store.FileName, store.FileName + "-wal", store.FileName + "-shm", store.LockFile, store.BackupFolder, store.ReplayFolder} {
		if err := datadir.CheckWritable(filepath.Join(dir, name)); err != nil && len(problems) == 0 {
			problems = append(problems, found(Broken, "%v", err))
		}
	}
	for _, name := range []string{store.FileName, config.TokenFile} {
		if path := filepath.Join(dir, name); openToAll(dir, 0o001) && openToAll(path, 0o004) {
			problems = append(problems, found(Warning, "every user of this machine can read %s", path).fix("run `chmod 700 %s`", datadir.Quote(dir)))
		}
	}
	if _, _, err := e.Settings.KeptToken(); err != nil {
		problems = append(problems, found(Broken, "%v", err))
	}
	return orElse(problems, found(OK, "%s can be written", dir))
}

// nearestExisting returns path if there is anything there, and else the closest folder above it.
func nearestExisting(path string) string {
	for path != filepath.Dir(path) {
		if _, err := os.Lstat(path); err == nil {
			break
		}
		path = filepath.Dir(path)
	}
	return path
}

func openToAll(path string, right fs.FileMode) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&right != 0 && runtime.GOOS != "windows" // whose modes are made up
}

// serverUser is the data folder's owner, unless that is root or is not known.
func (e *examination) serverUser() (user int, known bool) {
	info, err := os.Stat(e.Settings.DataDir)
	if err != nil {
		return 0, false
	}
	user = datadir.UserOf(info)
	return user, user != 0
}

// leftByRoot finds files that root has made in another user's data folder. When root runs the doctor, a test of writing
// them would pass, although the server cannot write them.
func (e *examination) leftByRoot(dir string) []Finding {
	user, known := e.serverUser()
	if !known {
		return nil
	}
	var left []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "lost+found" {
			return fs.SkipDir // CheckWritable reports a folder that cannot be read
		}
		if info, err := entry.Info(); err == nil && datadir.UserOf(info) == 0 && info.Mode()&fs.ModeSymlink == 0 && isServers(name) {
			left = append(left, name)
		}
		return nil
	})
	if len(left) == 0 {
		return nil
	}
	what := filepath.Join(dir, left[0])
	if len(left) > 1 {
		what += fmt.Sprintf(", with %d more,", len(left)-1)
	}
	return []Finding{found(Broken, "%s belongs to root, and the server runs as user %d, who owns the folder", what, user).
		fix("as root, run `chown -R %d %s`", user, datadir.Quote(dir+string(filepath.Separator)))}
}

// isServers reports whether a name in the data folder is one that the server writes. An operator may keep other things
// there, such as a settings file.
func isServers(name string) bool {
	patterns := []string{store.FileName + "*", store.LockFile, config.TokenFile, store.BackupFolder, store.BackupFolder + "/*", store.ReplayFolder, store.ReplayFolder + "/*"}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name)
		return matches
	})
}

// hiddenFromServer warns of a file that the doctor can read because it runs as root, and that the server's user cannot.
// That user's groups are not known, so they are assumed to be in the file's group unless it is root's.
func (e *examination) hiddenFromServer(file string) []Finding {
	user, known := e.serverUser()
	path, err := filepath.EvalSymlinks(file)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if !known || err != nil || os.Geteuid() != 0 {
		return nil
	}
	data, _ := filepath.EvalSymlinks(e.Settings.DataDir)
	for right := fs.FileMode(0o004); path != filepath.Dir(path) && path != data; right, path = 0o001, filepath.Dir(path) {
		info, err := os.Stat(path)
		if err != nil || datadir.UserOf(info) == user || info.Mode()&right != 0 || datadir.GroupOf(info) != 0 && info.Mode()&(right<<3) != 0 {
			continue
		}
		return []Finding{found(Warning, "the server runs as user %d, who owns the data folder, and %s keeps that user from reading %s", user, path, file).
			fix("give that user or their group the right to read it, or give them a copy")}
	}
	return nil
}

// tempFolder checks that SQLite has a folder for its temporary files, and tries the same ones in the same order.
// SQLite's last resort is the working folder, which this check does not count on.
func (e *examination) tempFolder(context.Context) []Finding {
	if !e.onSQLite() {
		return nil
	}
	if runtime.GOOS == "windows" {
		return firstTempFolder(os.TempDir())
	}
	return firstTempFolder(os.Getenv("SQLITE_TMPDIR"), os.Getenv("TMPDIR"), "/var/tmp", "/usr/tmp", "/tmp")
}

func firstTempFolder(candidates ...string) []Finding {
	for _, dir := range candidates {
		if info, err := os.Stat(dir); err == nil && info.IsDir() && datadir.CheckWritable(dir) == nil {
			return []Finding{found(OK, "SQLite can sort in %s", dir)}
		}
	}
	return []Finding{found(Broken, "SQLite has no temporary folder, so a large sort or a migration would fail").
		fix("make /tmp, or set TMPDIR to a folder that can be written")}
}

func (e *examination) disk(context.Context) []Finding {
	if !e.onSQLite() {
		return nil
	}
	s := e.Settings
	dir, _ := filepath.Abs(s.DataDir)
	bytes, known := e.FreeSpace(nearestExisting(dir))
	if !known {
		return []Finding{found(Skipped, "the system does not say how much is free")}
	}
	copies := int64(1) // for the backup before a migration, or the new one before the oldest goes
	if s.BackupEvery > 0 {
		copies += int64(max(s.BackupKeep-len(e.scheduledBackups()), 0))
	}
	replays := max(int64(s.ReplayMB)<<20-bytesIn(filepath.Join(dir, store.ReplayFolder)), 0)
	switch free, wanted := int64(bytes), leastFree+replays+copies*store.DatabaseBytes(dir); {
	case free < leastFree:
		return []Finding{found(Broken, "only %s are free, so saving is about to fail", size(free)).fix("make space, or move --data-dir to another disk")}
	case free < wanted:
		return []Finding{found(Warning, "%s are free, and replays and backups may come to need %s", size(free), size(wanted)).
			fix("make space, or lower --replay-mb or --backup-keep")}
	default:
		return []Finding{found(OK, "%s are free", size(free))}
	}
}

func bytesIn(dir string) (total int64) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			total += info.Size()
		}
	}
	return total
}

func size(bytes int64) string {
	if bytes >= 1<<30 {
		return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
