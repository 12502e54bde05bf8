package script

// This file has game.mode, with which a script declares itself a mode.

import (
	"maps"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/protocol"
)

var (
	identifier = regexp.MustCompile(`^[a-z][a-zA-Z0-9_]{0,31}$`)
	winNames   = []string{game.ByPoints: "points", game.BySurvival: "survival", game.Together: "together"}
	// powerNames are in the order of their bits.
	powerNames = []string{"throw", "dash", "flare", "dim", "gather", "bank"}
)

// modeAPI is game.mode and game.option.
type modeAPI struct{ *instance }

func (s modeAPI) register() {
	s.Register("game", sandbox.Functions{"mode": s.declareMode, "option": s.option})
}

func (s modeAPI) declareMode() int {
	if s.batch != nil || s.declared.Mode != nil {
		s.RaiseError("game.mode{} belongs at the top level of the script, once")
	}
	fields := s.fields(1, "name", "description", "goal", "win", "columns", "needs", "options", "seconds", "ranks", "time_up", "beacons", "powers")
	get, m := fields.RawGetString, new(scriptapi.Mode)
	s.declared.Name = s.text(get("name"), "the name", maxTitleLength)
	s.declared.Description = s.text(get("description"), "the description", maxMessageLength)
	m.Goal, m.TimeUp = s.text(get("goal"), "the goal", maxStatusLength), s.text(get("time_up"), "time_up", maxStatusLength)
	m.Win = game.Win(s.choice(or(get("win"), lua.LString("points")), "win", winNames))
	m.Ranks, m.NoBeacons = s.flag(fields, "ranks", false), !s.flag(fields, "beacons", true)
	s.optional(fields, "seconds", plain, game.Range{Low: protocol.MinRoundSeconds, High: protocol.MaxRoundSeconds}, &m.Seconds)
	if get("powers") != lua.LNil {
		m.Lacks = s.lacks(s.table(get("powers"), "powers"), 0)
	}
	if m.NoBeacons {
		m.Lacks |= game.Banking
	}
	for _, column := range s.tables(get("columns"), "columns", game.MaxColumns) {
		m.Columns = append(m.Columns, s.column(column, &m.Mode))
	}
	if len(m.Columns) == 0 {
		m.Columns = []game.Column{{ID: game.ScoreColumn, Label: "Score"}}
	}
	for _, option := range s.tables(get("options"), "options", protocol.MaxGameOptions) {
		m.Offers = append(m.Offers, s.offer(option, m.Offers))
	}
	if get("needs") != lua.LNil {
		m.Needs = s.needs(s.table(get("needs"), "needs"))
	}
	s.declared.Mode = m
	return 0
}

func (s arguments) table(v lua.LValue, what string) *lua.LTable {
	table, is := v.(*lua.LTable)
	if !is {
		s.RaiseError("%s must be a table, not %s", what, describe(v))
	}
	return table
}

// list returns the items of a list, which may be nil.
func (s arguments) list(v lua.LValue, what string, most int) (items []lua.LValue) {
	if v == lua.LNil {
		return nil
	}
	table := s.table(v, what)
	for key, item := table.Next(lua.LNil); key != lua.LNil; key, item = table.Next(key) {
		if key != lua.LNumber(len(items)+1) {
			s.RaiseError("%s must be a list, as in {first, second}, which has no field %s", what, describe(key))
		}
		if len(items) == most {
			s.RaiseError("%s must be a list of %d at most", what, most)
		}
		items = append(items, item)
	}
	return items
}

// tables reads a list of columns, options or choices.
func (s arguments) tables(v lua.LValue, what string, most int) (tables []*lua.LTable) {
	what += `, such as {{id = "a", label = "A"}},`
	for _, item := range s.list(v, what, most) {
		tables = append(tables, s.table(item, "each of "+what))
	}
	return tables
}

// flag reads a field that is true or false.
func (s arguments) flag(fields *lua.LTable, name string, byDefault bool) bool {
	v := or(fields.RawGetString(name), lua.LBool(byDefault))
	if v.Type() != lua.LTBool {
		s.RaiseError("%s must be true or false, not %s", name, describe(v))
	}
	return v == lua.LTrue
}

// lacks returns the powers that are lacking, once a table has given some and taken others.
func (s arguments) lacks(powers *lua.LTable, lacks game.Powers) game.Powers {
	s.onlyFields(powers, powerNames...)
	for bit, name := range powerNames {
		power := game.Powers(1 << bit)
		if s.flag(powers, name, lacks&power == 0) {
			lacks &^= power
		} else {
			lacks |= power
		}
	}
	return lacks
}

// labelled reads the id and the label of a column, an option or a choice.
func (s modeAPI) labelled(fields *lua.LTable) (id, label string) {
	id = lua.LVAsString(fields.RawGetString("id"))
	if !identifier.MatchString(id) {
		s.RaiseError("an id is a small letter and up to 31 letters, digits and _, not %s", describe(fields.RawGetString("id")))
	}
	return id, s.text(or(fields.RawGetString("label"), lua.LString(id)), "the label", maxTitleLength)
}

func (s modeAPI) column(fields *lua.LTable, m *game.Mode) (c game.Column) {
	c.ID, c.Label = s.labelled(s.onlyFields(fields, "id", "label", "unit", "breaks_ties"))
	if taken := playerFields[c.ID] != nil || slices.Contains(statusNames, c.ID); taken && c.ID != game.ScoreColumn || m.ColumnNamed(c.ID) >= 0 {
		s.RaiseError("a player has a field %s already; give the column another id", c.ID)
	}
	c.Seconds = s.choice(or(fields.RawGetString("unit"), lua.LString("count")), "the unit", []string{"count", "seconds"}) == 1
	c.BreaksTies = s.flag(fields, "breaks_ties", false)
	return c
}

func (s modeAPI) offer(fields *lua.LTable, others []protocol.GameOption) (o protocol.GameOption) {
	o.ID, o.Label = s.labelled(s.onlyFields(fields, "id", "label", "min", "max", "default", "choices"))
	if options.IsOption(o.ID) || slices.ContainsFunc(others, func(other protocol.GameOption) bool { return other.ID == o.ID }) {
		s.RaiseError("there is an option %s already; give this one another id", o.ID)
	}
	var ids []string
	for _, choice := range s.tables(fields.RawGetString("choices"), "choices", protocol.MaxChoices) {
		id, label := s.labelled(s.onlyFields(choice, "id", "label"))
		ids, o.Choices = append(ids, id), append(o.Choices, protocol.GameChoice{ID: id, Label: label})
	}
	switch initial := fields.RawGetString("default"); {
	case len(ids) > 0:
		o.Kind, o.Max, o.Value = protocol.OptionChoice, len(ids)-1, s.choice(or(initial, lua.LString(ids[0])), "the default", ids)
	case initial == lua.LTrue:
		o.Kind, o.Max, o.Value = protocol.OptionSwitch, 1, 1
	case initial == lua.LFalse:
		o.Kind, o.Max = protocol.OptionSwitch, 1
	default:
		of := "for the option " + o.ID + ", "
		o.Min = s.number(fields.RawGetString("min"), of+"min", plain, game.Range{High: protocol.MaxOptionValue})
		o.Max = s.number(fields.RawGetString("max"), of+"max", plain, game.Range{Low: o.Min, High: protocol.MaxOptionValue})
		o.Value = s.number(initial, of+"the default", plain, game.Range{Low: o.Min, High: o.Max})
	}
	return o
}

func (s modeAPI) needs(table *lua.LTable) (needs []scriptapi.Need) {
	values := map[string]string{}
	for name, value := table.Next(lua.LNil); name != lua.LNil; name, value = table.Next(name) {
		values[name.String()] = value.String()
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		need := scriptapi.Need{Name: name, Value: values[name]}
		if err := options.CheckNeed(need); err != nil {
			s.RaiseError("%v", err)
		}
		needs = append(needs, need)
	}
	return needs
}

// modeWorld is world, for a function that only the round's mode may call.
func (s *instance) modeWorld() *game.World {
	w := s.world()
	if s.declared.Mode == nil || w.Rules.Mode == nil {
		s.RaiseError("only a mode can do this: declare one with game.mode{} in place of rule{}")
	}
	return w
}

func (s modeAPI) option() int {
	var ids []string
	values := s.modeWorld().Rules.Mode.Options
	for _, o := range s.declared.Mode.Offers {
		ids = append(ids, o.ID)
	}
	o := s.declared.Mode.Offers[s.choice(s.Get(1), "the option", ids)]
	if i := slices.IndexFunc(values, func(e game.Extra) bool { return e.Name == o.ID }); i >= 0 {
		o.Value = max(o.Min, min(values[i].Value, o.Max))
	}
	switch o.Kind {
	case protocol.OptionSwitch:
		return s.Return(lua.LBool(o.Value == 1))
	case protocol.OptionChoice:
		return s.Return(lua.LString(o.Choices[o.Value].ID))
	}
	return s.Return(lua.LNumber(o.Value))
}

// modeTexts returns what a mode's declaration shows to players, besides its name and description.
func modeTexts(m *scriptapi.Mode) []string {
	if m == nil {
		return nil
	}
	texts := []string{m.Goal, m.TimeUp}
	for _, c := range m.Columns {
		texts = append(texts, c.Label)
	}
	for _, o := range m.Offers {
		texts = append(texts, o.Label)
		for _, choice := range o.Choices {
			texts = append(texts, choice.Label)
		}
	}
	return texts
}
