package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// backupFolder is in the data folder.
const backupFolder = "backups"

// BackupName returns where a backup goes when nobody says.
func BackupName(dir string, now time.Time) string {
	return filepath.Join(dir, backupFolder, now.UTC().Format("glimwick-20060102-150405.db"))
}

// Backup copies a data folder's database, as it is at one instant, to a new file. It only reads,
// so a server of any version may be running. It refuses a damaged database, whose copy would pass for a good one.
func Backup(ctx context.Context, dir, to string) error {
	from := filepath.Join(dir, FileName)
	if err := checkLog(from); err != nil {
		return fmt.Errorf("database %s: %w", from, err)
	}
	if sizeOf(from) == 0 {
		return fmt.Errorf("there is no database to back up: %s is missing or empty, or this user cannot reach it", from)
	}
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s exists already: name a new file", to)
	}
	db, err := connect(from, 10*time.Second, "mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	if err := checkPages(querier{ctx: ctx, on: db}); err != nil {
		return fmt.Errorf("database %s: %w", from, err)
	}
	if err := copyTo(ctx, db, to); err != nil {
		return fmt.Errorf("copying %s to %s: %w", from, to, explainDamage(err))
	}
	return nil
}

// copyTo gives the copy its name only once it is whole and on the disk.
func copyTo(ctx context.Context, db *sql.DB, to string) error {
	to, err := filepath.Abs(to) // SQLite would take a name that starts with "file:" for a URL
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	partial := to + ".partial-" + rand.Text()[:8]
	if err := createEmpty(partial); err != nil {
		return err
	}
	defer os.Remove(partial)
	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, partial); err != nil {
		return err
	}
	file, err := os.OpenFile(partial, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, to)
}
