package script

import (
	"slices"
	"sync/atomic"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
)

// The states of a runner: idle and finished mean that the loop owns its session, and working that a worker does.
const (
	idle int32 = iota
	working
	finished
)

// A runner is the loop's side of one room's scripts. It hands its session to a worker with one batch
// of events at a time, and does not touch the session until the worker has finished. So it needs no lock.
type runner struct {
	library *Library
	state   atomic.Int32
	session session

	// queue is the events for the next batch, and overflowed is true if some did not fit.
	queue      []event
	overflowed bool
	// final is the world as a round left it, while the first finalEvents of the queue are that round's.
	final       *game.World
	finalEvents int
	// wants is the topics that the scripts have handlers for, and nextTimer when their first timer is due.
	wants     topicSet
	nextTimer int
	// step and elapsed are the world's at the last Consult, and ticks is the steps of play since the last tick event.
	step, elapsed, ticks int
	// dueAt is the step since which there has been work for the scripts, or never.
	dueAt int
	saved []scriptapi.Saved
}

// NewRunner returns the scripts' side of a room. saved is what Save returned during round, before a restart.
func (l *Library) NewRunner(code string, seed uint64, round int, saved []scriptapi.Saved) scriptapi.Runner {
	r := &runner{library: l, nextTimer: never, elapsed: never, dueAt: never}
	r.session = session{library: l, code: code, random: game.Random(seed)}
	r.saved = slices.Clone(saved)
	var pending []pendingScript
	for _, s := range saved {
		if s.Running != nil {
			pending = append(pending, pendingScript{id: s.ID, resumes: s.Running})
		}
	}
	r.session.saved = r.saved
	r.queueRound(round, pending)
	return r
}

func (r *runner) Begin(round int, ids []string) {
	var pending []pendingScript
	for _, id := range ids {
		if p := r.library.program(id); p != nil {
			pending = append(pending, pendingScript{id: id, program: p})
		}
	}
	r.elapsed, r.ticks = 0, 0
	r.queueRound(round, pending)
}

// queueRound queues the start of a round's scripts. Until they have registered their handlers, every event is queued.
func (r *runner) queueRound(round int, pending []pendingScript) {
	// If the previous round is still in the queue, it ended before its scripts started: drop it and its events.
	if i := slices.IndexFunc(r.queue, func(e event) bool { return e.topic == newRound }); i >= 0 {
		r.queue = r.queue[:i]
		if i < r.finalEvents {
			r.final, r.finalEvents = nil, 0
		}
	}
	r.queue = append(r.queue, event{topic: newRound, Event: game.Event{Amount: round}, pending: pending})
	r.wants, r.nextTimer = 0, never
	if len(pending) > 0 {
		r.wants = ^topicSet(0)
	}
}

func (r *runner) Tell(e *game.Event) {
	if int(e.Kind) < len(topicOf) && topicOf[e.Kind] != 0 && r.wants.has(topicOf[e.Kind]) {
		r.add(event{topic: topicOf[e.Kind], Event: *e})
	}
}

func (r *runner) End(w *game.World) {
	if len(r.queue) > 0 && r.final == nil {
		r.final, r.finalEvents = w.Clone(), len(r.queue)
	}
}

func (r *runner) TellLevel(member, level int) {
	if r.wants.has(playerLevel) {
		r.add(event{topic: playerLevel, Event: game.Event{Who: member, Amount: level}})
	}
}

func (r *runner) TellCommand(member int, verb, text string) {
	r.add(event{topic: chatCommand, Event: game.Event{Who: member}, verb: verb, text: text})
}

func (r *runner) add(e event) {
	if len(r.queue) < maxQueued || e.topic == roundEnd {
		r.queue = append(r.queue, e)
	} else {
		r.overflowed = true
	}
}

func (r *runner) Consult(w *game.World, people []scriptapi.Person) {
	if r.wants.has(roomUpdate) && w.Phase == game.Play && r.step > 0 && w.Step/updateEvery != r.step/updateEvery {
		r.add(event{topic: roomUpdate})
	}
	if r.wants.has(tick) {
		r.ticks += max(w.Elapsed-r.elapsed, 0)
	}
	r.step, r.elapsed = w.Step, w.Elapsed

	due := len(r.queue) > 0 || r.ticks > 0 || w.InRound() && r.nextTimer <= w.Elapsed
	if !due {
		r.dueAt = never
		return
	}
	r.dueAt = min(r.dueAt, w.Step)
	if r.state.Load() != idle {
		return
	}
	reserved := r.library.reserve()
	if reserved {
		r.send(w, people)
	}
}

// send gives a worker the queue. A batch ends where a round did, and what came after waits for the next.
func (r *runner) send(w *game.World, people []scriptapi.Person) {
	var later []event
	if r.final != nil {
		w, r.queue, later = r.final, r.queue[:r.finalEvents], r.queue[r.finalEvents:]
		r.final, r.finalEvents = nil, 0
	}
	if r.ticks > 0 && w.InRound() {
		r.queue = append(r.queue, event{topic: tick, Event: game.Event{Amount: r.ticks}})
	}
	s := &r.session
	s.events, r.queue = r.queue, s.events[:0]
	r.queue = append(r.queue, later...)
	s.overflowed, r.overflowed, r.ticks = r.overflowed, false, 0
	s.roster, s.dueAt, r.dueAt = people, min(r.dueAt, w.Step), never
	w.CloneInto(&s.world)
	r.state.Store(working)
	r.library.submit(r)
}

func (r *runner) Output() *scriptapi.Output {
	if !r.state.CompareAndSwap(finished, idle) {
		return nil
	}
	s := &r.session
	r.saved = s.saved
	// Once the next round's scripts are queued, the last round's handlers and timers no longer apply.
	if !slices.ContainsFunc(r.queue, func(e event) bool { return e.topic == newRound }) {
		r.wants, r.nextTimer = s.wants, s.nextTimer
	}
	return &s.batch.output
}

// Save includes a round's scripts that no worker has started yet, because a checkpoint is taken as soon as a round starts.
func (r *runner) Save() []scriptapi.Saved {
	saved := r.saved
	var sent []event
	if r.state.Load() != idle {
		sent = r.session.events // a worker only reads them
	}
	for _, e := range slices.Concat(sent, r.queue) {
		if e.topic == newRound {
			saved = savedAtRoundStart(saved, e.pending, func() game.Random { return game.Random(r.step) })
		}
	}
	return saved
}
