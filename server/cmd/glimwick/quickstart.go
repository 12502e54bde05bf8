package main

// This file is `glimwick` with no arguments. After a double click nobody has chosen a working folder, and nobody can add a flag.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/desktop"
	"glimwick/server/internal/store"
)

// quickStart is Run with other defaults. It sets them before Run loads the variables, so those override them.
func (s *serveCommand) quickStart(ctx context.Context, command *kong.Context) error {
	if isSet("GLIMWICK_CONFIG") {
		return s.Run(ctx, command)
	}
	if !isSet("GLIMWICK_DATA_DIR") && !isSet("GLIMWICK_DATABASE_URL") {
		s.DataDir = desktop.DataDir(s.DataDir)
	}
	if !isSet("GLIMWICK_ADDR") && !isSet("GLIMWICK_PUBLIC_URL") && !isSet("GLIMWICK_DOMAIN") { // each depends on the port
		s.Addr = desktop.FreeAddr(s.Addr)
	}
	removeLink := func() {}
	s.started = func(link string) {
		if s.DatabaseURL == "" {
			removeLink = desktop.LeaveLink(s.DataDir, link)
		}
	}
	err := s.Run(ctx, command)
	removeLink()
	if !errors.Is(err, store.ErrFolderInUse) {
		return err
	}
	link, running := desktop.RunningAt(s.DataDir)
	if !running {
		return err
	}
	fmt.Fprintf(command.Stdout, "Glimwick is already running, in another window.\n\n  Local    %s\n\n", link)
	holdWindow()
	return nil
}

func isSet(variable string) bool { return strings.TrimSpace(os.Getenv(variable)) != "" }
