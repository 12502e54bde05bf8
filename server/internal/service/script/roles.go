package script

// This file has the Lua functions with which a mode keeps its score, gives its verdict and changes a player.

import (
	"math"
	"regexp"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/protocol"
)

var colourShape = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// roleAPI is those functions. Each is an effect, or nil if it would change nothing.
type roleAPI struct{ *instance }

func (s roleAPI) register() {
	s.registerModeEffects(map[string]func() game.Command{
		"add": func() game.Command { return s.setColumn(true) },
		"set": func() game.Command { return s.setColumn(false) },
		"put_out": func() game.Command {
			return game.PutOut{ID: s.id(s.Get(1)), Wisp: s.flag(s.optionalFields(2, "wisp"), "wisp", false)}
		},
		"move": func() game.Command { return game.Teleport{ID: s.id(s.Get(1)), At: s.point(s.Get(2), s.Get(3))} },
		"freeze": func() game.Command {
			return game.Freeze{ID: s.id(s.Get(1)), Steps: s.number(s.Get(2), "the seconds", inSeconds, game.WaitRange)}
		},
		"set_speed": func() game.Command {
			c := game.SetSpeed{ID: s.id(s.Get(1)), Percent: s.number(s.Get(2), "the speed", plain, game.SpeedRange)}
			return unless(s.subject().Role.Speed == c.Percent, c)
		},
		"set_powers": func() game.Command {
			was := s.subject().Role.Lacks
			c := game.SetPowers{ID: s.id(s.Get(1)), Lacks: s.lacks(s.CheckTable(2), was)}
			return unless(c.Lacks == was, c)
		},
		"set_team": func() game.Command {
			c := game.Reteam{ID: s.id(s.Get(1)), Team: s.number(s.Get(2), "the team", plain, s.world().TeamRange())}
			return unless(s.subject().Team == c.Team, c)
		},
		"revive": s.revive, "tint": s.tint, "finish": s.finish,
	})
	s.Register("game", sandbox.Functions{"team_total": func() int {
		return s.Return(lua.LNumber(s.modeWorld().TeamColumn(s.team(s.Get(1)), s.column(s.Get(2)))))
	}})
}

// registerModeEffects adds effects that a script sees at once, in its own copy of the world. Two events
// in one batch could otherwise both capture the same flame.
func (s *instance) registerModeEffects(commands map[string]func() game.Command) {
	functions := sandbox.Functions{}
	for name, command := range commands {
		functions[name] = func() int {
			w := s.modeWorld()
			if c := command(); c != nil && w.InRound() {
				effectAPI{s}.emit(c)
				w.Preview(c)
			}
			return 0
		}
	}
	s.Register("game", functions)
}

func unless(unchanged bool, c game.Command) game.Command {
	if unchanged {
		return nil
	}
	return c
}

// subject returns the lantern of the player who is the first argument.
func (s *instance) subject() *game.Lantern { return s.lanternOf(s.id(s.Get(1))) }

func (s *instance) lanternOf(id int) *game.Lantern {
	if l := s.world().Lantern(id); l != nil {
		return l
	}
	return absent
}

func (s arguments) optionalFields(n int, names ...string) *lua.LTable {
	if s.Get(n) == lua.LNil {
		return s.CreateTable(0, 0)
	}
	return s.fields(n, names...)
}

func (s roleAPI) column(v lua.LValue) int {
	return s.choice(v, "the column", columnIDs(s.world().Rules.Mode))
}

// columnIDs returns none for Sparks, whose mode is nil.
func columnIDs(mode *game.Mode) (ids []string) {
	if mode != nil {
		for _, c := range mode.Columns {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func (s roleAPI) setColumn(adding bool) game.Command {
	c := game.SetColumn{ID: s.id(s.Get(1)), Column: s.column(s.Get(2))}
	if s.Get(2) == lua.LString(game.ScoreColumn) {
		s.RaiseError("the column score counts sparks; change it with game.add_score")
	}
	was := s.subject().Role.Columns[c.Column]
	c.Value = s.number(s.Get(3), "the amount", plain, game.Range{Low: math.MinInt32, High: math.MaxInt32})
	if adding {
		c.Value += was
	}
	return unless(c.Value == was, c)
}

func (s roleAPI) revive() game.Command {
	c, fields := game.Revive{ID: s.id(s.Get(1))}, s.optionalFields(2, "x", "y", "after")
	s.optional(fields, "after", inSeconds, game.WaitRange, &c.After)
	if x, y := fields.RawGetString("x"), fields.RawGetString("y"); x != lua.LNil || y != lua.LNil {
		c.At = new(s.point(x, y))
	}
	return c
}

func (s arguments) emblem(v lua.LValue) game.Emblem {
	if v == lua.LNil {
		return 0
	}
	return game.Emblem(s.choice(v, "the emblem", game.EmblemIDs))
}

func (s roleAPI) tint() game.Command {
	c := game.SetTint{ID: s.id(s.Get(1)), Emblem: s.emblem(s.Get(3))}
	if colour := s.Get(2); colour != lua.LNil {
		if !colourShape.MatchString(lua.LVAsString(colour)) {
			s.RaiseError(`a colour is written like "#ff8800", not %s`, describe(colour))
		}
		rgb, _ := strconv.ParseInt(colour.String()[1:], 16, 32)
		c.Tint = max(int(rgb), 1) // 0 is no tint
	}
	role := &s.subject().Role
	return unless(role.Tint == c.Tint && role.Emblem == c.Emblem, c)
}

func (s roleAPI) finish() game.Command {
	fields := s.optionalFields(1, "reason", "winners", "team", "places", "won", "lost", "draw")
	var c game.Finish
	verdicts := 0
	for outcome, name := range []string{game.AllWon: "won", game.AllLost: "lost", game.NoWinner: "draw"} {
		if name != "" && s.flag(fields, name, false) {
			c.Outcome, verdicts = game.Outcome(outcome), verdicts+1
		}
	}
	if team := fields.RawGetString("team"); team != lua.LNil {
		c.Team, verdicts = s.number(team, "the team", plain, game.Range{Low: 1, High: s.world().TeamRange().High}), verdicts+1
	}
	if winners := fields.RawGetString("winners"); winners != lua.LNil {
		c.Places, verdicts = [][]int{s.ids(winners)}, verdicts+1
	}
	if places := fields.RawGetString("places"); places != lua.LNil {
		verdicts++
		for _, place := range s.list(places, "places", protocol.MaxSeats) {
			c.Places = append(c.Places, s.ids(place))
		}
	}
	if verdicts > 1 {
		s.RaiseError("game.finish takes one of winners, team, places, won, lost and draw")
	}
	var reason scriptapi.Reason
	reason.Text, reason.Parts = s.messages.shown(fields.RawGetString("reason"), "the reason", maxMessageLength)
	if s.world().InRound() {
		s.batch.output.Reason = &reason
	}
	return c
}

// ids takes a player, or a list of them.
func (s roleAPI) ids(v lua.LValue) (ids []int) {
	if v.Type() != lua.LTTable {
		return []int{s.id(v)}
	}
	for _, player := range s.list(v, "the players", protocol.MaxSeats) {
		ids = append(ids, s.id(player))
	}
	return ids
}
