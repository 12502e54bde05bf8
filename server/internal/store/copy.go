package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// copiedPieceBytes is the size of the pieces that a replay's file is cut into.
const copiedPieceBytes = 64 << 10

// ReplayFile is a replay that is to be copied.
type ReplayFile struct {
	ID        string
	WrittenAt time.Time
	Data      []byte
}

// Copied is how many rows a table has been given.
type Copied struct {
	Table string
	Rows  int64
}

// Copy copies a data folder's database and its replays into an empty PostgreSQL database, all or
// nothing. No server may be using either. Both are first brought up to date, as by a server's start.
func Copy(ctx context.Context, dir, url string, replays iter.Seq2[ReplayFile, error]) ([]Copied, error) {
	path := filepath.Join(dir, FileName)
	if pendingRestore(dir) == "" { // or else Claim finishes it
		if err := checkPresent(dir, "copy"); err != nil {
			return nil, err
		}
	}
	release, err := Claim(dir)
	if errors.Is(err, ErrFolderInUse) {
		return nil, fmt.Errorf("a server is using the data folder %s: stop it first, or what it saves from now on would be missed", dir)
	} else if err != nil {
		return nil, err
	}
	defer release()
	if err := checkFile(ctx, path, time.Second); err != nil { // before PostgreSQL gets its tables
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	to, err := Open(ctx, Config{URL: url})
	if errors.Is(err, errInUse) {
		return nil, errors.New("a server is using the PostgreSQL database: copy into a new one, before any server starts on it")
	} else if err != nil {
		return nil, err
	}
	defer to.Close()
	from, err := Open(ctx, Config{Dir: dir})
	if err != nil {
		return nil, err
	}
	defer from.Close()
	copied, err := to.engine.(*postgres).fill(ctx, from, replays)
	if err != nil {
		return nil, fmt.Errorf("copying %s to %s: %w", dir, to, err)
	}
	return copied, nil
}

// fill copies every table that SQLite lists, so that a new one cannot be forgotten. It goes in the order of
// their creation, which puts each after those that it refers to.
func (e *postgres) fill(ctx context.Context, from *Store, replays iter.Seq2[ReplayFile, error]) (copied []Copied, err error) {
	const query = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> $1 ORDER BY rowid`
	tables, err := list(from.read(ctx), only[string], query, goose.DefaultTablename)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, e.session(longWork))
	if err != nil {
		return nil, err
	}
	defer closeConn(conn)
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if before, err := countRows(ctx, tx, tables); err != nil {
			return err
		} else if i := slices.IndexFunc(before, func(c Copied) bool { return c.Rows > 0 }); i >= 0 {
			return fmt.Errorf("it is not empty, as its table %s has rows: copy into a new database", before[i].Table)
		}
		for _, table := range tables {
			if err := copyTable(ctx, from.reader, tx, table); err != nil {
				return fmt.Errorf("table %s: %w", table, err)
			}
		}
		for file, err := range replays {
			if err == nil {
				err = copyReplay(ctx, tx, file)
			}
			if err != nil {
				return fmt.Errorf("replay %s: %w", file.ID, err)
			}
		}
		if _, err := tx.Exec(ctx, `ANALYZE`); err != nil { // or the first queries would be planned for empty tables
			return err
		}
		copied, err = countRows(ctx, tx, tables)
		return err
	})
	return copied, err
}

func countRows(ctx context.Context, tx pgx.Tx, tables []string) ([]Copied, error) {
	counts := make([]Copied, len(tables))
	for i, table := range tables {
		counts[i].Table = table
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM `+pgx.Identifier{table}.Sanitize()).Scan(&counts[i].Rows); err != nil {
			return nil, fmt.Errorf("table %s: %w", table, err)
		}
	}
	return counts, nil
}

func copyTable(ctx context.Context, from *sql.DB, to pgx.Tx, table string) error {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+pgx.Identifier{table}.Sanitize())
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	names, values, fields := make([]string, len(columns)), make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		names[i], fields[i] = column.Name(), &values[i]
	}
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		err := rows.Scan(fields...)
		for i, value := range values {
			if number, is := value.(int64); is && columns[i].DatabaseTypeName() == "BOOLEAN" {
				values[i] = number != 0
			} else if data, is := value.([]byte); is && data == nil {
				values[i] = []byte{} // which is empty, and not NULL
			}
		}
		return storable(values), err
	}))
	return err
}

func copyReplay(ctx context.Context, tx pgx.Tx, file ReplayFile) error {
	const insert = `INSERT INTO replays (id, size, written_at) VALUES ($1, $2, $3)`
	if _, err := tx.Exec(ctx, insert, file.ID, len(file.Data), file.WrittenAt.UnixMilli()); err != nil {
		return err
	}
	var pieces [][]any
	size := 0
	for data := range slices.Chunk(file.Data, copiedPieceBytes) {
		size += len(data)
		pieces = append(pieces, []any{file.ID, size, data})
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"replay_pieces"}, []string{"replay_id", "ends_at", "data"}, pgx.CopyFromRows(pieces))
	return err
}
