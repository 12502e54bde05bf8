// Package store is what outlasts a restart, in SQL: profiles, results and leaderboards. It knows
// nothing of the game.
//
// One connection writes, and a few others read. In WAL mode neither waits for the other. The SQL
// keeps to what PostgreSQL runs too, but for this file and backup.go.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver
)

const (
	// FileName is the database's name in the data folder.
	FileName = "glimwick.db"
	// readers is how many queries run at once. More wait their turn.
	readers = 4
)

// Config says where the database is. The zero value of each field but Dir is its default.
type Config struct {
	// Dir is the data folder. It is made if it is missing.
	Dir string
	Log *slog.Logger
	// Now is the clock of everything that is stored with a time.
	Now func() time.Time
	// BusyTimeout is how long one try waits for another program's lock: 2 s.
	BusyTimeout time.Duration
}

// Store is an open database. It is safe from any goroutine.
type Store struct {
	config Config
	// writer has one connection, so transactions queue here and not on the file's lock. Use it through write.
	writer *sql.DB
	reader *sql.DB
	queue  queue
}

// Open opens the data folder's database, which it makes or brings up to date.
func Open(ctx context.Context, config Config) (*Store, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.BusyTimeout = cmp.Or(config.BusyTimeout, 2*time.Second)
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Store{config: config, queue: queue{byRound: map[slot]*waiting{}, urgent: make(chan struct{}, 1)}}
	if err := s.open(ctx); err != nil {
		return nil, fmt.Errorf("database %s: %w", s.path(), err)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context) (err error) {
	if err := os.MkdirAll(s.config.Dir, 0o700); err != nil {
		return err
	}
	// SQLite would make the file readable by everybody. Its side files take after this one.
	if err := createEmpty(s.path()); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	if s.reader, err = connect(s.path(), s.config.BusyTimeout, "mode=ro"); err != nil {
		return err
	}
	// A full sync on each commit makes "saved" hold through a power cut. Deleted rows are overwritten.
	const writing = "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=foreign_keys(on)" +
		"&_pragma=secure_delete(on)&_pragma=journal_size_limit(16777216)"
	if s.writer, err = connect(s.path(), s.config.BusyTimeout, writing); err != nil {
		return errors.Join(err, s.reader.Close())
	}
	s.reader.SetMaxOpenConns(readers)
	s.reader.SetMaxIdleConns(readers)
	s.writer.SetMaxOpenConns(1)
	if err := s.migrate(ctx, migrations); err != nil {
		return errors.Join(err, s.Close())
	}
	return nil
}

func (s *Store) path() string { return filepath.Join(s.config.Dir, FileName) }

// createEmpty makes a file that only its owner can read, and fails if there is one.
func createEmpty(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// connect touches nothing until the first query. Pragmas hold for one connection, so they go in the name.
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

// Close closes the database. The writer goes last, as the last to close folds the WAL into the file.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// now is the time as it is stored.
func (s *Store) now() int64 { return s.config.Now().UnixMilli() }

// write runs one transaction, which is committed unless change fails.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit, and else there is a better error
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// querier is the reader, or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// list returns a query's rows, and never nil. fields says where in a T the columns go.
func list[T any](ctx context.Context, from querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
