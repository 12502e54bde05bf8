package replay

// This file hashes what modes add to a world. A round of Sparks has none of it, and keeps its hash.

import "glimwick/server/internal/game"

func (d digest) mode(m *game.Mode) digest {
	if m == nil {
		return d
	}
	d = d.texts(m.ID, m.Name, m.Goal, m.TimeUp, m.Script).ints(int(m.Win), int(m.Lacks)).bool(m.Ranks).bool(m.NoBeacons)
	d = values(d, m.Columns, func(d digest, c *game.Column) digest {
		return d.texts(c.ID, c.Label).bool(c.Seconds).bool(c.BreaksTies)
	})
	return values(d, m.Options, func(d digest, o *game.Extra) digest { return d.texts(o.Name).ints(o.Value) })
}

func (d digest) texts(texts ...string) digest {
	for _, text := range texts {
		d = d.bytes([]byte(text))
	}
	return d
}
