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
	"os"
	"sync"
	"sync/atomic"

	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// A stranding is a database that is being read in a way that writes nothing, until it can be written.
type stranding struct {
	// reader is nil unless the database is stranded.
	reader  atomic.Pointer[sql.DB]
	mending sync.Mutex
	// spare is the same reader, kept until the store closes, since a query may just have taken it.
	spare *sql.DB
}

func isDiskFault(err error) bool {
	failure, ok := errors.AsType[*driver.Error](err)
	if !ok {
		return false
	}
	const primary = 0xff // the rest of a code is detail
	code := failure.Code() & primary
	return code == codes.SQLITE_READONLY || code == codes.SQLITE_IOERR || code == codes.SQLITE_FULL || code == codes.SQLITE_CANTOPEN
}

// tryWriting changes nothing.
func (e *sqlite) tryWriting(ctx context.Context) error {
	_, err := e.writer.ExecContext(ctx, `DELETE FROM `+goose.DefaultTablename+` WHERE false`)
	return err
}

// strand fails for a database that is new or must be migrated, as that cannot wait.
func (e *sqlite) strand(ctx context.Context, files fs.FS, cause error) (err error) {
	// With no connection left open, each try at writing opens the files afresh.
	e.keepConnections(false)
	options := "mode=ro"
	// With nothing in the log the file is the whole database, and the claim on the folder keeps it as it is.
	if log, err := os.Stat(e.String() + "-wal"); errors.Is(err, fs.ErrNotExist) || err == nil && log.Size() == 0 {
		options += "&immutable=1"
	}
	if e.spare, err = connect(e.String(), e.config.BusyTimeout, options); err != nil {
		return err
	}
	e.spare.SetMaxOpenConns(sqliteReaders)
	e.spare.SetMaxIdleConns(0)
	if m, err := e.plan(ctx, e.spare, files); err != nil || m.from != m.to {
		return fmt.Errorf("it cannot be written: %w; make space on its disk, or let this user write to the folder", errors.Join(cause, err))
	}
	e.stranding.reader.Store(e.spare)
	e.config.Log.Error("the database cannot be written: play goes on, and nothing is saved until it can",
		"database", e.String(), "error", cause, "fix", "make space on its disk, or let this user write to the folder")
	return nil
}

// mend fails while the database is stranded.
func (e *sqlite) mend(ctx context.Context) error {
	e.mending.Lock()
	defer e.mending.Unlock()
	if e.stranding.reader.Load() == nil {
		return nil
	}
	if err := e.tryWriting(ctx); err != nil {
		return err
	}
	e.keepConnections(true)
	e.stranding.reader.Store(nil)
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

// strandedReader is nil unless the database is stranded.
func (s *database) strandedReader() *sql.DB {
	if e, ok := s.engine.(*sqlite); ok {
		return e.stranding.reader.Load()
	}
	return nil
}

// Stranded reports whether the database could not be written at the start, and still cannot.
func (s *database) Stranded() bool { return s.strandedReader() != nil }

// mend is for a server that has nothing to write, and so would not notice that it can.
func (s *database) mend(ctx context.Context) {
	if e, ok := s.engine.(*sqlite); ok {
		_ = e.mend(ctx) // the log has had the cause
	}
}
