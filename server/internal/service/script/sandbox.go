package script

import (
	"context"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/game"
)

func init() { lua.MaxArrayIndex = maxList }

// keptGlobals is all that stays of Lua's own globals: nothing that loads code, or reaches a file,
// the process or another function's environment.
var keptGlobals = []string{
	"_G", "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget",
	"rawset", "select", "setmetatable", "tonumber", "tostring", "type", "unpack", "xpcall", "math", "string", "table",
}

// A sandbox is a Lua state that reaches nothing outside itself, and in which all work is metered.
type sandbox struct {
	*lua.LState
	meter  meter
	random game.Random
}

func (s *sandbox) open() {
	s.LState = lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxCalls,
		RegistrySize: 256, RegistryGrowStep: 256, RegistryMaxSize: maxStackValues,
	})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString, lua.OpenTable} {
		s.Push(s.NewFunction(open))
		s.Call(0, 0)
	}
	s.G.Global.ForEach(func(name, _ lua.LValue) {
		if !slices.Contains(keptGlobals, name.String()) {
			s.G.Global.RawSet(name, lua.LNil)
		}
	})
	s.boundStrings()
	s.boundTables()
	s.Register("math", functions{"random": s.mathRandom, "randomseed": s.mathRandomSeed})
	s.meter = meter{Context: context.Background(), fuel: instructionAllowance.full(), untilClock: clockEvery}
	s.SetContext(&s.meter)
}

// functions are Go's side of some Lua functions. Each returns how many values it has pushed.
type functions map[string]func() int

// Register puts functions in a global table or, if table is empty, among the globals.
func (s *sandbox) Register(table string, list functions) {
	into := s.G.Global
	if table != "" {
		into = s.library(table)
	}
	for name, f := range list {
		into.RawSetString(name, s.Function(f))
	}
}

func (s *sandbox) library(name string) *lua.LTable {
	table, ok := s.GetGlobal(name).(*lua.LTable)
	if !ok {
		table = s.CreateTable(0, 0)
		s.SetGlobal(name, table)
	}
	return table
}

func (s *sandbox) Function(f func() int) *lua.LFunction {
	return s.NewFunction(func(*lua.LState) int { return f() })
}

// Charge meters work that Go does for a script, in instructions. It raises an error if the script must stop.
func (s *sandbox) Charge(instructions int) {
	if !s.meter.spend(instructions) {
		s.RaiseError("%s", s.meter.stop.Error())
	}
}

// chargeBefore makes one of Lua's own functions charge before it runs.
func (s *sandbox) chargeBefore(table *lua.LTable, name string, cost func() int) {
	plain := table.RawGetString(name).(*lua.LFunction).GFunction
	table.RawSetString(name, s.Function(func() int {
		s.Charge(cost())
		return plain(s.LState)
	}))
}

// Return pushes a function's results, and returns how many there are.
func (s *sandbox) Return(values ...lua.LValue) int {
	for _, v := range values {
		s.Push(v)
	}
	return len(values)
}

func (s *sandbox) mathRandom() int {
	low, high := 1, 0
	switch s.GetTop() {
	case 0:
		return s.Return(lua.LNumber(float64(s.random.Next()>>11) / (1 << 53)))
	case 1:
		high = s.Int(1)
	default:
		low, high = s.Int(1), s.Int(2)
	}
	if low > high {
		s.RaiseError("there is no number from %d to %d to choose", low, high)
	}
	return s.Return(lua.LNumber(s.random.Between(low, high)))
}

func (s *sandbox) mathRandomSeed() int {
	s.random = game.Random(math.Float64bits(float64(s.CheckNumber(1))))
	return 0
}

// Int returns an argument without its fraction. What Go makes of a huge float depends on the processor.
func (s *sandbox) Int(n int) int {
	f := float64(s.CheckNumber(n))
	if math.IsNaN(f) {
		s.ArgError(n, "it is not a number")
	}
	return int(max(math.MinInt32, min(f, math.MaxInt32)))
}

func (s *sandbox) IntOr(n, fallback int) int {
	if s.Get(n) == lua.LNil {
		return fallback
	}
	return s.Int(n)
}
