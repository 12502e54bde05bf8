package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"glimwick/server/internal/datadir"
)

// Backup copies a data folder's database, as it is at one instant, to a new file. It only reads, on a connection of its own,
// so a server of any version may be running. It refuses a damaged database, whose copy would pass for a good one.
func Backup(ctx context.Context, dir, to string) error {
	from := filepath.Join(dir, FileName)
	if pendingRestore(dir) != "" {
		return fmt.Errorf("a restore in %s has not finished: start the server, which finishes it", dir)
	}
	if err := checkPresent(dir, "back up"); err != nil {
		return err
	}
	if exists(to) {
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
	removePartials(dir, false)
	if err := copyTo(ctx, db, dir, to); err != nil {
		return fmt.Errorf("copying %s to %s: %w", from, to, explainDamage(err))
	}
	return nil
}

// checkPresent fails unless a data folder has a database for a command to act on.
func checkPresent(dir, action string) error {
	path := filepath.Join(dir, FileName)
	if err := checkLog(path); err != nil {
		return fmt.Errorf("database %s: %w", path, err)
	}
	if sizeOf(path) == 0 {
		return fmt.Errorf("there is no database to %s: %s is missing or empty, or this user cannot reach it; check --data-dir", action, path)
	}
	return datadir.CheckLink(dir, path)
}

// copyTo copies a data folder's open database. The copy gets its name only once it is whole, checked and on the disk.
func copyTo(ctx context.Context, db *sql.DB, dir, to string) error {
	to, err := filepath.Abs(to) // SQLite would take a name that starts with "file:" for a URL
	if err != nil {
		return err
	}
	folder, err := datadir.Open(dir, filepath.Dir(to))
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Write(filepath.Base(to), func(path string) error {
		defer os.Remove(path + "-journal") // SQLite leaves it after a failed write
		if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, path); err != nil {
			return err
		}
		_, err := checkCopy(ctx, path)
		return err
	})
}

// checkCopy reads every page of a database that is one file, and returns the version of its format.
// Its errors have no remedy in them, since the live database is not at fault.
func checkCopy(ctx context.Context, path string) (version int64, err error) {
	db, err := connect(path, 0, "mode=ro&immutable=1")
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		// The cause is not wrapped, or explainDamage would take it for the live database's.
		return 0, cmp.Or(ctx.Err(), errors.New("it is damaged, or no database: "+err.Error()))
	}
	if verdict != "ok" {
		return 0, fmt.Errorf("it is damaged: SQLite's check says %q", verdict)
	}
	return checkTables(querier{ctx: ctx, on: db}, sqliteTables)
}

// DatabaseBytes is the size of a data folder's database with its log, which no backup of it exceeds by more than a few pages.
func DatabaseBytes(dir string) int64 {
	path := filepath.Join(dir, FileName)
	return sizeOf(path) + sizeOf(path+"-wal")
}
