package script

// This file has the Lua functions that change the world. Each queues a command, which a later step applies.

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
)

// effectAPI is the functions of the table `game` that change the world.
type effectAPI struct{ *instance }

func (s effectAPI) register() {
	place := func(n int) game.Point { return s.point(s.Get(n), s.Get(n+1)) }
	who := func(n int) int { return s.id(s.Get(n)) }
	// An amount is often worked out from a score, so a large one is cut down and is no error.
	amount := func() int {
		n := s.number(s.Get(2), "the amount", plain, game.Range{Low: math.MinInt32, High: math.MaxInt32})
		return max(game.AmountRange.Low, min(n, game.AmountRange.High))
	}
	effects := sandbox.Functions{}
	for name, command := range map[string]func() game.Command{
		"spawn_spark": func() game.Command {
			return game.SpawnSpark{At: place(1), Value: s.number(or(s.Get(3), lua.LNumber(1)), "the value", plain, game.SparkRange)}
		},
		"spawn_charm": func() game.Command {
			return game.SpawnCharm{At: place(1), Charm: game.Charm(s.choice(s.Get(3), "the charm", charmNames))}
		},
		"spawn_moth": func() game.Command {
			c := game.SpawnMoth{At: place(1), Template: s.template(s.Get(3)).Name}
			if s.Get(4) != lua.LNil {
				c.Target = who(4)
			}
			return c
		},
		"send_moth": func() game.Command {
			moth := s.Get(1)
			if table, ok := moth.(*lua.LTable); ok {
				moth = table.RawGetString("id")
			}
			return game.SendMoth{Moth: s.number(moth, "the moth's id", plain, game.Range{Low: 1, High: math.MaxInt32}), Target: who(2)}
		},
		"set_status": func() game.Command {
			status := game.Status(s.choice(s.Get(2), "the status", statusNames))
			return game.SetStatus{ID: who(1), Status: status, Pulses: s.number(s.Get(3), "the pulses", plain, game.PulsesRange)}
		},
		"set_modifier": func() game.Command {
			m := s.choice(s.Get(1), "the modifier", modifierNames)
			return game.SetModifier{Modifier: game.Modifier(m), Percent: s.number(s.Get(2), modifierNames[m], plain, game.Options[m].Range)}
		},
		"set_weather": func() game.Command {
			return game.SetWeather{Weather: game.Weather(s.choice(s.Get(1), "the weather", weatherNames))}
		},
		"add_score":   func() game.Command { return game.AddScore{ID: who(1), Amount: amount()} },
		"add_sparks":  func() game.Command { return game.AddSparks{ID: who(1), Amount: amount()} },
		"add_flame":   func() game.Command { return game.AddFlame{ID: who(1), Amount: amount()} },
		"spill":       func() game.Command { return game.Spill{ID: who(1), Amount: amount()} },
		"end_round":   func() game.Command { return game.End{} },
		"define_moth": s.defineMoth,
		"add_nest":    s.addNest,
	} {
		effects[name] = func() int {
			s.world()
			s.emit(command())
			return 0
		}
	}
	s.Register("game", effects)
}

func (s effectAPI) emit(c game.Command) {
	cost := 1
	if _, spills := c.(game.Spill); spills {
		cost = spillCost
	}
	allowed := s.effects.Take(cost)
	if !allowed {
		s.RaiseError("too many effects: a script may make %d at once, and %d a second", s.effects.Most, s.effects.PerSecond)
	}
	s.cost.Effects++
	s.batch.output.Effects = append(s.batch.output.Effects, c)
}

// knownTemplates are the script's own, and then the world's.
func (s effectAPI) knownTemplates() (templates []game.Template, names []string) {
	for _, t := range slices.Concat(s.templates, s.batch.world.Templates) {
		if !slices.Contains(names, t.Name) {
			templates, names = append(templates, t), append(names, t.Name)
		}
	}
	return templates, names
}

func (s effectAPI) template(name lua.LValue) game.Template {
	templates, names := s.knownTemplates()
	return templates[s.choice(name, "the kind of moth", names)]
}

// optional changes a number, if a table has the field for it.
func (s *instance) optional(fields *lua.LTable, name string, u unit, r game.Range, into *int) {
	if v := fields.RawGetString(name); v != lua.LNil {
		*into = s.number(v, name, u, r)
	}
}

// defineMoth starts from the kind that is named in `like`, or else from the one that it replaces, or else from a Flutter.
func (s effectAPI) defineMoth() game.Command {
	fields := s.fields(1, "name", "like", "look", "health", "speed", "yield", "ring", "bite", "appetite", "chills", "full", "xp", "rolls", "loot")
	name := cleanLine(s.name(fields.RawGetString("name")), maxLabelLength)
	known, names := s.knownTemplates()
	t := s.batch.world.Templates[0]
	if i := slices.Index(names, name); i >= 0 {
		t = known[i]
	} else if len(known) >= game.MaxTemplates {
		s.RaiseError("a round may have %d kinds of moth", game.MaxTemplates)
	}
	if like := fields.RawGetString("like"); like != lua.LNil {
		t = s.template(like)
	}
	t.Name = s.name(lua.LString(name))
	t.Look = game.Look(s.choice(or(fields.RawGetString("look"), lua.LString(lookNames[t.Look])), "the look", lookNames))
	t.Chills = lua.LVAsBool(or(fields.RawGetString("chills"), lua.LBool(t.Chills)))
	s.optional(fields, "health", plain, game.HealthRange, &t.Health)
	s.optional(fields, "speed", cellsPerSecond, game.FlightRange, &t.Speed)
	s.optional(fields, "yield", plain, game.PercentRange, &t.Yield)
	s.optional(fields, "ring", inCells, game.RingRange, &t.Ring)
	s.optional(fields, "bite", plain, game.PercentRange, &t.Bite)
	s.optional(fields, "appetite", plain, game.PercentRange, &t.Appetite)
	s.optional(fields, "full", plain, game.FullRange, &t.Full)
	s.optional(fields, "xp", plain, game.PercentRange, &t.XP)
	s.optional(fields, "rolls", plain, game.RollsRange, &t.Rolls)
	if loot := fields.RawGetString("loot"); loot != lua.LNil {
		t.Loot = s.loot(loot)
	}
	s.templates = append(slices.DeleteFunc(s.templates, func(old game.Template) bool { return old.Name == name }), t)
	return game.DefineMoth{Template: t}
}

func (s effectAPI) loot(v lua.LValue) (table []game.Loot) {
	refuse := func() {
		s.RaiseError(`loot must be a list of up to %d lines, such as {{weight = 3, sparks = 5}, {charm = "mend"}}`, game.MaxLootLines)
	}
	list, ok := v.(*lua.LTable)
	if !ok {
		refuse()
	}
	for key, value := list.Next(lua.LNil); key != lua.LNil; key, value = list.Next(key) {
		fields, ok := value.(*lua.LTable)
		if !ok || len(table) == game.MaxLootLines {
			refuse()
		}
		line := game.Loot{Weight: 1}
		s.optional(s.onlyFields(fields, "weight", "sparks", "charm"), "weight", plain, game.WeightRange, &line.Weight)
		s.optional(fields, "sparks", plain, game.Range{High: game.SparkRange.High}, &line.Sparks)
		if charm := fields.RawGetString("charm"); charm != lua.LNil {
			line.Charm = game.Charm(s.choice(charm, "the charm", charmNames))
		}
		table = append(table, line)
	}
	return table
}

func (s effectAPI) addNest() game.Command {
	fields := s.fields(1, "x", "y", "kind", "max", "respawn")
	t := s.template(fields.RawGetString("kind"))
	c := game.AddNest{At: s.point(fields.RawGetString("x"), fields.RawGetString("y")), Template: t.Name, Max: t.Brood, Respawn: t.Respawn}
	s.optional(fields, "max", plain, game.BroodRange, &c.Max)
	s.optional(fields, "respawn", inSeconds, game.RespawnRange, &c.Respawn)
	return c
}
