package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"glimwick/server/internal/datadir"
	"glimwick/server/internal/lease"
)

const (
	// FileName is the database's name in the data folder.
	FileName = "glimwick.db"
	// ReplayFolder is where the data folder has its replays.
	ReplayFolder = "replays"
	// sqliteReaders is how many queries run at once. More wait their turn.
	sqliteReaders = 4
	// sqliteTables is the query for the tables' names.
	sqliteTables = `SELECT name FROM sqlite_schema WHERE type = 'table'`
)

// sqlite has one connection that writes, and a few others that read. In WAL mode neither waits for the other.
type sqlite struct {
	config Config
	reader *sql.DB
	// writer has one connection, so transactions queue here and not on the file's lock, and need no other.
	writer *sql.DB
	readOnlyMode
}

func (s *database) openSQLite(ctx context.Context) error {
	e := &sqlite{config: s.config}
	if err := e.open(ctx); err != nil {
		return fmt.Errorf("database %s: %w", e, err)
	}
	s.engine, s.reader = e, e.reader
	s.traits = traits{timeout: time.Minute, maxBatch: 500, retryFor: 5 * time.Minute}
	return nil
}

func (e *sqlite) open(ctx context.Context) (err error) {
	if err := datadir.CheckLink(e.config.Dir, e.String()); err != nil {
		return err
	}
	e.warnOfOwners()
	if err := checkFile(ctx, e.String(), e.config.BusyTimeout); err != nil {
		return err
	}
	e.warnOfLoss()
	// SQLite would make the file readable by everybody. Its WAL and index files copy its mode and its owner.
	if err := createIfMissing(e.config.Dir, FileName); err != nil {
		return err
	}
	e.reader, err = connect(e.String(), e.config.BusyTimeout, "mode=ro")
	if err != nil {
		return err
	}
	// A full sync on each commit makes "saved" hold through a power cut. On macOS only fullfsync reaches
	// the drive. Deleted rows are overwritten.
	const writing = "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=foreign_keys(on)" +
		"&_pragma=fullfsync(on)&_pragma=secure_delete(on)&_pragma=journal_size_limit(16777216)"
	e.writer, err = connect(e.String(), e.config.BusyTimeout, writing)
	if err != nil {
		return errors.Join(err, e.reader.Close())
	}
	e.reader.SetMaxOpenConns(sqliteReaders)
	e.writer.SetMaxOpenConns(1)
	e.keepConnections(true)
	return nil
}

// warnOfOwners logs what this user cannot write, such as a folder that root made by hand, before the day that it is needed.
func (e *sqlite) warnOfOwners() {
	for _, name := range append([]string{BackupFolder, ReplayFolder}, databaseFiles...) {
		if err := datadir.CheckWritable(filepath.Join(e.config.Dir, name)); err != nil {
			e.config.Log.Warn("part of the data folder cannot be written", "error", err)
		}
	}
}

// String is the file's path.
func (e *sqlite) String() string { return filepath.Join(e.config.Dir, FileName) }

// createIfMissing makes a data folder, and an empty file in it that only its owner can read.
func createIfMissing(dir, name string) error {
	folder, err := datadir.Open(dir, dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	// One that exists is not opened, since closing it would release this process's locks on it.
	file, err := folder.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY)
	if errors.Is(err, fs.ErrExist) {
		return datadir.CheckLink(dir, folder.Path(name))
	} else if err != nil {
		return err
	}
	return file.Close()
}

// connect opens no file until the first query. Pragmas hold for one connection, so they go in the name.
func connect(path string, busy time.Duration, options string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	name := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("_pragma=busy_timeout(%d)&%s", busy.Milliseconds(), options),
	}
	return sql.Open("sqlite", name.String())
}

// close closes the writer last, as the last to close folds the WAL into the file.
func (e *sqlite) close() (err error) {
	if e.spare != nil {
		err = e.spare.Close()
	}
	return errors.Join(err, e.reader.Close(), e.writer.Close())
}

func (e *sqlite) migrate(ctx context.Context, files fs.FS) error {
	err := e.bringUpToDate(ctx, files)
	if isDiskFault(err) {
		return e.openReadOnly(ctx, files, err)
	}
	return err
}

func (e *sqlite) plan(ctx context.Context, from *sql.DB, files fs.FS) (migration, error) {
	return planMigration(querier{ctx: ctx, on: from}, sqliteTables, goose.DialectSQLite3, e.writer, files)
}

// bringUpToDate only reads until it knows that it may write, and has made a backup.
func (e *sqlite) bringUpToDate(ctx context.Context, files fs.FS) error {
	m, err := e.plan(ctx, e.reader, files)
	if err != nil {
		return err
	}
	if m.from > 0 && m.from < m.to {
		// The name has no time in it, so that a start that fails again and again cannot fill the disk.
		backup := migrationBackupName(e.config.Dir, m.from)
		if err := copyTo(ctx, e.reader, e.config.Dir, backup); err != nil {
			return fmt.Errorf("it was not migrated, as it could not be backed up first: %w", err)
		}
		e.config.Log.Info("migrating the database", "from", m.from, "to", m.to, "backup", backup)
	}
	if _, err := m.Up(ctx); err != nil {
		return err
	}
	err = e.tryWriting(ctx)
	if isDiskFault(err) { // another program's lock is no fault, and will be released
		return err
	}
	return nil
}

func (e *sqlite) begin(ctx context.Context) (*sql.Tx, statements, error) {
	if err := e.retryWriting(ctx); err != nil {
		return nil, nil, err
	}
	tx, err := e.writer.BeginTx(ctx, nil)
	return tx, batchTx{tx, map[string]*sql.Stmt{}}, err
}

func (*sqlite) conflicted(error) bool { return false }

func (*sqlite) lockName(querier, string) error { return nil }

func (*sqlite) hold(tx querier, owners []lease.Lease, now int64) (held []lease.Lease, err error) {
	for _, o := range owners {
		n, err := tx.count(`UPDATE room_owners SET used_at = $3 WHERE code = $1 AND revision = $2`, o.Code, o.Revision, now)
		if err != nil {
			return nil, err
		}
		if n > 0 {
			held = append(held, o)
		}
	}
	return held, nil
}
