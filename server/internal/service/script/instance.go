package script

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
)

// An instance is one script in one round of one room. Its state is made for it and dies with it.
type instance struct {
	sandbox
	*program
	// batch is nil while the script's top level runs.
	batch *batch
	print func(text string)

	// declared is the name and description that the script gave to rule{}.
	declared scriptapi.Rule
	handlers [topics][]lua.LValue
	verbs    []verb
	players  map[int]*lua.LUserData
	// playerFields is the metatable of every player.
	playerFields *lua.LTable
	store        store
	timers       []scriptapi.Timer
	display      scriptapi.Display
	// templates are the kinds of moth that it has defined. The world gets them only in a later step.
	templates []game.Template

	effects, lines allowance
	// step is the world's when the allowances were last topped up.
	step                       int
	started                    bool
	overruns, untilMemoryCheck int
	// displayChanged and timersChanged are true if those have changed since the last save.
	displayChanged, timersChanged bool
	// saved is what save last returned.
	saved scriptapi.Saved
	cost  Cost
}

// newInstance does all that is the same for every script, so that the pool can do it ahead of time.
func newInstance() *instance {
	s := &instance{players: map[int]*lua.LUserData{}, effects: effectAllowance.full(), lines: lineAllowance.full()}
	s.open()
	declarationAPI{s}.register()
	worldAPI{s}.register()
	effectAPI{s}.register()
	displayAPI{s}.register()
	timerAPI{s}.register()
	storeAPI{s}.register()
	return s
}

// run runs the script's top level.
func (s *instance) run() *scriptapi.Failure {
	return s.call(s.NewFunctionFromProto(s.proto))
}

// callHandlers calls the handlers of a topic. One that they add or remove counts from the next event.
func (s *instance) callHandlers(t topic, args ...lua.LValue) *scriptapi.Failure {
	s.cost.handled |= 1 << t
	for _, handler := range s.handlers[t] {
		failure := s.call(handler, args...)
		if failure != nil {
			return failure
		}
	}
	return nil
}

// call runs a Lua function. A failure switches the script off. An overrun does so only after maxOverruns.
func (s *instance) call(function lua.LValue, args ...lua.LValue) *scriptapi.Failure {
	m := &s.meter
	m.begin()
	began, fuel := m.read, m.fuel.left
	s.Push(function)
	err := s.PCall(s.Return(args...), 0, nil)
	s.cost.add(fuel-m.fuel.left, m.now().Sub(began))
	s.untilMemoryCheck -= max(fuel-m.fuel.left, int(m.took/(memoryCheckTime/memoryCheckEvery)))

	line, message := locate(err)
	switch {
	case errors.Is(m.stop, errOverrun) && s.batch != nil: // a top level that was cut short is a failure
		failure := s.countOverrun(line, m.stop.Error())
		if failure != nil {
			return failure
		}
		s.untilMemoryCheck = 0
	case m.stop != nil:
		return s.failure(line, m.stop.Error())
	case err != nil:
		return s.failure(line, message)
	}
	if s.untilMemoryCheck <= 0 {
		s.untilMemoryCheck = memoryCheckEvery
		err := checkMemory(s.roots())
		if err != nil {
			if f := function.(*lua.LFunction); !f.IsG {
				line = f.Proto.LineDefined
			}
			return s.failure(line, err.Error())
		}
	}
	return nil
}

func (s *instance) countOverrun(line int, why string) *scriptapi.Failure {
	s.cost.Overruns++
	s.overruns++
	if s.overruns < maxOverruns {
		return nil
	}
	return s.failure(line, fmt.Sprintf("%s, and it has fallen behind %d times in this round", why, maxOverruns))
}

func (s *instance) roots() []lua.LValue {
	roots := append(slices.Concat(s.handlers[:]...), s.G.Global, s.GetMetatable(lua.LString("")))
	for _, v := range s.verbs {
		roots = append(roots, v.handler)
	}
	return roots
}

var position = regexp.MustCompile(`\b` + chunkName + `:(\d+): ?`)

// locate splits one of Lua's errors into its line and the rest.
func locate(err error) (line int, message string) {
	raised, ok := errors.AsType[*lua.ApiError](err)
	if !ok {
		return 0, ""
	}
	message = raised.Object.String()
	if !lua.LVCanConvToString(raised.Object) {
		message = fmt.Sprintf("error was called with a %s", raised.Object.Type())
	}
	if found := position.FindStringSubmatch(message + "\n" + raised.StackTrace); found != nil {
		line, _ = strconv.Atoi(found[1])
	}
	return line, position.ReplaceAllString(message, "")
}

// save returns the script's state as an immutable value. Parts that have not changed are shared with the last one.
func (s *instance) save() scriptapi.Saved {
	running := *s.saved.Running
	running.Started, running.Random = s.started, s.random
	if s.timersChanged {
		running.Timers = slices.Clone(s.timers)
	}
	if s.displayChanged {
		running.Display = cloneDisplay(s.display)
	}
	if s.store.changed {
		s.saved.Store = maps.Clone(s.store.values)
	}
	if s.timersChanged || s.displayChanged || running.Started != s.saved.Running.Started || running.Random != s.saved.Running.Random {
		s.saved.Running = new(running)
	}
	s.timersChanged, s.displayChanged, s.store.changed = false, false, false
	return s.saved
}

// restore loads a saved state. It comes before the top level, which may read the store.
func (s *instance) restore(saved scriptapi.Saved) {
	r := saved.Running
	s.saved, s.started, s.random = saved, r.Started, r.Random
	s.timers, s.display, s.store = slices.Clone(r.Timers), cloneDisplay(r.Display), storeOf(saved.Store)
}

func cloneDisplay(d scriptapi.Display) scriptapi.Display {
	return scriptapi.Display{Status: d.Status, Own: maps.Clone(d.Own), Signs: slices.Clone(d.Signs)}
}
