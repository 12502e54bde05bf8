package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/server/internal/store"
)

// backupCommand has all of serve's settings, so that the same file and variables lead it to the same folder.
type backupCommand struct {
	File string `arg:"" optional:"" help:"The new file. With none, one is named by the time, in the data folder's backups."`
	config.Settings
}

func (backupCommand) Help() string {
	return "The copy has neither the replays nor the admin token. `glimwick restore` brings it back, and `glimwick serve --backup-every` makes them on a schedule."
}

// BeforeReset is kong's hook.
func (backupCommand) BeforeReset(command *kong.Context) error { //nolint:unparam // kong wants an error
	showOnly(command, "config", "data-dir")
	return nil
}

// showOnly keeps the settings that do not matter to a command out of its --help.
func showOnly(command *kong.Context, names ...string) {
	for _, flag := range command.Selected().Flags {
		flag.Hidden = !slices.Contains(names, flag.Name)
	}
}

func (b *backupCommand) Run(ctx context.Context, command *kong.Context) error {
	if err := b.Load(command); err != nil {
		return err
	}
	if b.DatabaseURL != "" {
		return errors.New("database-url is set, and this command copies only SQLite: back PostgreSQL up with pg_dump")
	}
	if store.IsScheduledBackup(b.File) {
		return fmt.Errorf("%s is named like a scheduled backup, which the server deletes in time: choose another name", b.File)
	}
	file := cmp.Or(b.File, store.BackupName(b.DataDir, time.Now()))
	if err := store.Backup(ctx, b.DataDir, file); err != nil {
		return err
	}
	_, err := fmt.Fprintln(command.Stdout, file)
	return err
}
