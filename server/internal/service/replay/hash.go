package replay

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// A digest is a hash in progress. It is the same on any machine, and detects a simulation that has
// diverged. It is not cryptographic.
//
// Replays store the result, so the order in which this file adds the values is part of their format.
// A field that the first release did not have goes in through optional.
type digest uint64

// hash covers every stored field of a world. A test fails if one is left out.
func hash(w *game.World) uint64 {
	d := digest(1).ints(w.Step).uint(w.Seed).uint(uint64(w.Random)).rules(&w.Rules)
	d = d.ints(w.Round, int(w.Phase), w.Countdown, w.Elapsed).arena(w)
	d = pointers(d, w.Lanterns, digest.lantern)
	d = d.ints(w.Leader).ints(w.TeamBanks[:]...).field(&w.Field)
	d = values(d, w.Throws, digest.throw).ints(w.LastThrow)
	d = values(d, w.Beacons, digest.beacon)
	d = values(d, w.Templates, digest.template)
	d = values(d, w.Nests, digest.nest)
	d = pointers(d, w.Moths, digest.moth)
	d = pointers(d, w.Encounters, digest.encounter)
	d = d.contest(&w.Contest)
	return uint64(d.ints(w.LastMoth, w.LastEncounter).sky(&w.Sky).bool(w.Redefined))
}

func (d digest) rules(r *game.Rules) digest {
	if r.Seed != 0 {
		d = d.uint(r.Seed)
	}
	if r.LongRewind {
		d = d.ints(game.MaxRewind)
	}
	for _, extra := range r.Extras {
		d = d.bytes([]byte(extra.Name)).ints(extra.Value)
	}
	return d.ints(int(r.Layout), r.RoundSteps, r.Teams, r.Speed, r.Damage, r.Knockback, r.Density, int(r.Moths), int(r.Weather)).flag(r.Light).mode(r.Mode).flag(r.GenerateMap)
}

func (d digest) arena(w *game.World) digest {
	g := &w.Arena.Grid
	d = values(d.ints(g.Width, g.Height).bytes(g.Cells), w.Arena.Glades, digest.point)
	if a := &w.Arena; len(g.Terrain)+len(a.Starts)+len(a.Nests) > 0 {
		// The text of the map is left out: all that the rules read of it follows from these.
		d = values(d.bytes(g.Terrain), a.Nests, digest.point)
		for i := range a.Starts {
			d = d.point(&a.Starts[i].At).ints(a.Starts[i].Team)
		}
	}
	return d
}

// firstStatuses is how many statuses the first release had.
const firstStatuses = 7

func (d digest) lantern(l *game.Lantern) digest {
	in := &l.LastInput
	d = d.role(&l.Role)
	d = d.ints(l.ID, l.Team).bool(l.Away).body(&l.Body)
	d = d.ints(l.Applied, int(in.Buttons), in.Heading, in.Aim, in.Lag).point(&l.At)
	d = d.trail(l)
	d = d.ints(l.Flame, l.Carried).totals(&l.Totals).totals(&l.Reported)
	d = d.ints(l.Entered, l.Out, l.Immune, l.Shield, l.Visit.Rate, l.Visit.Credit, l.Visit.Banked, l.Visit.Wait)
	d = d.ints(l.Statuses[:firstStatuses]...).optional(l.Statuses[firstStatuses:]...)
	return d.ints(l.FlareWait, l.HurtBy).optional(l.Visit.Greed, l.Visit.Bonus, int(l.Display)).cover(&l.Cover)
}

func (d digest) cover(c *game.Cover) digest {
	if *c == (game.Cover{}) {
		return d
	}
	shutters, seen := &c.Shutters, &c.LastSeen
	d = d.bool(shutters.Closed).ints(shutters.Dark, shutters.Open, c.Shown).bool(c.Hidden)
	return d.point(&seen.At).ints(seen.Flame, seen.Carried, seen.StatusFlags).bool(seen.Dimmed)
}

// trail adds the positions that the first release kept, and then any that a longer trail has.
func (d digest) trail(l *game.Lantern) digest {
	for i := range l.Trail {
		if at := &l.Trail[i]; i <= game.ShortRewind || *at != (game.Point{}) {
			d = d.point(at)
		}
	}
	if l.LongTrail {
		return d.ints(game.MaxRewind)
	}
	return d
}

func (d digest) body(b *motion.Body) digest {
	d = d.ints(b.X, b.Y, b.VX, b.VY, b.Facing, b.Dash, b.DashWait, b.ThrowWait, b.HeldUntil)
	return d.pace(&b.Pace).pace(&b.Next).ints(b.NextAt)
}

func (d digest) pace(p *motion.Pace) digest {
	return d.ints(p.Speed, p.WindX, p.WindY).optional(int(p.Barred))
}

func (d digest) totals(t *game.Totals) digest { return d.ints(t.Banked, t.Stolen, t.Moths, t.XP) }

func (d digest) field(f *game.Field) digest {
	return values(d, f.Sparks, digest.spark).ints(f.LastID).list(f.Queue).ints(f.Next)
}

func (d digest) spark(s *game.Spark) digest {
	return d.ints(s.ID, s.At.X, s.At.Y, s.Value, int(s.Charm)).bool(s.Grown).ints(s.Settles)
}

func (d digest) throw(t *game.Throw) digest {
	return d.ints(t.X, t.Y, t.VX, t.VY, t.Left, t.ID, t.Owner, int(t.Kind), t.Rewind).flag(t.Ambush)
}

func (d digest) beacon(b *game.Beacon) digest {
	return d.point(&b.At).point(&b.Next).ints(b.Since, b.Until)
}

func (d digest) template(t *game.Template) digest {
	d = d.bytes([]byte(t.Name)).ints(int(t.Look), t.Health, t.Speed, t.Yield, t.Ring, t.Bite, t.Appetite).bool(t.Chills)
	return values(d.ints(t.Full, t.Brood, t.Respawn, t.XP, t.Rolls), t.Loot, digest.loot)
}

func (d digest) loot(l *game.Loot) digest { return d.ints(l.Weight, int(l.Charm), l.Sparks) }

func (d digest) nest(n *game.Nest) digest {
	return d.point(&n.At).ints(n.Template, n.Max, n.Respawn, n.Ready).bool(n.Early)
}

func (d digest) moth(m *game.Moth) digest {
	d = d.ints(m.ID, m.Template, m.Nest).point(&m.At).ints(m.VX, m.VY, int(m.State), m.Target).point(&m.Goal)
	return d.ints(m.Encounter).bool(m.Marked).ints(m.Health, m.HurtBy, m.Burning, m.Eaten)
}

func (d digest) encounter(e *game.Encounter) digest {
	return values(d.ints(e.ID, e.Nest).list(e.Lanterns).list(e.Fought), e.Slain, digest.moth)
}

func (d digest) sky(s *game.Sky) digest {
	return values(d.ints(int(s.Now), s.Since, int(s.Coming), s.ComingAt, s.Wind), s.Marks, digest.point)
}

func (d digest) point(p *game.Point) digest { return d.uint(uint64(p.X)).uint(uint64(p.Y)) }

func (d digest) uint(n uint64) digest {
	d = (d ^ digest(n)) * 0x9e3779b97f4a7c15
	return d ^ d>>29
}

func (d digest) ints(numbers ...int) digest {
	for _, n := range numbers {
		d = d.uint(uint64(n))
	}
	return d
}

// optional adds only the numbers that are not 0, each with its position. A world that makes no use
// of a new field therefore keeps the hash that older replays have for it.
func (d digest) optional(numbers ...int) digest {
	for i, n := range numbers {
		if n != 0 {
			d = d.ints(i, n)
		}
	}
	return d
}

// flag is optional for a bool.
func (d digest) flag(b bool) digest {
	if b {
		return d.uint(1)
	}
	return d
}

func (d digest) bool(b bool) digest {
	if b {
		return d.uint(1)
	}
	return d.uint(0)
}

func (d digest) list(numbers []int) digest { return d.ints(len(numbers)).ints(numbers...) }

func (d digest) bytes(data []byte) digest {
	d = d.ints(len(data))
	for _, b := range data {
		d = d.uint(uint64(b))
	}
	return d
}

func values[T any](d digest, list []T, add func(digest, *T) digest) digest {
	d = d.ints(len(list))
	for i := range list {
		d = add(d, &list[i])
	}
	return d
}

// pointers passes over nil, which only a damaged world has. World.Check reports it.
func pointers[T any](d digest, list []*T, add func(digest, *T) digest) digest {
	d = d.ints(len(list))
	for _, item := range list {
		if item != nil {
			d = add(d, item)
		}
	}
	return d
}
