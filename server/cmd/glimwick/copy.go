package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
)

// copyCommand has all of serve's settings, as backupCommand does.
type copyCommand struct {
	config.Settings
}

func (copyCommand) Help() string {
	return "Stop the server first. The PostgreSQL database must be empty, and gets all or nothing. The data folder keeps what it has."
}

// BeforeReset is kong's hook.
func (copyCommand) BeforeReset(command *kong.Context) error { //nolint:unparam // kong wants an error
	showOnly(command, "config", "data-dir", "database-url")
	return nil
}

func (c *copyCommand) Run(ctx context.Context, command *kong.Context) error {
	if err := c.Load(command); err != nil {
		return err
	}
	if c.DatabaseURL == "" {
		return errors.New("there is nowhere to copy to: name a PostgreSQL database with --database-url")
	}
	copied, err := store.Copy(ctx, c.DataDir, c.DatabaseURL, replay.FilesIn(replayFolder(c.DataDir)))
	if err != nil {
		return err
	}
	for _, table := range copied {
		fmt.Fprintf(command.Stdout, "%9d  %s\n", table.Rows, table.Table)
	}
	_, err = fmt.Fprintln(command.Stdout, "Copied. Start the server with the same --database-url.")
	return err
}
