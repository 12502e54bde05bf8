package script

// This file reads what a script passes. Each function stops the script with a message that says
// what was wanted, so a mistake shows at its line and not as a rule that quietly does nothing.

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/server/internal/text"
	"glimwick/shared/motion"
)

// The lengths of texts, in characters.
const (
	maxTitleLength   = 40
	maxLabelLength   = 24
	maxShoutLength   = 60
	maxStatusLength  = 100
	maxMessageLength = 300
)

// arguments reads the values that a script passes to the API.
type arguments struct{ *sandbox.State }

// A unit is how many of the game's whole numbers make one of a script's.
type unit float64

const (
	plain          unit = 1
	inCells        unit = motion.Cell
	inSeconds      unit = second
	cellsPerSecond      = inCells / inSeconds
)

func cells(distance int) lua.LValue { return lua.LNumber(distance) / motion.Cell }
func seconds(steps int) lua.LValue  { return lua.LNumber(steps) / second }

func describe(v lua.LValue) string {
	switch v.(type) {
	case lua.LString:
		return `"` + cleanLine(v.String(), maxTitleLength) + `"`
	case *lua.LTable, *lua.LFunction:
		return "a " + v.Type().String()
	case *lua.LUserData:
		return "a player"
	}
	if text, ok := sandbox.AsText(v); ok {
		return text
	}
	return v.String()
}

// number returns a value in the game's units, rounded.
func (s arguments) number(v lua.LValue, what string, u unit, r game.Range) int {
	n, ok := v.(lua.LNumber)
	scaled := math.Round(float64(n) * float64(u))
	if ok && scaled >= float64(r.Low) && scaled <= float64(r.High) {
		return int(scaled)
	}
	low, high := float64(r.Low)/float64(u), float64(r.High)/float64(u)
	if !ok && low <= -10_000 { // the bounds are only there to keep a number whole, and would distract
		s.RaiseError("%s must be a number, not %s", what, describe(v))
	}
	s.RaiseError("%s must be a number from %s to %s, not %s", what, bound(low), bound(high), describe(v))
	return 0
}

func bound(n float64) string { return strconv.FormatFloat(math.Round(n*1000)/1000, 'f', -1, 64) }

// point takes any place. One outside the arena, or in a hedge, is moved when it is used.
func (s arguments) point(x, y lua.LValue) game.Point {
	anywhere := game.Range{Low: -10_000 * motion.Cell, High: 10_000 * motion.Cell}
	return game.Point{X: s.number(x, "x", inCells, anywhere), Y: s.number(y, "y", inCells, anywhere)}
}

func or(v, fallback lua.LValue) lua.LValue {
	if v == lua.LNil {
		return fallback
	}
	return v
}

// choice returns the index of a name. An empty name is no choice.
func (s arguments) choice(v lua.LValue, what string, names []string) int {
	i := slices.Index(names, lua.LVAsString(v))
	if i < 0 || names[i] == "" {
		s.RaiseError("%s cannot be %s; choose from %s", what, describe(v), strings.TrimPrefix(strings.Join(names, ", "), ", "))
	}
	return i
}

// fields returns an argument that is a table with no keys but those given.
func (s arguments) fields(n int, names ...string) *lua.LTable {
	return s.onlyFields(s.CheckTable(n), names...)
}

func (s arguments) onlyFields(table *lua.LTable, names ...string) *lua.LTable {
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		s.choice(key, "a field", names)
	}
	return table
}

// name is for what a script calls a timer, a sign, a kind of moth or a stored value. Names are
// stored, so a number keeps all its digits here, as it did in the first version of that format.
func (s arguments) name(v lua.LValue) string {
	name := lua.LVAsString(v)
	if name == "" || len(name) > maxNameBytes || !utf8.ValidString(name) {
		s.RaiseError("a name must be a text of 1 to %d bytes, not %s", maxNameBytes, describe(v))
	}
	return name
}

// text returns something for people to read. nil is the empty text.
func (s arguments) text(v lua.LValue, what string, length int) string {
	text, ok := sandbox.AsText(v)
	if !ok && v != lua.LNil {
		s.RaiseError("%s must be a text, not %s", what, describe(v))
	}
	s.Charge(min(len(text), scriptapi.MaxTextBytes))
	return cleanLine(text, length)
}

// cleanLine makes one line of valid text, cut short if need be. It refuses nothing, because the text may hold
// what a player typed, and no player should be able to make a script fail.
func cleanLine(line string, length int) string {
	const ellipsis = "…"
	const most = scriptapi.MaxTextBytes - len(ellipsis)
	cut := len(line) > most
	line = line[:min(len(line), most)]
	if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
		line, _ = text.Clean(strings.ToValidUTF8(line, ""), math.MaxInt) // the error is for a blank one
	}
	if utf8.RuneCountInString(line) > length {
		line, cut = string([]rune(line)[:length-1]), true
	}
	if cut {
		return line + ellipsis
	}
	return line
}
