package script

import (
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
	// dueAt is the step at which the batch would have been sent, had a worker been free.
	dueAt  int
	world  game.World
	roster []scriptapi.Person

	// and reads these afterwards. The list saved is replaced, and never changed.
	batch     batch
	wants     topicSet
	nextTimer int
	saved     []scriptapi.Saved

	// lastRoster is the roster that was last copied into batch.people.
	lastRoster []scriptapi.Person
	// boardChanged is true when the board must be rebuilt: a script has started, stopped or changed its display.
	boardChanged bool
}

// A pendingScript is about to run: either the current version of a program, or one that resumes after a restart.
type pendingScript struct {
	id      string
	program *program
	resumes *scriptapi.Running
}

// savedAtRoundStart returns the saved state for a new round: stores are kept, and only the pending scripts are running.
func savedAtRoundStart(before []scriptapi.Saved, pending []pendingScript, seed func() game.Random) (after []scriptapi.Saved) {
	for _, e := range pending {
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

// runBatch gives each script the events, and then fires its timers.
func (s *session) runBatch() {
	out := &s.batch.output
	s.batch.world, *out = &s.world, scriptapi.Output{Effects: out.Effects[:0], Lines: out.Lines[:0]}
	s.updatePeople()
	if s.overflowed {
		s.library.config.Log.Warn("scripts missed events, because their workers fell behind", "room", s.code, "waiting", maxQueued)
	}
	for _, script := range s.running {
		s.refillAllowances(script)
	}
	for i := range s.events {
		if e := &s.events[i]; e.topic == newRound {
			s.begin(e.Amount, e.pending)
		} else {
			s.each(func(script *instance) *scriptapi.Failure {
				if s.hasLostItsRound(script) {
					return nil
				}
				return script.handle(e)
			})
		}
	}
	s.each((*instance).fireTimers)
	s.askForTouches()
	s.report()
}

// hasLostItsRound is true of a mode when the batch's world lacks what the mode has put there: the world is
// the lobby's or the next round's by now, or the round was called off before any play.
func (s *session) hasLostItsRound(script *instance) bool {
	w := &s.world
	return script.declared.Mode != nil && (w.Round != s.round || !w.InRound() && w.Elapsed == 0)
}

// askForTouches has the game look for them, which it does only in a round whose scripts want to know.
func (s *session) askForTouches() {
	wanted := slices.ContainsFunc(s.running, func(script *instance) bool { return len(script.handlers[playerTouch]) > 0 })
	if wanted && !s.world.Contest.Touches && s.world.InRound() {
		s.batch.output.Effects = append(s.batch.output.Effects, game.ListenForTouches{})
	}
}

func (s *session) updatePeople() {
	if s.batch.people == nil {
		s.batch.people = map[int]scriptapi.Person{}
	}
	if len(s.lastRoster) > 0 && len(s.lastRoster) == len(s.roster) && &s.lastRoster[0] == &s.roster[0] {
		return
	}
	s.lastRoster = s.roster
	for _, p := range s.roster {
		s.batch.people[p.ID] = p
	}
}

// refillAllowances pays a script for the time since its last batch. If the workers were late, the
// events of all that time come at once, so what it earned meanwhile is not capped.
func (s *session) refillAllowances(script *instance) {
	due := max(s.dueAt, script.step)
	for _, a := range script.allowances() {
		a.Trim()
		a.Earn(script.step, due)
		a.EarnBacklog(due, s.world.Step)
	}
	script.cost.Steps += int64(s.world.Step - script.step)
	script.step = s.world.Step
	if s.overflowed {
		script.cost.Overruns++
	}
}

// each calls visit on every running script, and switches off those that fail.
func (s *session) each(visit func(*instance) *scriptapi.Failure) {
	s.running = slices.DeleteFunc(s.running, func(script *instance) bool { return !s.try(script, visit) })
}

// try calls visit and reports whether it succeeded. If not, the effects and lines that it made are discarded.
func (s *session) try(script *instance, visit func(*instance) *scriptapi.Failure) (ok bool) {
	out := &s.batch.output
	effects, lines, reason := len(out.Effects), len(out.Lines), out.Reason
	var failure *scriptapi.Failure
	defer func() {
		cause := recover()
		if cause != nil {
			s.library.config.Log.Error("running a script panicked", "script", script.ID, "cause", cause, "stack", string(debug.Stack()))
			failure = script.failure(0, "a fault in the server, which has been logged")
		}
		ok = failure == nil
		if !ok {
			out.Effects, out.Lines, out.Reason = out.Effects[:effects], out.Lines[:lines], reason
			s.library.recordCost(script)
			s.fail(failure)
		}
	}()
	failure = visit(script)
	return
}

func (s *session) fail(failure *scriptapi.Failure) {
	s.batch.output.Failures, s.boardChanged = append(s.batch.output.Failures, *failure), true
	s.library.recordFailure(s.code, failure)
	s.saved = slices.Clone(s.saved)
	s.saved[indexOf(s.saved, failure.ID)].Running = nil
}

// begin discards the last round's Lua states, and starts the next round's scripts.
func (s *session) begin(round int, pending []pendingScript) {
	s.report()
	out := &s.batch.output
	out.Effects, s.running, s.round, s.boardChanged = out.Effects[:0], nil, round, true
	s.saved = savedAtRoundStart(s.saved, pending, func() game.Random { return game.Random(s.random.Next()) })
	for i, e := range pending {
		p, failure := e.program, (*scriptapi.Failure)(nil)
		if p == nil {
			p, failure = s.library.restoredProgram(e.id, e.resumes)
		}
		if failure != nil {
			s.fail(failure)
			continue
		}
		script := s.library.instanceFor(p, s.saved[i], s.code)
		script.step = s.dueAt
		s.refillAllowances(script)
		started := s.try(script, s.start)
		if started {
			s.running = append(s.running, script)
		}
	}
}

func (s *session) start(script *instance) *scriptapi.Failure {
	failure := script.run()
	if failure != nil {
		return failure
	}
	script.batch = &s.batch
	if script.started || s.hasLostItsRound(script) {
		return nil
	}
	script.started = true
	s.library.countRound(script.ID)
	return script.callHandlers(roundStart)
}

// report gathers what the loop needs until the next batch: the wanted topics, the next timer, the saved state and the board.
func (s *session) report() {
	s.batch.output.Round, s.wants, s.nextTimer = s.round, 0, never
	for _, script := range s.running {
		s.wants, s.nextTimer = s.wants|script.wants(), min(s.nextTimer, script.nextTimer())
		s.boardChanged = s.boardChanged || script.displayChanged
		i, stored := indexOf(s.saved, script.ID), script.store.changed
		saved := script.save()
		if stored || saved.Running != s.saved[i].Running {
			s.saved = slices.Clone(s.saved)
			s.saved[i] = saved
		}
		s.library.recordCost(script)
	}
	if !s.boardChanged {
		return
	}
	board := &scriptapi.Board{}
	for _, script := range s.running {
		board.Panels = append(board.Panels, scriptapi.Panel{Rule: script.Rule, Display: script.saved.Running.Display, Translated: script.translated})
		for _, v := range script.verbs {
			board.Verbs = append(board.Verbs, v.Verb)
		}
	}
	s.batch.output.Board, s.boardChanged = board, false
}
