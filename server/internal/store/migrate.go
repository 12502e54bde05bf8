package store

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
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

// planMigration only reads, and refuses a database that is newer, not ours or short of a table. tables is the query for their names.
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
	m.from, err = checkTables(from, tables)
	if m.from > m.to {
		err = fmt.Errorf("its format is version %d, from a newer Glimwick, and this one knows up to %d: run the newer one, or restore a backup", m.from, m.to)
	}
	return m, err
}

// checkTables returns a database's version, which is 0 for an empty one, and fails if it lacks a table of that version.
// Asking goose for the version would make its table, which is a write.
func checkTables(from querier, tables string) (version int64, err error) {
	from.checkingTables = true
	names, err := list(from, only[string], tables)
	if len(names) == 0 {
		return 0, err
	}
	if !slices.Contains(names, goose.DefaultTablename) {
		return 0, errors.New("it is not a Glimwick database: it has tables of something else")
	}
	if err := from.row(`SELECT coalesce(max(version_id), 0) FROM ` + goose.DefaultTablename).scan(&version); err != nil {
		return 0, err
	}
	// The names are read again, since another node may have migrated it meanwhile.
	names, err = list(from, only[string], tables)
	if err != nil {
		return version, err
	}
	wanted, err := tablesAt(version)
	for _, table := range wanted {
		if !slices.Contains(names, table) {
			return version, missingTableError(table)
		}
	}
	return version, err
}

// newestFormat is the version that the migrations end at. They are numbered from 1, with no gap.
func newestFormat() int64 {
	files, _ := migrations.ReadDir("migrations") // it is embedded
	return int64(len(files))
}

var createTable = regexp.MustCompile(`(?m)^CREATE TABLE (\w+)`)

// tablesAt returns the tables that the migrations up to a version make. It has none for a version that is newer than these.
func tablesAt(version int64) (tables []string, err error) {
	paths, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil || version > int64(len(paths)) {
		return nil, err
	}
	for _, path := range paths[:max(version, 0)] { // they are numbered from 1, with no gap
		source, err := migrations.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range createTable.FindAllSubmatch(source, -1) {
			tables = append(tables, string(match[1]))
		}
	}
	return tables, nil
}
