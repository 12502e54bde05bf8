package main

import (
	"io"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/service/script"
)

type scriptCommands struct {
	Check       scriptCheckCommand       `cmd:"" help:"Play a script with bots, and report errors by line."`
	Show        scriptShowCommand        `cmd:"" help:"Print a built-in script, to read or to change."`
	Annotations scriptAnnotationsCommand `cmd:"" help:"Print the annotations for the Lua language server."`
}

type scriptCheckCommand struct {
	File string `arg:"" help:"The script, a .lua file."`
}

func (c *scriptCheckCommand) Run(command *kong.Context) error {
	return script.Check(c.File, command.Stdout, time.Now)
}

type scriptShowCommand struct {
	ID string `arg:"" help:"The script's id, such as hot-potato."`
}

func (c *scriptShowCommand) Run(command *kong.Context) error {
	source, err := script.BuiltInSource(c.ID)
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
