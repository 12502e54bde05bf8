package game

import (
	"errors"
	"fmt"
	"slices"

	"glimwick/shared/motion"
)

// Check vets a world that was read from a file. It does not promise that the world makes sense:
// only that a step of it takes bounded time and memory, so that at worst it panics.
func (w *World) Check() error {
	if slices.Contains(w.Lanterns, nil) || slices.Contains(w.Moths, nil) || slices.Contains(w.Encounters, nil) {
		return errors.New("the world has an empty entry in a list")
	}
	g := &w.Arena.Grid
	var err error
	within := func(name string, value, low, high int) {
		if err == nil && (value < low || value > high) {
			err = fmt.Errorf("the world's %s is %d, outside %d..%d", name, value, low, high)
		}
	}
	within("step", w.Step, 0, motion.MaxStep)
	within("phase", int(w.Phase), int(Lobby), int(Results))
	within("width", g.Width, 1, motion.MaxCells)
	within("height", g.Height, 1, motion.MaxCells)
	within("number of cells", len(g.Cells), g.Width*g.Height, g.Width*g.Height)
	within("number of lanterns", len(w.Lanterns), 0, 32)
	within("number of sparks", len(w.Field.Sparks), 0, 4096)
	within("number of moths", len(w.Moths), 0, 4096)
	within("number of teams", w.Rules.Teams, 0, MaxTeams)
	within("spark density", w.Rules.Density, 1, 1000)
	for _, l := range w.Lanterns {
		within("last applied step", l.Applied, 0, w.Step)
	}
	for _, t := range w.Templates {
		within("number of loot rolls", t.Rolls, 0, 1000)
	}
	return err
}
