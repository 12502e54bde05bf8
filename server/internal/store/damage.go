package store

// This file tells a damaged database from one that is only unavailable, and says how to restore it.

import (
	"errors"
	"fmt"

	codes "modernc.org/sqlite/lib"
)

// ErrDamaged is in the error of a database whose contents are corrupt. Waiting does not help, and the error says what does.
var ErrDamaged = errors.New("the database is damaged")

// RestoreSteps is how to put a backup in the place of a SQLite database.
const RestoreSteps = "stop the server and run `glimwick restore`, which lists the backups and keeps what it replaces"

// startEmptySteps is for an operator who has no backup.
const startEmptySteps = "With no backup, move " + FileName + "* out of the data folder, and the server starts empty"

// PostgreSQL's codes for corruption, and for a table that is gone.
const (
	dataCorrupted  = "XX001"
	indexCorrupted = "XX002"
	undefinedTable = "42P01"
)

// A missingTableError is the name of a table that a database of its version must have.
type missingTableError string

func (e missingTableError) Error() string { return "its table " + string(e) + " is missing" }

func isMissingTable(err error) bool {
	_, is := errors.AsType[missingTableError](err)
	return is
}

func damagedPostgres(cause error) error {
	return fmt.Errorf("%w: %w. Restore it from a backup that pg_dump made, or rebuild a damaged index with REINDEX", ErrDamaged, cause)
}

func damagedFile(cause error) error {
	return fmt.Errorf("%w: %w. To restore it, %s. %s", ErrDamaged, cause, RestoreSteps, startEmptySteps)
}

// explainDamage adds ErrDamaged and the remedy to an error by which either engine reports corruption. It returns any other as it is.
func explainDamage(err error) error {
	switch {
	case errors.Is(err, ErrDamaged):
		return err
	case hasSQLiteCode(err, codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB), isMissingTable(err):
		return damagedFile(err)
	case hasCode(err, dataCorrupted, indexCorrupted, undefinedTable):
		return damagedPostgres(err)
	}
	return err
}

// refused is unavailable for the error of a statement. SQLite has only its general code for a table that is gone, so the tables are checked.
func (q querier) refused(err error) error {
	if hasSQLiteCode(err, codes.SQLITE_ERROR) && !q.checkingTables {
		if _, fault := checkTables(querier{ctx: q.ctx, on: q.on}, sqliteTables); isMissingTable(fault) {
			return damagedFile(fault)
		}
	}
	return unavailable(err)
}
