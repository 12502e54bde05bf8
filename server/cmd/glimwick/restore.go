package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/server/internal/datadir"
	"glimwick/server/internal/store"
)

// restoreCommand has all of serve's settings, as backupCommand does.
type restoreCommand struct {
	File string `arg:"" optional:"" help:"A backup's path, or its name in the data folder's backups. With none, they are listed."`
	config.Settings
}

func (restoreCommand) Help() string {
	return "Stop the server first. The backup is checked, and the database that it replaces is kept. The replays and the admin token stay as they are."
}

// BeforeReset is called by kong before it parses the flags. It hides those that do not matter to a restore from the
// help.
func (restoreCommand) BeforeReset(command *kong.Context) error { //nolint:unparam // kong wants an error
	showOnly(command, "config", "data-dir")
	return nil
}

func (r *restoreCommand) Run(ctx context.Context, command *kong.Context) error {
	if err := r.Load(command); err != nil {
		return err
	}
	if r.DatabaseURL != "" {
		return errors.New("database-url is set, and this command restores only SQLite: give what pg_dump made to pg_restore or psql")
	}
	if r.File == "" {
		return r.list(command.Stdout)
	}
	done, err := store.Restore(ctx, r.DataDir, r.File, time.Now())
	if err != nil {
		return err
	}
	report := fmt.Sprintf("Restored %s. Start the server.\n", r.File)
	switch {
	case done.CanUndo:
		report += fmt.Sprintf("The database that it replaced is in %s. To undo:\n  %s %s\n", done.Kept, r.commandLine(), filepath.Base(done.Kept))
	case done.Kept != "":
		report += fmt.Sprintf("The database that it replaced is empty or damaged, and is in %s. "+
			"To undo, move %s* out of the data folder, and those files back.\n", done.Kept, store.FileName)
	}
	_, err = io.WriteString(command.Stdout, report)
	return err
}

func (r *restoreCommand) list(out io.Writer) error {
	files, err := store.Backups(r.DataDir)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("there are no backups in %s: check --data-dir, or give a backup's path", filepath.Join(r.DataDir, store.BackupFolder))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tTIME (UTC)\tSIZE\tKIND")
	for _, file := range files {
		fmt.Fprintf(table, "%s\t%s\t%.1f MiB\t%s\n", filepath.Base(file.Path), file.Taken.UTC().Format(time.DateTime), float64(file.Bytes)/(1<<20), file.Kind)
	}
	fmt.Fprintf(table, "\nTo restore one, stop the server and run: %s NAME\n", r.commandLine())
	return table.Flush()
}

func (r *restoreCommand) commandLine() string {
	return "glimwick restore --data-dir " + datadir.Quote(r.DataDir)
}
