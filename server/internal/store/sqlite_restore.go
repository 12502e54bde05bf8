package store

// A restore has two halves. The first copies the backup into the data folder and checks it, and changes nothing that is in use.
// The second is a few renames. Once the copy has its name the restore is decided: if it is killed, the next Claim does the rest.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"glimwick/server/internal/datadir"
)

// databaseFiles are all the files that SQLite may treat as parts of the database. A restore moves them all aside, since
// an old one that stayed would be applied to the restored database and damage it.
var databaseFiles = []string{FileName, FileName + "-wal", FileName + "-shm", FileName + "-journal"}

// Restored says what became of the database that a restore replaced.
type Restored struct {
	// Kept is the folder that has it now. It is empty if there was none.
	Kept string
	// CanUndo is true if that folder can itself be restored, which a damaged database cannot.
	CanUndo bool
}

// Restore makes a backup a data folder's database. The backup may be a file, or a folder that has a database. It stays as it is,
// and so do the replays and the admin token. No server may be using the data folder.
func Restore(ctx context.Context, dir, backup string, now time.Time) (done Restored, err error) {
	backup, err = findBackup(dir, backup)
	if err != nil {
		return done, err
	}
	release, err := Claim(dir)
	if errors.Is(err, ErrFolderInUse) {
		return done, fmt.Errorf("a server is using the data folder %s: stop it first", dir)
	} else if err != nil {
		return done, err
	}
	defer release()
	live := filepath.Join(dir, FileName)
	if target, err := os.Readlink(live); err == nil {
		return done, fmt.Errorf("%s is a link to %s: give the folder that really has the database as --data-dir", live, target)
	}
	folder, err := datadir.Open(dir, dir)
	if err != nil {
		return done, err
	}
	defer folder.Close()
	now = now.UTC()
	for exists(folder.Path(now.Format(replacedName))) {
		now = now.Add(time.Second)
	}
	if err := folder.Write(now.Format(restoringName), func(path string) error { return stage(ctx, backup, path) }); err != nil {
		return done, fmt.Errorf("%s was not restored, and nothing was changed: %w", backup, err)
	}
	if err := finishRestore(dir); err != nil {
		return done, err
	}
	if kept := folder.Path(now.Format(replacedName)); exists(kept) {
		path := filepath.Join(kept, FileName)
		done = Restored{Kept: kept, CanUndo: sizeOf(path) > 0 && checkFile(ctx, path, time.Second) == nil}
	}
	return done, nil
}

// findBackup returns the file that a path means. A bare name may also be one that Backups lists.
func findBackup(dir, given string) (string, error) {
	places := []string{given}
	if filepath.Base(given) == filepath.Clean(given) {
		places = append(places, filepath.Join(dir, BackupFolder, given), filepath.Join(dir, given))
	}
	found := slices.IndexFunc(places, exists)
	if found < 0 {
		return "", fmt.Errorf("there is no backup %s, or this user cannot reach it: `glimwick restore` with no file lists them", given)
	}
	path := places[found]
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	for _, step := range []string{filepath.Dir(path), path, path + "-wal"} {
		if err := datadir.CheckLink(dir, step); err != nil {
			return "", err
		}
	}
	return path, nil
}

// stage copies a backup to an empty file, and fails unless this Glimwick could run on the copy.
func stage(ctx context.Context, backup, to string) error {
	if err := copyFile(backup, to); err != nil {
		return err
	}
	if sizeOf(backup+"-wal") > 0 {
		if err := applyLog(ctx, backup+"-wal", to); err != nil {
			return err
		}
	}
	version, err := checkCopy(ctx, to)
	switch {
	case err != nil:
		return err
	case version == 0:
		return errors.New("it is not a Glimwick database: it is empty")
	case version > newestFormat():
		return fmt.Errorf("its format is version %d, from a newer Glimwick, and this one knows up to %d: restore it with the newer one", version, newestFormat())
	}
	return nil
}

// applyLog merges a write-ahead log into a copy of its database. This matters when a restore is undone: if the server
// had crashed, the database that was set aside still has its latest changes in such a log.
func applyLog(ctx context.Context, log, to string) error {
	defer os.Remove(to + "-shm")
	defer os.Remove(to + "-wal")
	if err := copyFile(log, to+"-wal"); err != nil {
		return err
	}
	db, err := connect(to, 0, "mode=rw")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return errors.Join(err, db.Close())
}

func copyFile(from, to string) error {
	if info, err := os.Stat(from); err == nil && !info.Mode().IsRegular() { // a device may have no end
		return errors.New("it is not an ordinary file")
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// pendingRestore returns the name of the backup that a restore has staged and not put in place, or "".
func pendingRestore(dir string) string {
	for _, name := range namesIn(dir) {
		if _, is := timeIn(name, restoringName); is {
			return name
		}
	}
	return ""
}

// finishRestore moves the database aside, and a staged backup into its place. It may be run again after a kill at any point.
func finishRestore(dir string) error {
	staged := pendingRestore(dir)
	if staged == "" {
		return nil
	}
	if err := swapIn(dir, staged); err != nil {
		return fmt.Errorf("the restore of %s cannot be finished: %w; once that is mended, the server's start finishes it", filepath.Join(dir, staged), err)
	}
	return nil
}

func swapIn(dir, staged string) error {
	folder, err := datadir.Open(dir, dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	if slices.ContainsFunc(databaseFiles, func(name string) bool { return exists(folder.Path(name)) }) {
		at, _ := timeIn(staged, restoringName)
		if err := moveDatabase(folder, at.Format(replacedName)); err != nil {
			return err
		}
	}
	if err := folder.Rename(staged, FileName); err != nil {
		return err
	}
	folder.Sync(".")
	return nil
}

// moveDatabase moves whichever of the database's files are left into a folder beside them.
func moveDatabase(folder *datadir.Folder, into string) error {
	kept, err := datadir.Open(folder.Name(), folder.Path(into))
	if err != nil {
		return err
	}
	defer kept.Close()
	for _, name := range databaseFiles {
		if err := folder.Rename(name, filepath.Join(into, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	kept.Sync(".")
	folder.Sync(".")
	return nil
}
