package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/service/replay"
)

type replayCommand struct {
	Verify replayVerifyCommand `cmd:"" help:"Play a replay again from its inputs, and check every hash."`
}

type replayVerifyCommand struct {
	File string `arg:"" help:"A file from the data folder's replays, or one that was downloaded."`
}

func (v *replayVerifyCommand) Run(command *kong.Context) error {
	file, err := os.Open(v.File)
	if err != nil {
		return err
	}
	defer file.Close()
	recorded, err := replay.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", v.File, err)
	}
	proof, err := recorded.Verify()
	agreed := fmt.Sprintf("all %d hashes agree, over %d steps in %d segment(s)", proof.Hashes, proof.Steps, proof.Segments)
	missing := recorded.Missing().String()
	if missing != "" {
		agreed += "; missing: " + missing
	}
	switch {
	case errors.Is(err, replay.ErrOtherRules) && proof.Segments > 0:
		return fmt.Errorf("%s: part of %w; in the rest, %s", v.File, err, agreed)
	case err != nil && missing != "":
		return fmt.Errorf("%s: %w; missing: %s", v.File, err, missing)
	case err != nil:
		return fmt.Errorf("%s: %w", v.File, err)
	case recorded.Damage != nil:
		return fmt.Errorf("%s: %w; up to there it plays, and %s", v.File, recorded.Damage, agreed)
	case !recorded.Finished():
		return fmt.Errorf("%s: it is cut off before the round's end; up to there it plays, and %s", v.File, agreed)
	case missing != "":
		return fmt.Errorf("%s: it is not the whole round; in what there is, %s", v.File, agreed)
	}
	_, err = fmt.Fprintf(command.Stdout, "%s: %s\n", v.File, agreed)
	return err
}
