package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/service/playtest"
	"glimwick/server/internal/text/maptext"
	"glimwick/shared/protocol"
)

const maxPlaytestRounds = 100_000

type mapCommands struct {
	Check    mapCheckCommand    `cmd:"" help:"Report a map's faults by line, or have bots play on it."`
	Show     mapShowCommand     `cmd:"" help:"Print a built-in map, or list them."`
	Generate mapGenerateCommand `cmd:"" help:"Print a generated map."`
}

type mapCheckCommand struct {
	File   string `arg:"" help:"The map, a text file."`
	JSON   bool   `help:"Print the playtest as JSON."`
	Rounds int    `placeholder:"N" help:"Rounds to play, up to 100000. More of them show a smaller advantage. The default takes a few seconds."`
}

// Run fails only for a map that cannot be played on. The playtest's verdict is advice.
func (c *mapCheckCommand) Run(ctx context.Context, command *kong.Context) error {
	if c.Rounds < 0 || c.Rounds > maxPlaytestRounds {
		return fmt.Errorf("--rounds must be from 1 to %d, not %d", maxPlaytestRounds, c.Rounds)
	}
	m, err := readMapFile(c.File)
	if err != nil {
		return err
	}
	test := playtest.New(m)
	if err := test.Play(cmp.Or(c.Rounds, test.Rounds()), ctx.Err); err != nil {
		return err
	}
	report := test.Report()
	if c.JSON {
		return json.NewEncoder(command.Stdout).Encode(report)
	}
	_, err = io.WriteString(command.Stdout, report.Text(m))
	return err
}

// readMapFile's error has a line for each fault, which begins FILE:LINE:COLUMN.
func readMapFile(path string) (*arena.Map, error) {
	const shown = 20
	source, err := config.ReadText(path)
	if err != nil {
		return nil, err
	}
	m, err := arena.Parse(string(source))
	faults, bad := errors.AsType[arena.Faults](err)
	if !bad {
		return m, err
	}
	var lines []string
	for _, f := range faults[:min(len(faults), shown)] {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", path, f.Line, f.Column, maptext.Explain(f)))
	}
	if len(faults) > shown {
		lines = append(lines, fmt.Sprintf("and %d more", len(faults)-shown))
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}

type mapShowCommand struct {
	ID string `arg:"" optional:"" help:"The map's id, such as lily-pond."`
}

func (c *mapShowCommand) Run(command *kong.Context) error {
	var list strings.Builder
	for _, m := range arena.BuiltIns {
		fewest, most := m.Suits()
		fmt.Fprintf(&list, "%-16s %2d to %2d players  %s\n", m.ID, fewest, most, m.About)
	}
	output := list.String()
	if m := arena.BuiltInMap(strings.ToLower(c.ID)); m != nil {
		output = m.String()
	} else if c.ID != "" {
		return fmt.Errorf("there is no built-in map %q; there are:\n%s", c.ID, strings.TrimSpace(output))
	}
	_, err := io.WriteString(command.Stdout, output)
	return err
}

type mapGenerateCommand struct {
	Seed    uint64 `arg:"" help:"Any whole number. The same one gives the same map."`
	Players int    `default:"8" help:"How many players to make it for, from 2 to 32."`
}

func (c *mapGenerateCommand) Run(command *kong.Context) error {
	if c.Players < 2 || c.Players > protocol.MaxSeats {
		return fmt.Errorf("--players must be from 2 to %d, not %d", protocol.MaxSeats, c.Players)
	}
	_, err := io.WriteString(command.Stdout, game.GenerateMap(c.Seed, c.Players).String())
	return err
}
