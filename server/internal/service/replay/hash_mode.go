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

func (d digest) contest(c *game.Contest) digest {
	if c.IsZero() {
		return d
	}
	for i := range c.TeamColumns {
		d = d.ints(c.TeamColumns[i][:]...)
	}
	d = values(values(d, c.Things, digest.thing), c.Zones, digest.zone).bool(c.Touches)
	return d.ints(int(c.Verdict.Outcome), c.Verdict.Team).bool(c.Verdict.Given).bool(c.Verdict.ByLantern)
}

func (d digest) thing(t *game.Thing) digest {
	d = d.texts(t.Name).ints(int(t.Emblem), t.Team, int(t.Takers), t.Carrier, t.Settles, t.Dropper)
	return d.bool(t.KeptOnHit).point(&t.At).idSet(t.Touching)
}

func (d digest) zone(z *game.Zone) digest {
	d = d.texts(z.Name).ints(int(z.Look), z.Team, z.Lantern, z.From.Radius, z.To.Radius, z.Since, z.Until)
	return d.point(&z.From.At).point(&z.To.At).idSet(z.Inside)
}

func (d digest) role(r *game.Role) digest {
	if *r == (game.Role{}) {
		return d
	}
	d = d.ints(r.Columns[:]...).ints(r.Rank, int(r.Lacks), r.Speed, r.Frozen, r.Lasted, r.FormerTeam, r.Tint, int(r.Emblem))
	d = d.bool(r.Gone).bool(r.Wisp).bool(r.Reteamed).point(&r.Return).idSet(r.Touching)
	g := &r.Goal
	return d.ints(int(g.Kind), g.Radius, int(g.Dim), int(g.Target.Kind), g.Target.Number).texts(g.Thing, g.Within, g.Target.Name).point(&g.Target.At)
}

func (d digest) idSet(s game.IDSet) digest { return d.uint(s[0]).uint(s[1]) }
