package store

// This file checks a SQLite database before anything writes to it.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// sizeOf is 0 for a file that is missing.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// checkLog refuses a write-ahead log that has lost its database. SQLite would delete it on opening, even only to read.
func checkLog(path string) error {
	logged := sizeOf(path + "-wal")
	if logged == 0 || sizeOf(path) > 0 {
		return nil
	}
	return fmt.Errorf("%w: the file is empty or missing, but its write-ahead log %s-wal holds %d bytes of the latest changes. "+
		"Nothing was changed. Put back the file that belongs to that log; or else %s. %s",
		ErrDamaged, FileName, logged, RestoreSteps, startEmptySteps)
}

// checkFile reads every page of a database that no server is using, and fails only if it is damaged. It changes neither the file
// nor its log. Whatever else keeps it from being read is left for the opening to report.
func checkFile(ctx context.Context, path string, busy time.Duration) error {
	if err := checkLog(path); err != nil || sizeOf(path) == 0 {
		return err
	}
	db, err := connect(path, busy, idleReadOptions(path))
	if err != nil {
		return err
	}
	defer db.Close()
	if err := checkPages(querier{ctx: ctx, on: db}); errors.Is(err, ErrDamaged) {
		return err
	}
	return nil
}

// checkPages fails with the first fault that SQLite finds in the structure of any table or index, or with a table that is missing.
func checkPages(from querier) error {
	var verdict string
	if err := from.row(`PRAGMA quick_check(1)`).scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return damagedFile(fmt.Errorf("SQLite's check says %q", verdict))
	}
	if _, err := checkTables(from, sqliteTables); isMissingTable(err) {
		return damagedFile(err)
	}
	return nil
}

// warnOfLoss logs the signs that files were removed from a data folder, where what is left can be opened without harm.
func (e *sqlite) warnOfLoss() {
	used := exists(filepath.Join(e.config.Dir, BackupFolder)) || exists(filepath.Join(e.config.Dir, ReplayFolder))
	switch path := e.String(); {
	case sizeOf(path) == 0 && used:
		e.config.Log.Warn("the data folder has been used, but its database is empty or missing: a new one is made",
			"database", path, "fix", "if that was not meant, "+RestoreSteps)
	case exists(path+"-shm") && !exists(path+"-wal"): // SQLite makes the log before its index, and removes it after
		e.config.Log.Warn("the database's write-ahead log has been removed: what was saved last before the crash may be lost", "database", path)
	}
}
