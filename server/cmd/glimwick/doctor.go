package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/server/internal/doctor"
)

// doctorCommand takes the same settings as serve, so that it checks the set-up that serve would run with.
type doctorCommand struct {
	config.Settings
}

func (doctorCommand) Help() string {
	return fmt.Sprintf("Give it the flags, variables and settings file that serve gets. The server may be running or not. "+
		"It changes nothing, ends within %v, and exits with 1 if anything is broken.", doctor.Timeout)
}

func (d *doctorCommand) Run(ctx context.Context, command *kong.Context) error {
	faults := d.Check(command)
	counts := map[doctor.Level]int{}
	doctor.Run(ctx, doctor.Config{Settings: d.Settings, Faults: faults, Strays: config.StrayVariables(command)}, func(f doctor.Finding) {
		counts[f.Level]++
		// A driver's error may have several lines, and a refused value may be a URL with a password.
		text := credentials.ReplaceAllString(strings.Join(strings.Fields(f.Text), " "), "://...@")
		fmt.Fprintf(command.Stdout, "%-5s %-12s %s\n", f.Level, f.Check, text)
		if f.Fix != "" {
			fmt.Fprintf(command.Stdout, "%18s -> %s\n", "", f.Fix)
		}
	})
	summary := fmt.Sprintf("%d broken, %d to look at", counts[doctor.Broken], counts[doctor.Warning])
	if counts[doctor.Broken] > 0 {
		return fmt.Errorf("the set-up needs mending: %s", summary)
	}
	_, err := fmt.Fprintf(command.Stdout, "\n%s.\n", summary)
	return err
}
