// Package sandbox is a metered Lua 5.1 that reaches nothing outside itself.
//
// It runs on gopher-lua, which differs from Lua 5.1 in its compiler, its conversions and its
// library. rewrite.go steers the syntax tree round the compiler's faults, and the other files
// replace the functions that are wrong or unbounded. The tests hold the result to lua5.1 itself,
// and docs/script-api.md lists the differences that remain.
package sandbox

import (
	"context"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/game"
)

func init() { lua.MaxArrayIndex = maxList }

// keptGlobals is all that is taken from gopher-lua's globals: nothing that loads code, or reaches a
// file, the process or another function's environment.
var keptGlobals = []string{"_G", "_VERSION", "getmetatable", "ipairs", "rawequal", "rawget", "select", "setmetatable", "type", "table"}

// State is one script's Lua. Its globals and metatables outlive the script, so it must not be reused.
type State struct {
	// LState is the thread that is running, which changes inside pcall.
	*lua.LState
	// Now is the clock that calls are timed by.
	Now func() time.Time
	// Fuel is the instructions that the script may still run.
	Fuel Allowance
	// Random is the generator of math.random.
	Random game.Random

	meter meter
	// threads are pcall's, one for each depth, and depth is how many are in use.
	threads []*lua.LState
	depth   int
	// entry is the bottom frame of every thread, and errorLine where it last saw an error raised.
	entry     *lua.LFunction
	errorLine int
}

// New returns a state with Lua's basic functions and its string, table and math libraries.
func New() *State {
	s := &State{Now: time.Now, Fuel: Instructions.Full()}
	s.LState = lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxCalls + 1, // the entry frame is not the script's
		RegistrySize: 256, RegistryGrowStep: 256, RegistryMaxSize: maxStackValues,
	})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable} {
		s.Push(s.NewFunction(open))
		s.Call(0, 0)
	}
	s.G.Global.ForEach(func(name, _ lua.LValue) {
		if !slices.Contains(keptGlobals, name.String()) {
			s.G.Global.RawSet(name, lua.LNil)
		}
	})
	for _, open := range []func(*State){openBase, openErrors, openMath, openString, openTable, openOperators} {
		open(s)
	}
	s.meter = meter{Context: context.Background(), state: s, untilClock: clockEvery}
	s.SetContext(&s.meter)
	return s
}

// Functions are Go's side of some Lua functions. Each returns how many values it has pushed.
type Functions map[string]func() int

// Register puts functions in a global table or, if table is empty, among the globals.
func (s *State) Register(table string, list Functions) {
	into := s.library(table)
	for name, f := range list {
		into.RawSetString(name, s.Function(f))
	}
}

// Function makes a Lua function of f, which reads its arguments from the state.
func (s *State) Function(f func() int) *lua.LFunction {
	return s.NewFunction(func(*lua.LState) int { return f() })
}

// builtins are like Functions, but are not tied to one state.
type builtins map[string]func(*State) int

func (s *State) install(into *lua.LTable, list builtins) {
	for name, f := range list {
		into.RawSetString(name, s.NewFunction(func(*lua.LState) int { return f(s) }))
	}
}

// library returns a global table, which it makes if need be; or for an empty name the globals.
func (s *State) library(name string) *lua.LTable {
	if name == "" {
		return s.G.Global
	}
	table, ok := s.GetGlobal(name).(*lua.LTable)
	if !ok {
		table = s.CreateTable(0, 0)
		s.SetGlobal(name, table)
	}
	return table
}

// before makes one of gopher-lua's own functions call prepare first, to meter it or correct its arguments.
func (s *State) before(table *lua.LTable, name string, prepare func()) {
	plain := table.RawGetString(name).(*lua.LFunction).GFunction
	table.RawSetString(name, s.Function(func() int {
		prepare()
		return plain(s.LState)
	}))
}

// Return pushes a function's results, and returns how many there are.
func (s *State) Return(values ...lua.LValue) int {
	for _, v := range values {
		s.Push(v)
	}
	return len(values)
}

// call calls a Lua value, and returns its first result.
func (s *State) call(function lua.LValue, args ...lua.LValue) lua.LValue {
	s.Push(function)
	s.Call(s.Return(args...), 1)
	result := s.Get(-1)
	s.Pop(1)
	return result
}

// FunctionNames lists the functions among the globals and in global tables, such as "pairs" and "math.floor".
func (s *State) FunctionNames() (names []string) {
	s.G.Global.ForEach(func(name, value lua.LValue) {
		switch value := value.(type) {
		case *lua.LFunction:
			if operators[name.String()] == nil {
				names = append(names, name.String())
			}
		case *lua.LTable:
			value.ForEach(func(field, member lua.LValue) {
				if value != s.G.Global && member.Type() == lua.LTFunction {
					names = append(names, name.String()+"."+field.String())
				}
			})
		}
	})
	slices.Sort(names)
	return names
}
