package script

// This file has the Lua functions for a mode's things, zones and meters, and for its bots' goals.

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/protocol"
)

var (
	takerNames = []string{game.Anybody: "anybody", game.Foes: "foes", game.Friends: "team", game.Nobody: "nobody"}
	goalNames  = []string{game.GoToGoal: "go_to", game.ChaseGoal: "chase", game.FleeGoal: "flee", game.GuardGoal: "guard", game.CarryGoal: "carry"}
	teamOrNone = game.Range{High: game.MaxTeams}
)

// propAPI is those functions.
type propAPI struct{ *instance }

func (s propAPI) register() {
	s.registerModeEffects(map[string]func() game.Command{
		"thing": s.placeThing, "zone": s.placeZone, "goal": s.setGoal,
		"give": func() game.Command { return game.GiveThing{Name: s.thing(s.Get(1)).Name, ID: s.id(s.Get(2))} },
		"drop": func() game.Command { return game.GiveThing{Name: s.thing(s.Get(1)).Name} },
	})
	s.Register("game", sandbox.Functions{
		"things": s.things, "zones": s.zones, "meter": s.meter,
		"inside": func() int {
			c := s.world().CircleOf(s.zone(s.Get(1)), 0)
			return s.Return(s.playersIn(c.At, c.Radius))
		},
		"is_inside": func() int {
			return s.Return(lua.LBool(s.world().CircleOf(s.zone(s.Get(1)), 0).Holds(s.lanternOf(s.id(s.Get(2))))))
		},
		"base": func() int {
			at := s.world().Arena.Base(s.team(s.Get(1)))
			return s.Return(cells(at.X), cells(at.Y))
		},
	})
}

func (s propAPI) thing(name lua.LValue) *game.Thing {
	t := s.world().Thing(s.name(name))
	if t == nil {
		s.RaiseError("there is no thing %s; place it with game.thing first", describe(name))
	}
	return t
}

func (s propAPI) zone(name lua.LValue) *game.Zone {
	z := s.world().Zone(s.name(name))
	if z == nil {
		s.RaiseError("there is no zone %s; place it with game.zone first", describe(name))
	}
	return z
}

func (s propAPI) things() int {
	all := s.record()
	for _, t := range s.world().Contest.Things {
		all.RawSetString(t.Name, s.placed(t.At, field{"team", lua.LNumber(t.Team)}, field{"carrier", s.player(t.Carrier)}))
	}
	return s.Return(all)
}

func (s propAPI) zones() int {
	w, all := s.world(), s.record()
	for _, z := range w.Contest.Zones {
		c := w.CircleOf(&z, 0)
		all.RawSetString(z.Name, s.placed(c.At, field{"team", lua.LNumber(z.Team)}, field{"radius", cells(c.Radius)}))
	}
	return s.Return(all)
}

func (s propAPI) remove(name string) game.Command {
	s.label(name, lua.LNil)
	return unless(s.world().Thing(name) == nil && s.world().Zone(name) == nil, game.RemoveProp{Name: name})
}

func (s propAPI) placeThing() game.Command {
	w, c := s.world(), game.PlaceThing{Name: s.name(s.Get(1))}
	switch {
	case s.Get(2) == lua.LNil:
		return s.remove(c.Name)
	case w.Zone(c.Name) != nil:
		s.RaiseError("a zone is called %s already", describe(s.Get(1)))
	case w.Thing(c.Name) == nil && len(w.Contest.Things) >= game.MaxProps:
		s.RaiseError("a mode may have %d things; remove one with game.thing(name)", game.MaxProps)
	}
	fields := s.fields(2, "x", "y", "emblem", "team", "takers", "label", "keep_on_hit")
	get := fields.RawGetString
	c.At, c.Emblem = s.point(get("x"), get("y")), s.emblem(or(get("emblem"), lua.LString("star")))
	c.Takers, c.KeptOnHit = game.Takers(s.choice(or(get("takers"), lua.LString("anybody")), "takers", takerNames)), s.flag(fields, "keep_on_hit", false)
	s.optional(fields, "team", plain, teamOrNone, &c.Team)
	if (c.Takers == game.Foes || c.Takers == game.Friends) && get("team") == lua.LNil {
		s.RaiseError("with takers = %s, say whose the thing is, as in team = 1", describe(get("takers")))
	}
	s.label(c.Name, get("label"))
	return c
}

func (s propAPI) placeZone() game.Command {
	w, c := s.world(), game.PlaceZone{Name: s.name(s.Get(1))}
	old := w.Zone(c.Name)
	switch {
	case s.Get(2) == lua.LNil:
		return s.remove(c.Name)
	case w.Thing(c.Name) != nil:
		s.RaiseError("a thing is called %s already", describe(s.Get(1)))
	case old == nil && len(w.Contest.Zones) >= game.MaxProps:
		s.RaiseError("a mode may have %d zones; remove one with game.zone(name)", game.MaxProps)
	}
	fields := s.fields(2, "x", "y", "player", "radius", "look", "team", "label", "seconds")
	get := fields.RawGetString
	if get("player") != lua.LNil {
		c.Lantern = s.id(get("player"))
	} else {
		c.Circle.At = w.Arena.Clamp(s.point(get("x"), get("y")))
	}
	c.Circle.Radius = s.number(get("radius"), "the radius", inCells, game.ZoneRange)
	c.Look = game.ZoneLook(s.choice(or(get("look"), lua.LString("ring")), "the look", game.ZoneLookIDs))
	s.optional(fields, "team", plain, teamOrNone, &c.Team)
	s.optional(fields, "seconds", inSeconds, game.WaitRange, &c.Steps)
	s.label(c.Name, get("label"))
	same := old != nil && old.Until <= w.Elapsed && old.To == c.Circle && old.Look == c.Look && old.Team == c.Team && old.Lantern == c.Lantern
	return unless(same, c)
}

// label gives a thing or a zone its words, or with nil takes them away.
func (s propAPI) label(name string, v lua.LValue) {
	d, label := &s.display, protocol.Label{Name: name}
	label.Text, label.Parts = s.messages.shown(v, "the label", maxLabelLength)
	i := slices.IndexFunc(d.Labels, func(old protocol.Label) bool { return old.Name == name })
	switch {
	case i >= 0 && label.Text == "":
		s.displayChanged, d.Labels = true, slices.Delete(d.Labels, i, i+1)
	case i >= 0 && differs(d.Labels[i].Text, d.Labels[i].Parts, label.Text, label.Parts):
		s.displayChanged, d.Labels[i] = true, label
	case i < 0 && label.Text != "" && len(d.Labels) < protocol.MaxLabels:
		s.displayChanged, d.Labels = true, append(d.Labels, label)
	}
}

// meter puts a number on the HUD, changes it or, with only its name, takes it away.
func (s propAPI) meter() int {
	w, d, m := s.modeWorld(), &s.display, scriptapi.Meter{Name: s.name(s.Get(1))}
	i := slices.IndexFunc(d.Meters, func(old scriptapi.Meter) bool { return old.Name == m.Name })
	if s.Get(2) == lua.LNil {
		if i >= 0 {
			s.displayChanged, d.Meters = true, slices.Delete(d.Meters, i, i+1)
		}
		return 0
	}
	fields, scale := s.fields(2, "label", "value", "max", "style", "team"), plain
	m.Label, m.LabelParts = s.messages.shown(fields.RawGetString("label"), "the label", maxLabelLength)
	m.Style = protocol.MeterStyle(s.choice(or(fields.RawGetString("style"), lua.LString("number")), "the style", protocol.MeterStyleNames))
	if m.Style == protocol.MeterClock {
		m.Value, scale = w.Elapsed, inSeconds
	}
	m.Value += max(s.number(fields.RawGetString("value"), "the value", scale, game.Range{Low: math.MinInt32 / 2, High: math.MaxInt32 / 2}), 0)
	if (m.Style == protocol.MeterBar || m.Style == protocol.MeterPips) && fields.RawGetString("max") == lua.LNil {
		s.RaiseError("a meter in the style %s needs a max", describe(fields.RawGetString("style")))
	}
	s.optional(fields, "max", plain, game.ColumnRange, &m.Max)
	s.optional(fields, "team", plain, teamOrNone, &m.Team)
	switch {
	case i >= 0:
		old := d.Meters[i]
		moved := old.Style != m.Style || old.Value != m.Value || old.Max != m.Max || old.Team != m.Team
		s.displayChanged, d.Meters[i] = s.displayChanged || moved || differs(old.Label, old.LabelParts, m.Label, m.LabelParts), m
	case len(d.Meters) < protocol.MaxMeters:
		s.displayChanged, d.Meters = true, append(d.Meters, m)
	default:
		s.RaiseError("a mode may show %d meters; take one away with game.meter(name)", protocol.MaxMeters)
	}
	return 0
}

func (s propAPI) setGoal() game.Command {
	c := game.SetGoal{ID: s.id(s.Get(1))}
	if s.Get(2) != lua.LNil {
		c.Goal = s.goal(s.fields(2, "go_to", "chase", "flee", "guard", "carry", "to", "radius", "within", "dim"))
	}
	return unless(s.subject().Role.Goal == c.Goal, c)
}

func (s propAPI) goal(fields *lua.LTable) (g game.Goal) {
	get, kinds := fields.RawGetString, 0
	for kind, name := range goalNames {
		if name != "" && get(name) != lua.LNil {
			g.Kind, kinds = game.GoalKind(kind), kinds+1
		}
	}
	if kinds != 1 {
		s.RaiseError("a goal has one of go_to, chase, flee, guard and carry")
	}
	if (g.Kind == game.CarryGoal) != (get("to") != lua.LNil) {
		s.RaiseError(`carry and to go together, as in {carry = "flame", to = "base"}`)
	}
	target := get(goalNames[g.Kind])
	if g.Kind == game.CarryGoal {
		g.Thing, target = s.thing(target).Name, get("to")
	}
	g.Target = s.target(target)
	s.optional(fields, "radius", inCells, game.ZoneRange, &g.Radius)
	if get("within") != lua.LNil {
		g.Within = s.zone(get("within")).Name
	}
	wishes := []lua.LValue{game.DimAtWill: lua.LNil, game.DimAlways: lua.LTrue, game.DimNever: lua.LFalse, game.DimNearFoes: lua.LString("near")}
	g.Dim = game.DimWish(slices.Index(wishes, get("dim")))
	if g.Dim < 0 {
		s.RaiseError(`dim must be true, false or "near", not %s`, describe(get("dim")))
	}
	return g
}

func (s propAPI) target(v lua.LValue) game.Target {
	const writeAPlace = "a place is written {x = 3, y = 4}; game.base and game.random_spot return those two numbers"
	switch v := v.(type) {
	case lua.LNumber:
		if v != lua.LNumber(int(v)) { // an x, which would pass for a player's id
			s.RaiseError(writeAPlace)
		}
	case lua.LString:
		groups := map[lua.LString]game.TargetKind{"foes": game.FoesTarget, "moths": game.MothsTarget}
		name := s.name(v)
		if groups[v] == 0 && s.world().Thing(name) == nil && s.world().Zone(name) == nil {
			s.RaiseError(`there is no thing or zone %s; a target may also be a player, a place, {team = 1}, "foes" or "moths"`, describe(v))
		}
		return game.Target{Kind: cmp.Or(groups[v], game.PropTarget), Name: name}
	case *lua.LTable:
		if v.RawGetString("x") == lua.LNil && v.RawGetString("team") != lua.LNil {
			return game.Target{Kind: game.TeamTarget, Number: s.team(v.RawGetString("team"))}
		}
		if v.RawGetString("x") == lua.LNil {
			s.RaiseError(writeAPlace)
		}
		return game.Target{At: s.point(v.RawGetString("x"), v.RawGetString("y"))}
	}
	return game.Target{Kind: game.LanternTarget, Number: s.id(v)}
}
