package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// migrations are the format's versions. One that has been released is never edited: add the next.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the database up to date. Until it knows that it may, it only reads.
func (s *Store) migrate(ctx context.Context, files fs.FS) error {
	files, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version
	found, err := versionOf(ctx, s.reader)
	switch {
	case err != nil:
		return err
	case found > latest:
		return fmt.Errorf("its format is version %d, from a newer Glimwick, and this one knows up to %d: run the newer one, or restore a backup", found, latest)
	case found > 0 && found < latest:
		// The name has no time in it, so that a start that fails again and again cannot fill the disk.
		backup := filepath.Join(s.config.Dir, backupFolder, fmt.Sprintf("glimwick-format-%d.db", found))
		if err := copyTo(ctx, s.reader, backup); err != nil {
			return fmt.Errorf("it was not migrated, as it could not be backed up first: %w", err)
		}
		s.config.Log.Info("migrating the database", "from", found, "to", latest, "backup", backup)
	}
	_, err = provider.Up(ctx)
	return err
}

// versionOf is 0 for an empty database. Asking goose would make its table, which is a write.
func versionOf(ctx context.Context, db *sql.DB) (version int64, err error) {
	var tables, ours int
	const census = `SELECT count(*), count(*) FILTER (WHERE name = $1) FROM sqlite_schema WHERE type = 'table'`
	if err := db.QueryRowContext(ctx, census, goose.DefaultTablename).Scan(&tables, &ours); err != nil || tables == 0 {
		return 0, err
	}
	if ours == 0 {
		return 0, errors.New("it is not a Glimwick database")
	}
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+goose.DefaultTablename).Scan(&version)
	return version, err
}
