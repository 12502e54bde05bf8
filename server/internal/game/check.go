package game

import (
	"errors"
	"fmt"
	"slices"

	"glimwick/shared/motion"
)

// Check validates a world that was read from storage. It guarantees only that a step takes bounded
// time and memory: a world that passes may still be inconsistent, and make Advance panic.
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
	if len(g.Terrain) > 0 {
		within("number of cells of terrain", len(g.Terrain), len(g.Cells), len(g.Cells))
	}
	if m := w.Rules.Map; m != nil {
		within("width", g.Width, m.Width(), m.Width())
		within("height", g.Height, m.Height(), m.Height())
	}
	within("number of starts", len(w.Arena.Starts), 0, 128)
	within("number of places for nests", len(w.Arena.Nests), 0, MaxNests)
	within("number of lanterns", len(w.Lanterns), 0, 32)
	within("number of sparks", len(w.Field.Sparks), 0, 4096)
	within("number of moths", len(w.Moths), 0, MaxMoths)
	within("number of teams", w.Rules.Teams, 0, MaxTeams)
	within("spark density", w.Rules.Density, 1, 1000)
	within("number of extra options", len(w.Rules.Extras), 0, 64)
	within("number of throws", len(w.Throws), 0, 1024)
	within("number of beacons", len(w.Beacons), 0, 64)
	within("number of glades", len(w.Arena.Glades), 0, 64)
	within("number of nests", len(w.Nests), 0, MaxNests+MaxTemplates)
	within("number of kinds of moth", len(w.Templates), 0, MaxTemplates)
	within("number of encounters", len(w.Encounters), 0, 4096)
	within("number of places for sparks", len(w.Field.Queue), 0, len(g.Cells))
	within("number of things", len(w.Contest.Things), 0, MaxProps)
	within("number of zones", len(w.Contest.Zones), 0, MaxProps)
	if mode := w.Rules.Mode; mode != nil {
		within("number of columns", len(mode.Columns), 1, MaxColumns)
	}
	for i := range w.Field.Sparks {
		within("charm of a spark", int(w.Field.Sparks[i].Charm), int(NoCharm), int(lastCharm))
	}
	for _, e := range w.Encounters {
		within("number of slain moths", len(e.Slain), 0, MaxMoths)
	}
	for _, l := range w.Lanterns {
		within("last applied step", l.Applied, 0, w.Step)
		within("step of greed", l.Visit.Greed, 0, len(greedBonus)-1)
	}
	for _, t := range w.Templates {
		within("number of loot rolls", t.Rolls, 0, RollsRange.High)
		within("number of loot lines", len(t.Loot), 0, MaxLootLines)
	}
	return err
}
