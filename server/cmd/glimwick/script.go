package main

import (
	"fmt"
	"io"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/script"
	"glimwick/shared/protocol"
)

type scriptCommands struct {
	Check       scriptCheckCommand       `cmd:"" help:"Play a script with bots, and report errors by line."`
	Show        scriptShowCommand        `cmd:"" help:"Print a built-in script, to read or to change."`
	Annotations scriptAnnotationsCommand `cmd:"" help:"Print the annotations for the Lua language server."`
}

type scriptCheckCommand struct {
	File    string            `arg:"" help:"The script, a .lua file."`
	Players *int              `help:"Play one round with this many bots, from 1 to 32. Without it there are 6." placeholder:"N"`
	Seconds *int              `help:"Play one round of this length at most, from 30 to 600." placeholder:"N"`
	Seed    *uint64           `help:"Play one round from this seed. Without it the seed is 1." placeholder:"N"`
	Set     map[string]string `help:"Play one round with a room option, or one of the mode's own. It may be repeated." placeholder:"NAME=VALUE" mapsep:"none"`
	Replay  string            `help:"Play one round, and write its replay to this file." placeholder:"FILE"`
}

func (c *scriptCheckCommand) Run(command *kong.Context) error {
	plan := script.Plan{Seed: c.Seed, Settings: c.Set}
	if c.Players != nil {
		if plan.Players = *c.Players; plan.Players < 1 || plan.Players > protocol.MaxSeats {
			return fmt.Errorf("--players must be from 1 to %d, not %d", protocol.MaxSeats, plan.Players)
		}
	}
	if c.Seconds != nil {
		if plan.Seconds = *c.Seconds; plan.Seconds < protocol.MinRoundSeconds || plan.Seconds > protocol.MaxRoundSeconds {
			return fmt.Errorf("--seconds must be from %d to %d, not %d", protocol.MinRoundSeconds, protocol.MaxRoundSeconds, plan.Seconds)
		}
	}
	if c.Replay == "" {
		return script.Check(c.File, plan, command.Stdout, time.Now)
	}
	return replay.WriteFile(c.Replay, func(recorder *replay.Recorder) error {
		plan.Recorder = recorder
		return script.Check(c.File, plan, command.Stdout, time.Now)
	})
}

type scriptShowCommand struct {
	ID           string `arg:"" help:"The script's id, such as hot-potato."`
	Translations bool   `help:"Print the file of translations that stands beside it."`
}

func (c *scriptShowCommand) Run(command *kong.Context) error {
	source, err := script.BuiltInSource(c.ID)
	if err == nil && c.Translations {
		if source = script.BuiltInTranslations(c.ID); source == "" {
			return fmt.Errorf("%s has its translations in the script itself", c.ID)
		}
	}
	if err == nil {
		_, err = io.WriteString(command.Stdout, source)
	}
	return err
}

type scriptAnnotationsCommand struct{}

func (scriptAnnotationsCommand) Run(command *kong.Context) error {
	_, err := io.WriteString(command.Stdout, script.Annotations)
	return err
}
