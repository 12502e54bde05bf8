package store

// This file lets a server start on a database that it cannot write, as on a full disk or in a read-only folder.
// In WAL mode SQLite cannot even read without making two more files, and a file that it has once opened for
// reading alone stays so. Once it is open for writing, a bad disk only fails writes, and needs nothing from here.

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// readOnlyMode is the state of a database that could not be written at the start.
type readOnlyMode struct {
	// reader is nil unless the database is read-only.
	reader   atomic.Pointer[sql.DB]
	retrying sync.Mutex
	// spare is the same reader, kept until the store closes, since a query may just have taken it.
	spare *sql.DB
}

func isDiskFault(err error) bool {
	return hasSQLiteCode(err, codes.SQLITE_READONLY, codes.SQLITE_IOERR, codes.SQLITE_FULL, codes.SQLITE_CANTOPEN)
}

func hasSQLiteCode(err error, primary ...int) bool {
	const mask = 0xff // the rest of a code is detail
	failure, is := errors.AsType[*driver.Error](err)
	return is && slices.Contains(primary, failure.Code()&mask)
}

// idleReadOptions are those for reading a database that nobody writes to, as the claim on its folder ensures.
func idleReadOptions(path string) string {
	if sizeOf(path+"-wal") == 0 { // the file is the whole database, and SQLite need make no others
		return "mode=ro&immutable=1"
	}
	return "mode=ro"
}

// tryWriting tests whether the database can be written, with a statement that changes nothing.
func (e *sqlite) tryWriting(ctx context.Context) error {
	_, err := e.writer.ExecContext(ctx, `DELETE FROM `+goose.DefaultTablename+` WHERE false`)
	return err
}

// openReadOnly falls back to reading alone. It fails for a database that is new or must be migrated, as that cannot wait.
func (e *sqlite) openReadOnly(ctx context.Context, files fs.FS, cause error) (err error) {
	// With no connection left open, each try at writing opens the files afresh.
	e.keepConnections(false)
	e.spare, err = connect(e.String(), e.config.BusyTimeout, idleReadOptions(e.String()))
	if err != nil {
		return err
	}
	e.spare.SetMaxOpenConns(sqliteReaders)
	e.spare.SetMaxIdleConns(0)
	if m, err := e.plan(ctx, e.spare, files); err != nil || m.from != m.to {
		return fmt.Errorf("it cannot be written: %w; make space on its disk, or let this user write to the folder", errors.Join(cause, err))
	}
	e.readOnlyMode.reader.Store(e.spare)
	e.config.Log.Error("the database cannot be written: play goes on, and nothing is saved until it can",
		"database", e.String(), "error", cause, "fix", "make space on its disk, or let this user write to the folder")
	return nil
}

// retryWriting leaves read-only mode if the database can be written again, and fails if it still cannot.
func (e *sqlite) retryWriting(ctx context.Context) error {
	e.retrying.Lock()
	defer e.retrying.Unlock()
	if e.readOnlyMode.reader.Load() == nil {
		return nil
	}
	if err := e.tryWriting(ctx); err != nil {
		return err
	}
	e.keepConnections(true)
	e.readOnlyMode.reader.Store(nil)
	e.config.Log.Info("the database can be written again")
	return nil
}

func (e *sqlite) keepConnections(keep bool) {
	readers, writers := 0, 0
	if keep {
		readers, writers = sqliteReaders, 1
	}
	e.reader.SetMaxIdleConns(readers)
	e.writer.SetMaxIdleConns(writers)
}

// readOnlyReader is nil unless the database is read-only.
func (s *database) readOnlyReader() *sql.DB {
	if e, ok := s.engine.(*sqlite); ok {
		return e.readOnlyMode.reader.Load()
	}
	return nil
}

// ReadOnly reports whether the database could not be written at the start, and still cannot.
func (s *database) ReadOnly() bool { return s.readOnlyReader() != nil }

// retryWriting runs on the writer's ticker, since a server with nothing to write would otherwise stay read-only.
func (s *database) retryWriting(ctx context.Context) {
	if e, ok := s.engine.(*sqlite); ok {
		_ = e.retryWriting(ctx) // openReadOnly has logged the cause
	}
}
