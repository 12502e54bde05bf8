package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
)

// An instance is one script in one round of one room. Its state is made for it and dies with it.
type instance struct {
	arguments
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
	messages     messageReader
	// declaredTranslations is nil, except in the run that loads the script: a round need not read them again.
	declaredTranslations translations
	// templates are the kinds of moth that it has defined. The world gets them only in a later step.
	templates []game.Template

	effects, lines sandbox.Allowance
	// step is the world's when the allowances were last topped up.
	step                        int
	started                     bool
	slowCalls, untilMemoryCheck int
	// displayChanged and timersChanged are true if those have changed since the last save.
	displayChanged, timersChanged bool
	// saved is what save last returned.
	saved scriptapi.Saved
	cost  Cost
}

// newInstance does all that is the same for every script, so that the pool can do it ahead of time.
func newInstance() *instance {
	s := &instance{
		arguments: arguments{sandbox.New()}, players: map[int]*lua.LUserData{},
		effects: effectAllowance.Full(), lines: lineAllowance.Full(),
	}
	s.messages.instance = s
	declarationAPI{s}.register()
	worldAPI{s}.register()
	effectAPI{s}.register()
	displayAPI{s}.register()
	timerAPI{s}.register()
	storeAPI{s}.register()
	modeAPI{s}.register()
	roleAPI{s}.register()
	propAPI{s}.register()
	return s
}

// run runs the script's top level.
func (s *instance) run() *scriptapi.Failure {
	return s.call(s.NewFunctionFromProto(s.code))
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

// call runs a Lua function. A failure switches the script off, except that a handler may be cut short a few times.
func (s *instance) call(function lua.LValue, args ...lua.LValue) *scriptapi.Failure {
	usage, err := s.Run(function, args...)
	s.cost.add(usage.Instructions, usage.Took)
	s.untilMemoryCheck -= max(usage.Instructions, int(usage.Busy/(memoryCheckTime/memoryCheckEvery)))
	switch {
	case err == nil:
	case !errors.Is(err, sandbox.ErrTooSlow) || s.batch == nil: // a top level that was cut short is a failure
		return s.failure(err.Line, err.Err.Error())
	default:
		s.cost.Overruns++
		s.slowCalls++
		s.untilMemoryCheck = 0
		if s.slowCalls >= maxSlowCalls {
			return s.failure(err.Line, fmt.Sprintf("%v, %d times in this round", err.Err, maxSlowCalls))
		}
	}
	if s.untilMemoryCheck > 0 {
		return nil
	}
	s.untilMemoryCheck = memoryCheckEvery
	return s.checkMemory(function.(*lua.LFunction))
}

// checkMemory reports a failure at the first line of the function that has just run.
func (s *instance) checkMemory(last *lua.LFunction) *scriptapi.Failure {
	roots := slices.Concat(s.handlers[:]...)
	for _, v := range s.verbs {
		roots = append(roots, v.handler)
	}
	err := s.CheckMemory(roots...)
	switch {
	case err == nil:
		return nil
	case last.IsG:
		return s.failure(0, err.Error())
	}
	return s.failure(last.Proto.LineDefined, err.Error())
}

func (s *instance) allowances() [3]*sandbox.Allowance {
	return [...]*sandbox.Allowance{&s.Fuel, &s.effects, &s.lines}
}

// save returns the script's state as an immutable value. Parts that have not changed are shared with the last one.
func (s *instance) save() scriptapi.Saved {
	running := *s.saved.Running
	running.Started, running.Random = s.started, s.Random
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
	s.saved, s.started, s.Random = saved, r.Started, r.Random
	s.timers, s.display, s.store = slices.Clone(r.Timers), cloneDisplay(r.Display), storeOf(saved.Store)
}

func cloneDisplay(d scriptapi.Display) scriptapi.Display {
	d.Own, d.OwnParts, d.Signs = maps.Clone(d.Own), maps.Clone(d.OwnParts), slices.Clone(d.Signs)
	d.Meters, d.Labels = slices.Clone(d.Meters), slices.Clone(d.Labels)
	return d
}
