package game

import "slices"

// Clone returns a world that another goroutine can read, or play on from, while this one goes on.
// The two share only what is never written once a round has been laid out: the arena and its map, the queue of
// cells, the loot tables and the extra options.
func (w *World) Clone() *World { return w.CloneInto(new(World)) }

// CloneInto is Clone, in the memory of an earlier clone that nobody uses any more.
func (w *World) CloneInto(c *World) *World {
	old := *c
	*c = *w
	c.events = nil
	c.Lanterns, c.Moths, c.Encounters = cloneEach(old.Lanterns, w.Lanterns), cloneEach(old.Moths, w.Moths), cloneEach(old.Encounters, w.Encounters)
	c.Field.Sparks, c.Throws, c.Beacons = refill(old.Field.Sparks, w.Field.Sparks), refill(old.Throws, w.Throws), refill(old.Beacons, w.Beacons)
	c.Templates, c.Nests, c.Sky.Marks = refill(old.Templates, w.Templates), refill(old.Nests, w.Nests), refill(old.Sky.Marks, w.Sky.Marks)
	c.Contest.Things, c.Contest.Zones = refill(old.Contest.Things, w.Contest.Things), refill(old.Contest.Zones, w.Contest.Zones)
	for _, e := range c.Encounters {
		e.Lanterns, e.Fought, e.Slain = slices.Clone(e.Lanterns), slices.Clone(e.Fought), slices.Clone(e.Slain)
	}
	return c
}

func refill[T any](old, list []T) []T {
	if old == nil || list == nil {
		return slices.Clone(list)
	}
	return append(old[:0], list...)
}

func cloneEach[T any](old, list []*T) []*T {
	if len(old) != len(list) || len(list) == 0 {
		old = slices.Clone(list)
		values := make([]T, len(list))
		for i := range old {
			old[i] = &values[i]
		}
	}
	for i, p := range list {
		*old[i] = *p
	}
	return old
}
