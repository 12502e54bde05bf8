package script

import (
	"fmt"
	"runtime/debug"
	"slices"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
)

// A session is the workers' side of one room's scripts.
type session struct {
	library *Library
	code    string
	random  game.Random
	running []*instance
	round   int

	// The loop fills these in,
	events     []event
	overflowed bool
	world      game.World
	company    []scriptapi.Person

	// and reads these afterwards. The list saved is replaced, and never changed.
	scene     scene
	wants     topicSet
	nextTimer int
	saved     []scriptapi.Saved

	// known is the company that the scene's people were last taken from.
	known []scriptapi.Person
	// recast is true when the board must be made anew, because scripts have come or gone.
	recast bool
}

// An entrant is a script that is about to run: today's program, or else one that a restart interrupted.
type entrant struct {
	id      string
	program *program
	resumes *scriptapi.Running
}

// enrol returns the saved scripts as a new round finds them: every store is kept, and only its entrants are running.
func enrol(before []scriptapi.Saved, entrants []entrant, seed func() game.Random) (after []scriptapi.Saved) {
	for _, e := range entrants {
		saved := scriptapi.Saved{ID: e.id, Running: e.resumes}
		if e.resumes == nil {
			saved.Running = &scriptapi.Running{File: e.program.file, Source: e.program.source, Random: seed()}
		}
		if i := indexOf(before, e.id); i >= 0 {
			saved.Store = before[i].Store
		}
		after = append(after, saved)
	}
	for _, old := range before {
		if len(old.Store) > 0 && indexOf(after, old.ID) < 0 && len(after) < maxStores {
			after = append(after, scriptapi.Saved{ID: old.ID, Store: old.Store})
		}
	}
	return after
}

func indexOf(list []scriptapi.Saved, id string) int {
	return slices.IndexFunc(list, func(s scriptapi.Saved) bool { return s.ID == id })
}

// consult gives each script the events, and then its timers.
func (s *session) consult() {
	v := &s.scene.output
	s.scene.world, *v = &s.world, scriptapi.Output{Effects: v.Effects[:0], Lines: v.Lines[:0]}
	s.meetPeople()
	s.each(s.catchUp)
	for i := range s.events {
		if e := &s.events[i]; e.topic == newRound {
			s.begin(e.Amount, e.entrants)
		} else {
			s.each(func(script *instance) *scriptapi.Failure { return script.handle(e) })
		}
	}
	s.each((*instance).ringTimers)
	s.report()
}

func (s *session) meetPeople() {
	if s.scene.people == nil {
		s.scene.people = map[int]scriptapi.Person{}
	}
	if len(s.known) > 0 && len(s.known) == len(s.company) && &s.known[0] == &s.company[0] {
		return
	}
	s.known = s.company
	for _, p := range s.company {
		s.scene.people[p.ID] = p
	}
}

func (s *session) catchUp(script *instance) *scriptapi.Failure {
	for _, a := range []*allowance{&script.meter.fuel, &script.effects, &script.lines} {
		a.earn(script.step, s.world.Step)
	}
	script.cost.Steps += int64(s.world.Step - script.step)
	if script.step = s.world.Step; s.overflowed {
		return script.overran(0, fmt.Sprintf("too slow: over %d events were waiting", maxQueued))
	}
	return nil
}

// each visits the running scripts, and switches off those that fail.
func (s *session) each(visit func(*instance) *scriptapi.Failure) {
	s.running = slices.DeleteFunc(s.running, func(script *instance) bool { return !s.try(script, visit) })
}

// try reports whether a script survives a visit. If it does not, nothing that it did in it counts.
func (s *session) try(script *instance, visit func(*instance) *scriptapi.Failure) (ok bool) {
	v := &s.scene.output
	effects, lines := len(v.Effects), len(v.Lines)
	var failure *scriptapi.Failure
	defer func() {
		if cause := recover(); cause != nil {
			s.library.config.Log.Error("running a script panicked", "script", script.ID, "cause", cause, "stack", string(debug.Stack()))
			failure = script.failure(0, "a fault in the server, which has been logged")
		}
		if ok = failure == nil; !ok {
			v.Effects, v.Lines = v.Effects[:effects], v.Lines[:lines]
			s.library.charge(script)
			s.fail(failure)
		}
	}()
	failure = visit(script)
	return
}

func (s *session) fail(failure *scriptapi.Failure) {
	s.scene.output.Failures, s.recast = append(s.scene.output.Failures, *failure), true
	s.library.failed(s.code, failure)
	s.saved = slices.Clone(s.saved)
	s.saved[indexOf(s.saved, failure.ID)].Running = nil
}

// begin ends the last round's scripts, whose states nobody sees again, and starts the next one's.
func (s *session) begin(round int, entrants []entrant) {
	s.report()
	v := &s.scene.output
	v.Effects, s.running, s.round, s.recast = v.Effects[:0], nil, round, true
	s.saved = enrol(s.saved, entrants, func() game.Random { return game.Random(s.random.Next()) })
	for i, e := range entrants {
		p, failure := e.program, (*scriptapi.Failure)(nil)
		if p == nil {
			p, failure = s.library.revive(e.id, e.resumes)
		}
		if failure != nil {
			s.fail(failure)
			continue
		}
		script := s.library.fresh(p, s.saved[i], s.code)
		if script.step = s.world.Step; s.try(script, s.start) {
			s.running = append(s.running, script)
		}
	}
}

func (s *session) start(script *instance) *scriptapi.Failure {
	if failure := script.run(); failure != nil {
		return failure
	}
	if script.scene = &s.scene; script.started {
		return nil
	}
	script.started = true
	s.library.began(script.ID)
	return script.hear(roundStart)
}

// report gathers what the loop needs to know until the next consultation.
func (s *session) report() {
	s.scene.output.Round, s.wants, s.nextTimer = s.round, 0, never
	for _, script := range s.running {
		s.wants, s.nextTimer = s.wants|script.wants(), min(s.nextTimer, script.nextTimer())
		s.recast = s.recast || script.redrawn
		i, stored := indexOf(s.saved, script.ID), script.store.changed
		if saved := script.save(); stored || saved.Running != s.saved[i].Running {
			s.saved = slices.Clone(s.saved)
			s.saved[i] = saved
		}
		s.library.charge(script)
	}
	if !s.recast {
		return
	}
	board := &scriptapi.Board{}
	for _, script := range s.running {
		board.Panels = append(board.Panels, scriptapi.Panel{Rule: script.Rule, Display: script.saved.Running.Display})
		for _, v := range script.verbs {
			board.Verbs = append(board.Verbs, v.Verb)
		}
	}
	s.scene.output.Board, s.recast = board, false
}
