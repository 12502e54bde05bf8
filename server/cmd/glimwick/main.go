// Glimwick is the game's server and its tools, in one binary. This package is the command line: it reads flags, and
// prints for the operator. Package app puts the server together.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/shared/protocol"
)

// version is set by make.
var version = "dev"

// commands are kong commands. Their Run may take the context that Ctrl+C ends, and the *kong.Context.
type commands struct {
	Serve    serveCommand    `cmd:"" help:"Run the game server."`
	Doctor   doctorCommand   `cmd:"" help:"Check a set-up, with the settings of serve, and say what to do."`
	Loadtest loadtestCommand `cmd:"" help:"Fill a server with headless players, and report what they receive."`
	Backup   backupCommand   `cmd:"" help:"Copy the database, while the server runs or not, and print the copy's path."`
	Restore  restoreCommand  `cmd:"" help:"Put a backup in the place of the database, or list the backups."`
	Copy     copyCommand     `cmd:"" help:"Copy a data folder, with its replays, into an empty PostgreSQL database."`
	Replay   replayCommand   `cmd:"" help:"Work with replay files."`
	Script   scriptCommands  `cmd:"" help:"Work on house rules."`
	Map      mapCommands     `cmd:"" help:"Work on maps."`
	Version  versionCommand  `cmd:"" help:"Print the version."`

	VersionFlag kong.VersionFlag `name:"version" help:"Print the version."`
}

func main() {
	binary, _ := os.Executable() // one whose place is unknown counts as not installed
	if err := run(untilSignal(), systemInstallation.complete(binary, os.Args[1:], os.Stderr)); err != nil {
		stalled := time.AfterFunc(time.Second, func() { os.Exit(1) }) // in case standard error is stalled
		fmt.Fprintln(os.Stderr, "glimwick:", err)
		stalled.Stop()
		holdWindow()
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, options ...kong.Option) error {
	var all commands
	parser := kong.Must(&all, append(options,
		kong.Name("glimwick"),
		kong.Description("A multiplayer game for the browser, and its server. With no command, it serves."),
		kong.ValueFormatter(config.Help),
		config.Decimal,
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{"version": versionLine()},
	)...)
	bare := len(args) == 0
	switch {
	case bare:
		args = []string{"serve"}
	case args[0] == "help":
		args = slices.Concat(args[1:], []string{"--help"})
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%s (see --help)", withoutSecrets(err.Error(), args))
	}
	if bare {
		return all.Serve.quickStart(ctx, command)
	}
	return command.Run()
}

type versionCommand struct{}

func (versionCommand) Run(command *kong.Context) error {
	_, err := fmt.Fprintln(command.Stdout, versionLine())
	return err
}

func versionLine() string {
	return fmt.Sprintf("glimwick %s (protocol %d, %s, %s/%s)", version, protocol.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
