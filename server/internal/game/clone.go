package game

import "slices"

// Clone returns a world that another goroutine can read, or play on from, while this one goes on.
// The two share only what is never written once a round has been laid out: the arena, the queue of
// cells and the loot tables.
func (w *World) Clone() *World {
	c := *w
	c.events = nil
	c.Lanterns, c.Moths, c.Encounters = cloneEach(w.Lanterns), cloneEach(w.Moths), cloneEach(w.Encounters)
	c.Field.Sparks, c.Throws, c.Beacons = slices.Clone(w.Field.Sparks), slices.Clone(w.Throws), slices.Clone(w.Beacons)
	c.Templates, c.Nests, c.Sky.Marks = slices.Clone(w.Templates), slices.Clone(w.Nests), slices.Clone(w.Sky.Marks)
	for _, e := range c.Encounters {
		e.Lanterns, e.Fought, e.Slain = slices.Clone(e.Lanterns), slices.Clone(e.Fought), slices.Clone(e.Slain)
	}
	return &c
}

func cloneEach[T any](list []*T) []*T {
	copies, values := slices.Clone(list), make([]T, len(list))
	for i, p := range list {
		values[i] = *p
		copies[i] = &values[i]
	}
	return copies
}
