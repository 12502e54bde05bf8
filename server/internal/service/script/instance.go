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
	// scene is nil while the script's top level runs.
	scene *scene
	print func(text string)

	// declared is what the top level called itself.
	declared scriptapi.Rule
	handlers [topics][]lua.LValue
	verbs    []verb
	players  map[int]*lua.LUserData
	// playerFields is the metatable of every player.
	playerFields *lua.LTable
	store        store
	timers       []scriptapi.Timer
	display      scriptapi.Display
	// templates are those that it has defined, which the world may not have heard of yet.
	templates []game.Template

	effects, lines allowance
	// step is the world's when the allowances were last topped up.
	step                  int
	started               bool
	overruns, untilCensus int
	// redrawn and rewound say that the display, and the timers, have changed since they were last copied.
	redrawn, rewound bool
	// saved is the last copy.
	saved scriptapi.Saved
	cost  Cost
}

// newInstance does all that is the same for every script, so that the pool can do it ahead of time.
func newInstance() *instance {
	s := &instance{players: map[int]*lua.LUserData{}, effects: effectAllowance.full(), lines: lineAllowance.full()}
	s.open()
	s.offerDeclarations()
	s.offerWorld()
	s.offerEffects()
	s.offerDisplay()
	s.offerTimers()
	s.offerStore()
	return s
}

// run runs the script's top level.
func (s *instance) run() *scriptapi.Failure {
	return s.call(s.NewFunctionFromProto(s.proto))
}

// hear calls the handlers of a topic. One that they add or remove counts from the next event.
func (s *instance) hear(t topic, args ...lua.LValue) *scriptapi.Failure {
	s.cost.heard |= 1 << t
	for _, handler := range s.handlers[t] {
		if failure := s.call(handler, args...); failure != nil {
			return failure
		}
	}
	return nil
}

// call runs a Lua function. A failure is the end of the script; an overrun is forgiven until there are too many.
func (s *instance) call(function lua.LValue, args ...lua.LValue) *scriptapi.Failure {
	m := &s.meter
	m.begin()
	began, fuel := m.read, m.fuel.left
	s.Push(function)
	err := s.PCall(s.give(args...), 0, nil)
	s.cost.add(fuel-m.fuel.left, m.now().Sub(began))
	s.untilCensus -= max(fuel-m.fuel.left, int(m.took/(censusTime/censusEvery)))

	line, message := locate(err)
	switch {
	case errors.Is(m.stop, errOverrun) && s.scene != nil: // half a top level is no script
		if failure := s.overran(line, m.stop.Error()); failure != nil {
			return failure
		}
		s.untilCensus = 0
	case m.stop != nil:
		return s.failure(line, m.stop.Error())
	case err != nil:
		return s.failure(line, message)
	}
	if s.untilCensus <= 0 {
		s.untilCensus = censusEvery
		if err := census(s.roots()); err != nil {
			if f := function.(*lua.LFunction); !f.IsG {
				line = f.Proto.LineDefined
			}
			return s.failure(line, err.Error())
		}
	}
	return nil
}

func (s *instance) overran(line int, why string) *scriptapi.Failure {
	s.cost.Overruns++
	if s.overruns++; s.overruns < maxOverruns {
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
	if message = raised.Object.String(); !lua.LVCanConvToString(raised.Object) {
		message = fmt.Sprintf("error was called with a %s", raised.Object.Type())
	}
	if found := position.FindStringSubmatch(message + "\n" + raised.StackTrace); found != nil {
		line, _ = strconv.Atoi(found[1])
	}
	return line, position.ReplaceAllString(message, "")
}

// save returns a copy that shares nothing with the script that may change. It copies only what has.
func (s *instance) save() scriptapi.Saved {
	running := *s.saved.Running
	running.Started, running.Random = s.started, s.random
	if s.rewound {
		running.Timers = slices.Clone(s.timers)
	}
	if s.redrawn {
		running.Display = cloneDisplay(s.display)
	}
	if s.store.changed {
		s.saved.Store = maps.Clone(s.store.values)
	}
	if s.rewound || s.redrawn || running.Started != s.saved.Running.Started || running.Random != s.saved.Running.Random {
		s.saved.Running = new(running)
	}
	s.rewound, s.redrawn, s.store.changed = false, false, false
	return s.saved
}

// restore takes up from a copy. It comes before the top level, which may read the store.
func (s *instance) restore(saved scriptapi.Saved) {
	r := saved.Running
	s.saved, s.started, s.random = saved, r.Started, r.Random
	s.timers, s.display, s.store = slices.Clone(r.Timers), cloneDisplay(r.Display), storeOf(saved.Store)
}

func cloneDisplay(d scriptapi.Display) scriptapi.Display {
	return scriptapi.Display{Status: d.Status, Own: maps.Clone(d.Own), Signs: slices.Clone(d.Signs)}
}
