package store

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
)

// migrations are the format's versions. One that has been released is never edited: add the next.
//
//go:embed migrations/*.sql
var migrations embed.FS

// A migration takes a database from one version of the format to another, which may be the same.
type migration struct {
	*goose.Provider
	from, to int64
}

// planMigration only reads, and refuses a database that is newer or not ours. tables is the query for their names.
func planMigration(from querier, tables string, dialect goose.Dialect, writer *sql.DB, files fs.FS) (m migration, err error) {
	files, err = fs.Sub(files, "migrations")
	if err != nil {
		return m, err
	}
	m.Provider, err = goose.NewProvider(dialect, writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return m, err
	}
	sources := m.ListSources()
	m.to = sources[len(sources)-1].Version
	m.from, err = versionOf(from, tables)
	if m.from > m.to {
		err = fmt.Errorf("its format is version %d, from a newer Glimwick, and this one knows up to %d: run the newer one, or restore a backup", m.from, m.to)
	}
	return m, err
}

// versionOf is 0 for an empty database. Asking goose would make its table, which is a write.
func versionOf(from querier, tables string) (version int64, err error) {
	names, err := list(from, only[string], tables)
	if len(names) == 0 {
		return 0, err
	}
	if !slices.Contains(names, goose.DefaultTablename) {
		return 0, errors.New("it is not a Glimwick database: it has tables of something else")
	}
	err = from.row(`SELECT coalesce(max(version_id), 0) FROM ` + goose.DefaultTablename).scan(&version)
	return version, err
}
