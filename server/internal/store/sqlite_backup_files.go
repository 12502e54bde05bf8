package store

// This file names and lists a data folder's backups. A backup's name is all that says what made it.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"glimwick/server/internal/datadir"
)

// BackupFolder is in the data folder.
const BackupFolder = "backups"

// These are the names of files and folders, written as layouts for time.Format. The times are in UTC.
const (
	manualName    = "glimwick-20060102-150405.db"
	scheduledName = "glimwick-scheduled-20060102-150405.db"
	// replacedName is a folder in the data folder, with the files that a restore took out of use.
	replacedName = "replaced-20060102-150405"
	// restoringName is a checked backup in the data folder, which is about to become the database.
	restoringName = "restoring-20060102-150405.db"
)

// migrationPrefix begins the name of the backup before a migration, which ends with the format's version.
const migrationPrefix = "glimwick-format-"

// abandonedAfter is how long a partial file must lie unchanged to be taken for that of a command that was killed.
const abandonedAfter = time.Hour

// BackupKind says what made a backup.
type BackupKind string

// The kinds. Only scheduled backups are ever deleted.
const (
	Scheduled       BackupKind = "scheduled"
	Manual          BackupKind = "by hand"
	BeforeMigration BackupKind = "before a migration"
	Replaced        BackupKind = "replaced by a restore"
)

// BackupFile is something that Restore can be given.
type BackupFile struct {
	Path  string
	Kind  BackupKind
	Taken time.Time
	Bytes int64
}

// BackupName returns where a backup by hand goes when nobody says.
func BackupName(dir string, now time.Time) string {
	return filepath.Join(dir, BackupFolder, now.UTC().Format(manualName))
}

// ScheduledBackupName returns where a scheduled backup goes.
func ScheduledBackupName(dir string, now time.Time) string {
	return filepath.Join(dir, BackupFolder, now.UTC().Format(scheduledName))
}

// IsScheduledBackup reports whether a file has the name of one.
func IsScheduledBackup(path string) bool {
	_, is := timeIn(filepath.Base(path), scheduledName)
	return is
}

func migrationBackupName(dir string, version int64) string {
	return filepath.Join(dir, BackupFolder, fmt.Sprintf("%s%d.db", migrationPrefix, version))
}

// timeIn returns the time in a name that has exactly some layout.
func timeIn(name, layout string) (time.Time, bool) {
	at, err := time.Parse(layout, name)
	return at, err == nil && at.Format(layout) == name
}

// Backups lists a data folder's backups, and the databases that restores have replaced, newest first.
func Backups(dir string) (all []BackupFile, err error) {
	folder := filepath.Join(dir, BackupFolder)
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cmp.Or(datadir.CheckWritable(folder), err)
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || info.IsDir() || filepath.Ext(entry.Name()) != ".db" {
			continue
		}
		file := BackupFile{filepath.Join(folder, entry.Name()), Manual, info.ModTime(), info.Size()}
		if at, is := timeIn(entry.Name(), scheduledName); is {
			file.Kind, file.Taken = Scheduled, at
		} else if at, is := timeIn(entry.Name(), manualName); is {
			file.Taken = at
		} else if strings.HasPrefix(entry.Name(), migrationPrefix) {
			file.Kind = BeforeMigration
		}
		all = append(all, file)
	}
	for _, name := range namesIn(dir) {
		if at, is := timeIn(name, replacedName); is {
			path := filepath.Join(dir, name)
			all = append(all, BackupFile{path, Replaced, at, DatabaseBytes(path)})
		}
	}
	slices.SortStableFunc(all, func(a, b BackupFile) int { return b.Taken.Compare(a.Taken) })
	return all, nil
}

// namesIn lists a folder. It returns nothing if the folder cannot be read.
func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// needsClaim matches the names that only the holder of the data folder's claim writes.
var needsClaim = regexp.MustCompile(`^(glimwick-scheduled-|` + migrationPrefix + `|restoring-)`)

// removePartials deletes the unfinished files of backups and restores that were killed. Most kinds are written only
// under the data folder's claim (its lock), so a caller who has just taken that knows them to be unused. A backup by
// hand needs no claim and may be running now, so its file is deleted only after abandonedAfter.
func removePartials(dir string, justClaimed bool) {
	for _, path := range []string{dir, filepath.Join(dir, BackupFolder)} {
		for _, name := range namesIn(path) {
			if !strings.Contains(name, ".db"+datadir.Partial) {
				continue
			}
			info, err := os.Lstat(filepath.Join(path, name))
			if err != nil || time.Since(info.ModTime()) < abandonedAfter && (!justClaimed || !needsClaim.MatchString(name)) {
				continue
			}
			if folder, err := datadir.Open(dir, path); err == nil {
				_, _ = folder.Remove(name), folder.Close() // one that stays does no harm, and is tried again
			}
		}
	}
}
