package store

// This file opens a database only to look at it, while a server may or may not be using it.

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"

	"glimwick/server/internal/datadir"
)

// An Inspection is a database that cannot be written. It has taken no claim, and has migrated nothing.
type Inspection struct {
	// Name holds no secret.
	Name string
	// Format is the version of the database's schema, or 0 if it is missing or empty. A server's start migrates it to
	// Newest.
	Format, Newest int64
	// Claimed is true if a server is using a PostgreSQL database.
	Claimed bool

	db     *sql.DB
	tables string
	// scratch is a temporary folder with a copy of the database, if one was needed.
	scratch string
}

// Inspect opens a database for reading. It fails for whatever would stop a server from opening it, except for damage,
// which takes Verify to find.
func Inspect(ctx context.Context, config Config) (*Inspection, error) {
	config.BusyTimeout = 2 * time.Second
	i := &Inspection{Newest: newestFormat()}
	open := i.openSQLite
	if config.URL != "" {
		open = i.openPostgres
	}
	if err := open(ctx, config); err != nil {
		i.Close()
		if i.Name == "" {
			return nil, err
		}
		return nil, fmt.Errorf("%s: %w", i.Name, explainDamage(err))
	}
	return i, nil
}

func (i *Inspection) openSQLite(ctx context.Context, config Config) (err error) {
	path := filepath.Join(config.Dir, FileName)
	i.Name, i.tables = path, sqliteTables
	if _, err := os.Stat(path); errors.Is(err, os.ErrPermission) {
		return errors.New("this user cannot reach it; run this as the server's user, or with sudo")
	}
	if err := errors.Join(datadir.CheckLink(config.Dir, path), checkLog(path)); err != nil || sizeOf(path) == 0 {
		return err
	}
	// Even when it only reads, SQLite creates a write-ahead log and its index if they are missing, and leaves them behind.
	options := "mode=ro&immutable=1"
	switch {
	case exists(path+"-wal") && exists(path+"-shm"):
		options = "mode=ro&readonly_shm=1"
	case sizeOf(path+"-wal") > 0: // no server is running, since it would have an index
		options = "mode=ro"
		if path, err = i.copyAside(path); err != nil {
			return fmt.Errorf("copying it to a temporary folder: %w", err)
		}
	}
	if i.db, err = connect(path, config.BusyTimeout, options); err != nil {
		return err
	}
	return i.readFormat(ctx, goose.DialectSQLite3)
}

// copyAside returns the path of a copy of a database and its log.
func (i *Inspection) copyAside(path string) (copied string, err error) {
	if i.scratch, err = os.MkdirTemp("", "glimwick-"); err != nil {
		return "", err
	}
	copyOne := func(ending string) error {
		from, err := os.Open(path + ending)
		if err != nil {
			return err
		}
		defer from.Close()
		to, err := os.Create(filepath.Join(i.scratch, FileName+ending))
		if err != nil {
			return err
		}
		_, err = io.Copy(to, from)
		return errors.Join(err, to.Close())
	}
	return filepath.Join(i.scratch, FileName), errors.Join(copyOne(""), copyOne("-wal"))
}

func (i *Inspection) openPostgres(ctx context.Context, config Config) error {
	target, err := parseURL(config.URL)
	if err != nil {
		return err
	}
	e := &postgres{config: config, target: target}
	i.Name, i.tables, i.db = e.String(), postgresTables, e.pool(1, map[string]string{"default_transaction_read_only": "on"})

	const facts = `SELECT current_setting('server_encoding'), pg_is_in_recovery(), coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
		EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = $1
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))`
	var encoding string
	var standby, mayCreate bool
	if err := i.query(ctx).row(facts, lockKey("server")).scan(&encoding, &standby, &mayCreate, &i.Claimed); err != nil {
		return err
	}
	if err := checkEncoding(encoding); err != nil {
		return err
	}
	switch err := i.readFormat(ctx, goose.DialectPostgres); {
	case isMissingTable(err):
		return damagedPostgres(err)
	case err != nil:
		return err
	case standby:
		return errors.New("it is a standby, which cannot be written: name the primary in --database-url")
	case i.Format < i.Newest && !mayCreate:
		return errors.New("this user may not make tables in it: make the user its owner, or GRANT CREATE ON SCHEMA public")
	}
	return nil
}

func (i *Inspection) query(ctx context.Context) querier {
	if i.tables == postgresTables {
		return querier{ctx: ctx, on: i.db, timeout: postgresTimeout}
	}
	return querier{ctx: ctx, on: i.db}
}

func (i *Inspection) readFormat(ctx context.Context, dialect goose.Dialect) error {
	m, err := planMigration(i.query(ctx), i.tables, dialect, i.db, migrations)
	i.Format = m.from
	return err
}

// Verify reads the whole of a SQLite database. Unlike the check at a start, it also compares each index with its table.
func (i *Inspection) Verify(ctx context.Context) error {
	if i.db == nil || i.tables != sqliteTables {
		return nil
	}
	var verdict string
	err := i.query(ctx).row(`PRAGMA integrity_check(1)`).scan(&verdict)
	if err == nil && verdict != "ok" {
		return damagedFile(fmt.Errorf("SQLite's check says %q", verdict))
	}
	return err
}

// Certificates returns the stored certificates, for reading only. It is nil if the database's format is too old to have
// them.
func (i *Inspection) Certificates() *Certificates {
	const firstFormat = 12
	if i.Format < firstFormat {
		return nil
	}
	return &Certificates{&database{reader: i.db, traits: traits{timeout: postgresTimeout}}}
}

// Close leaves nothing behind.
func (i *Inspection) Close() {
	if i.db != nil {
		_ = i.db.Close() // it was only read
	}
	if i.scratch != "" {
		_ = os.RemoveAll(i.scratch) // the system clears its temporary folder too
	}
}
