package bot

// This file finds a goal's target with no more sight than a person has: a hidden lantern is where it was last seen.

import "glimwick/server/internal/game"

// A mark is a target as the bot knows it.
type mark struct {
	// Circle has a radius only for a zone.
	game.Circle
	// known is false if there is no such target, and seen is false too if the circle is only where it was last seen.
	known, seen bool
	// lantern or moth is set if the target is one, or goes with one.
	lantern *game.Lantern
	moth    *game.Moth
}

func markAt(c game.Circle) mark { return mark{Circle: c, known: true, seen: true} }

func (v view) markOf(l *game.Lantern) mark {
	if l == nil || !l.Lit() {
		return mark{}
	}
	m := mark{Circle: game.Circle{At: l.SeenAt()}, known: true, lantern: l}
	if v.Sees(v.me, l) {
		m.At, m.seen = l.At, true
	}
	return m
}

func (v view) locate(t game.Target) mark {
	switch t.Kind {
	case game.PlaceTarget:
		return markAt(game.Circle{At: v.Arena.Clamp(t.At)})
	case game.LanternTarget:
		return v.markOf(v.Lantern(t.Number))
	case game.PropTarget:
		return v.locateProp(t.Name)
	}
	var best mark
	v.eachOf(t, func(m mark) {
		if !best.known || m.seen && !best.seen || m.seen == best.seen && distance(v.me.At, m.At) < distance(v.me.At, best.At) {
			best = m
		}
	})
	return best
}

func (v view) locateProp(name string) mark {
	switch thing, zone := v.Thing(name), v.Zone(name); {
	case thing != nil && thing.Carrier != 0:
		return v.markOf(v.Lantern(thing.Carrier))
	case thing != nil:
		return markAt(game.Circle{At: thing.At})
	case zone != nil && zone.Lantern != 0:
		m := v.markOf(v.Lantern(zone.Lantern))
		m.Radius = v.CircleOf(zone, 0).Radius
		return m
	case zone != nil:
		return markAt(v.CircleOf(zone, 0))
	}
	return mark{}
}

// eachOf visits the members of a target that is a team, the foes or the moths.
func (v view) eachOf(t game.Target, visit func(mark)) {
	if t.Kind == game.MothsTarget {
		for _, moth := range v.Moths {
			if moth.Health > 0 {
				visit(mark{Circle: game.Circle{At: moth.At}, known: true, seen: true, moth: moth})
			}
		}
		return
	}
	for _, l := range v.Lanterns {
		if l.Lit() && l != v.me && (t.Kind == game.FoesTarget && v.me.Foe(l) || t.Kind == game.TeamTarget && l.Team == t.Number) {
			visit(v.markOf(l))
		}
	}
}

// threats appends the places of those of a target that the bot sees within reach, as far as the list has room.
func (v view) threats(t game.Target, reach int, list []game.Point) []game.Point {
	add := func(m mark) {
		if m.seen && v.me.At.Within(m.At, reach+m.Radius) && len(list) < cap(list) {
			list = append(list, m.At)
		}
	}
	if t.Kind < game.TeamTarget {
		add(v.locate(t))
	} else {
		v.eachOf(t, add)
	}
	return list
}
