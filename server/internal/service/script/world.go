package script

// This file has the Lua functions that read the world, and the Lua values for its parts. They read the batch's copy.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/motion"
)

// The names that scripts use, indexed by the game's constants.
var (
	weatherNames  = []string{game.Clear: "clear", game.Wind: "wind", game.Fog: "fog", game.Rain: "rain", game.Storm: "storm"}
	charmNames    = game.CharmIDs()
	lookNames     = []string{game.Flutter: "flutter", game.Frostwing: "frostwing", game.Emperor: "emperor"}
	stateNames    = []string{game.Idle: "idle", game.Patrol: "patrol", game.Chase: "chase", game.Flee: "flee"}
	phaseNames    = []string{game.Lobby: "lobby", game.Countdown: "countdown", game.Play: "play", game.Paused: "paused", game.Results: "results"}
	modifierNames = []string{game.Speed: "speed", game.Damage: "damage", game.Knockback: "knockback", game.Density: "density"}
	statusNames   = game.StatusIDs()
)

func charmName(c game.Charm) lua.LValue {
	if c == game.NoCharm {
		return lua.LNil
	}
	return lua.LString(charmNames[c])
}

// worldAPI is the functions of the table `game` that read the world.
type worldAPI struct{ *instance }

func (s worldAPI) register() {
	s.playerFields = s.record(field{"__index", s.Function(s.playerField)}, field{"__metatable", lua.LFalse},
		field{"__tostring", s.Function(func() int { return s.Return(lua.LString(s.batch.people[s.id(s.Get(1))].Name)) })},
		field{"__newindex", s.Function(func() int {
			s.RaiseError("a player cannot be changed this way; use game.add_score, a mode's game.add and the like, or a table of your own")
			return 0
		})})
	s.Register("game", sandbox.Functions{
		"players": func() int { return s.Return(listOf(s.instance, s.world().Lanterns, s.lantern)) },
		"player":  func() int { return s.Return(s.lantern(s.world().Lantern(s.IntOr(1, 0)))) },
		"leader":  func() int { return s.Return(s.lantern(s.world().Lantern(s.world().Leader))) },
		"moths":   func() int { return s.Return(listOf(s.instance, s.world().Moths, s.moth)) },
		"sparks":  func() int { return s.Return(listOf(s.instance, s.world().Field.Sparks, s.spark)) },
		"beacons": func() int { return s.Return(listOf(s.instance, s.world().Beacons, s.beacon)) },
		"elapsed": func() int { return s.Return(seconds(s.world().Elapsed)) },
		"left":    func() int { return s.Return(seconds(s.world().Left())) },
		"bots":    s.bots, "near": s.near, "nests": s.nests, "round": s.round, "team_score": s.teamScore,
		"random_spot": s.randomSpot, "is_hedge": s.isHedge, "terrain": s.terrain,
	})
}

func (s *instance) world() *game.World {
	if s.batch == nil {
		s.RaiseError(`there is no round yet: do this inside a handler, such as on("round.start", function() ... end)`)
	}
	return s.batch.world
}

type field struct {
	name  string
	value lua.LValue
}

func (s *instance) record(fields ...field) *lua.LTable {
	table := s.CreateTable(0, len(fields))
	for _, f := range fields {
		table.RawSetString(f.name, f.value)
	}
	// A handler's arguments are made before its call begins, where Charge could not raise its error.
	s.Spend(4 * len(fields))
	return table
}

func listOf[T any](s *instance, items []T, value func(T) lua.LValue) lua.LValue {
	list := s.CreateTable(len(items), 0)
	for _, item := range items {
		list.Append(value(item))
	}
	s.Spend(len(items))
	return list
}

// player returns the one value that stands for a member, so that players compare equal and make
// keys. Its fields are looked up when they are read, which costs an event nothing for those that are not.
func (s *instance) player(id int) lua.LValue {
	if id == 0 {
		return lua.LNil
	}
	if s.players[id] == nil {
		s.players[id] = &lua.LUserData{Value: id, Metatable: s.playerFields}
	}
	return s.players[id]
}

func (s *instance) lantern(l *game.Lantern) lua.LValue {
	if l == nil {
		return lua.LNil
	}
	return s.player(l.ID)
}

// id takes a player, or a player's id.
func (s *instance) id(v lua.LValue) int {
	if player, ok := v.(*lua.LUserData); ok {
		return player.Value.(int)
	}
	id, ok := v.(lua.LNumber)
	if !ok || !(id >= 1 && id <= 127) {
		s.RaiseError("a player is wanted here, not %s", describe(v))
	}
	return int(id)
}

// absent stands for the lantern of somebody who has left, or is watching.
var absent = &game.Lantern{Out: 1}

var playerFields = map[string]func(*batch, *game.Lantern, int) lua.LValue{
	"id":        func(_ *batch, _ *game.Lantern, id int) lua.LValue { return lua.LNumber(id) },
	"name":      func(b *batch, _ *game.Lantern, id int) lua.LValue { return lua.LString(b.people[id].Name) },
	"bot":       func(b *batch, _ *game.Lantern, id int) lua.LValue { return lua.LBool(b.people[id].Bot) },
	"level":     func(b *batch, _ *game.Lantern, id int) lua.LValue { return lua.LNumber(b.people[id].Level) },
	"place":     func(b *batch, l *game.Lantern, _ int) lua.LValue { return lua.LNumber(b.world.Place(l)) },
	"playing":   func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l != absent) },
	"lit":       func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Lit()) },
	"away":      func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Away) },
	"protected": func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Protected()) },
	"dimmed":    func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Dimmed()) },
	"hidden":    func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Hidden()) },
	"out":       func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Role.Gone) },
	"wisp":      func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Role.Wisp) },
	"frozen":    func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LBool(l.Role.Frozen > 0 || l.Stiff()) },
	"thing":     thingName,
	"team":      func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LNumber(l.Team) },
	"x":         func(_ *batch, l *game.Lantern, _ int) lua.LValue { return cells(l.At.X) },
	"y":         func(_ *batch, l *game.Lantern, _ int) lua.LValue { return cells(l.At.Y) },
	"flame":     func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LNumber(l.Flame) },
	"carried":   func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LNumber(l.Carried) },
	"banked":    func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LNumber(l.Banked) },
	"score":     func(_ *batch, l *game.Lantern, _ int) lua.LValue { return lua.LNumber(l.Score()) },
}

func thingName(b *batch, l *game.Lantern, _ int) lua.LValue {
	if t := b.world.ThingOf(l); t != nil {
		return lua.LString(t.Name)
	}
	return lua.LNil
}

func (s worldAPI) playerField() int {
	id, name := s.id(s.Get(1)), lua.LVAsString(s.Get(2))
	l := cmp.Or(s.world().Lantern(id), absent)
	if read := playerFields[name]; read != nil {
		return s.Return(read(s.batch, l, id))
	}
	if column := s.world().Rules.Mode.ColumnNamed(name); column >= 0 {
		return s.Return(lua.LNumber(s.world().Column(l, column)))
	}
	status := slices.Index(statusNames, name)
	if status < 0 {
		own := slices.DeleteFunc(columnIDs(s.world().Rules.Mode), func(id string) bool { return id == game.ScoreColumn })
		known := slices.Concat(own, slices.Sorted(maps.Keys(playerFields)), statusNames)
		s.RaiseError("a player has no %s, only %s", describe(s.Get(2)), strings.Join(known, ", "))
	}
	return s.Return(lua.LBool(l.Is(game.Status(status))))
}

// bots returns the players whom a bot plays just now, stand-ins among them. Only those follow a goal.
func (s worldAPI) bots() int {
	byPeople := func(l *game.Lantern) bool { return !s.batch.people[l.ID].PlayedByBot }
	return s.Return(listOf(s.instance, slices.DeleteFunc(slices.Clone(s.world().Lanterns), byPeople), s.lantern))
}

// near returns the lit players within reach of a place, nearest first.
func (s worldAPI) near() int {
	at, reach := s.point(s.Get(1), s.Get(2)), s.number(s.Get(3), "the reach", inCells, game.Range{High: 1000 * motion.Cell})
	return s.Return(s.playersIn(at, reach))
}

func (s *instance) playersIn(at game.Point, reach int) lua.LValue {
	found := make([]*game.Lantern, 0, 8)
	for _, l := range s.world().Lanterns {
		if l.Lit() && at.Within(l.At, reach) {
			found = append(found, l)
		}
	}
	slices.SortStableFunc(found, func(a, b *game.Lantern) int { return at.Distance2(a.At) - at.Distance2(b.At) })
	return listOf(s, found, s.lantern)
}

func (s *instance) placed(at game.Point, more ...field) lua.LValue {
	return s.record(append(more, field{"x", cells(at.X)}, field{"y", cells(at.Y)})...)
}

// kindName returns an empty name for an index from the round before, whose templates have gone.
func (s *instance) kindName(template int) lua.LValue {
	if templates := s.batch.world.Templates; template < len(templates) {
		return lua.LString(templates[template].Name)
	}
	return lua.LString("")
}

func (s *instance) moth(m *game.Moth) lua.LValue {
	return s.placed(m.At, field{"id", lua.LNumber(m.ID)}, field{"kind", s.kindName(m.Template)}, field{"health", lua.LNumber(m.Health)},
		field{"state", lua.LString(stateNames[m.State])}, field{"eaten", lua.LNumber(m.Eaten)}, field{"target", s.player(m.Target)})
}

func (s worldAPI) spark(k game.Spark) lua.LValue {
	return s.placed(k.At, field{"value", lua.LNumber(k.Value)}, field{"charm", charmName(k.Charm)})
}

func (s worldAPI) beacon(b game.Beacon) lua.LValue {
	return s.placed(b.At, field{"radius", cells(game.BeaconRadius)}, field{"moves_in", seconds(max(b.Until-s.batch.world.Elapsed, 0))})
}

func (s worldAPI) nests() int {
	seen := slices.DeleteFunc(slices.Clone(s.world().Nests), func(n game.Nest) bool { return n.Unseen() })
	return s.Return(listOf(s.instance, seen, func(n game.Nest) lua.LValue { return s.placed(n.At, field{"kind", s.kindName(n.Template)}) }))
}

func (s worldAPI) round() int {
	w := s.world()
	number := func(name string, n int) field { return field{name, lua.LNumber(n)} }
	fields := []field{
		number("number", w.Round), {"phase", lua.LString(phaseNames[w.Phase])}, {"seconds", seconds(w.Rules.RoundSteps)},
		number("teams", w.Rules.Teams), {"weather", lua.LString(weatherNames[w.Sky.Now])},
		number("width", w.Arena.Grid.Width), number("height", w.Arena.Grid.Height),
	}
	for _, option := range game.Options {
		fields = append(fields, number(option.Name, option.Get(&w.Rules)))
	}
	return s.Return(s.record(fields...))
}

func (s *instance) team(v lua.LValue) int {
	return s.number(v, "the team", plain, game.Range{Low: 1, High: game.MaxTeams})
}

func (s worldAPI) teamScore() int {
	return s.Return(lua.LNumber(s.world().TeamScore(s.team(s.Get(1)))))
}

func (s worldAPI) randomSpot() int {
	at := s.world().RandomSpot(&s.Random)
	return s.Return(cells(at.X), cells(at.Y))
}

func (s worldAPI) terrain() int {
	return s.Return(lua.LString(s.world().Arena.CoverAt(s.point(s.Get(1), s.Get(2)))))
}

func (s worldAPI) isHedge() int {
	at := s.point(s.Get(1), s.Get(2))
	return s.Return(lua.LBool(at.X < 0 || at.Y < 0 || s.world().Arena.Grid.HedgeAt(at.X, at.Y)))
}
