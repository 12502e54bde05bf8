package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
)

// never is when the next timer is due, if there is none.
const never = math.MaxInt

// timerAPI is the table `timer`.
type timerAPI struct{ *instance }

// Timers are names and not functions, so that they can be saved. They go by the round's clock, and
// so wait through a countdown and a pause.
func (s timerAPI) register() {
	s.Register("timer", sandbox.Functions{
		"after": func() int { return s.setTimer(0, false) },
		"every": func() int { return s.setTimer(second/10, true) },
		"cancel": func() int {
			s.cancel(s.name(s.Get(1)))
			return 0
		},
		"left": func() int {
			name := s.name(s.Get(1))
			if i := slices.IndexFunc(s.timers, func(t scriptapi.Timer) bool { return t.Name == name }); i >= 0 {
				return s.Return(seconds(max(s.timers[i].Due-s.world().Elapsed, 0)))
			}
			return s.Return(lua.LNil)
		},
	})
}

func (s timerAPI) setTimer(shortest int, repeats bool) int {
	name, steps := s.name(s.Get(1)), s.number(s.Get(2), "the seconds", inSeconds, game.Range{Low: shortest, High: 3600 * second})
	t := scriptapi.Timer{Name: name, Due: s.world().Elapsed + max(steps, 1)}
	if repeats {
		t.Every = steps
	}
	s.cancel(name)
	if len(s.timers) >= maxTimers {
		s.RaiseError("a script may have %d timers running", maxTimers)
	}
	s.schedule(t)
	return 0
}

// schedule keeps the timers in the order in which they are due.
func (s *instance) schedule(t scriptapi.Timer) {
	i := 0
	for i < len(s.timers) && s.timers[i].Due <= t.Due {
		i++
	}
	s.timersChanged, s.timers = true, slices.Insert(s.timers, i, t)
}

func (s *instance) cancel(name string) {
	s.timersChanged, s.timers = true, slices.DeleteFunc(s.timers, func(t scriptapi.Timer) bool { return t.Name == name })
}

func (s *instance) nextTimer() int {
	if len(s.timers) == 0 {
		return never
	}
	return s.timers[0].Due
}

// fireTimers fires each that is due, once: one that repeats skips the turns that it has missed.
func (s *instance) fireTimers() *scriptapi.Failure {
	for w := s.batch.world; w.InRound() && s.nextTimer() <= w.Elapsed; {
		t := s.timers[0]
		s.cancel(t.Name)
		if t.Every > 0 {
			t.Due += ((w.Elapsed-t.Due)/t.Every + 1) * t.Every
			s.schedule(t)
		}
		failure := s.callHandlers(timerFired, lua.LString(t.Name))
		if failure != nil {
			return failure
		}
	}
	return nil
}
