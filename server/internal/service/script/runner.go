package script

import (
	"slices"
	"sync/atomic"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
)

// Who has a runner's session.
const (
	resting int32 = iota
	working
	finished
)

// A runner is the loop's side of one room's scripts. It lends its session to a worker, one
// consultation at a time, and touches it only when it is back. So there is no lock.
type runner struct {
	library *Library
	state   atomic.Int32
	session session

	// queue is the events since the last consultation, and overflowed is true if there were more.
	queue      []event
	overflowed bool
	// wants and nextTimer are what the scripts last asked for.
	wants     topicSet
	nextTimer int
	// step and elapsed are the world's when it was last looked at, and ticks the steps of play not yet told.
	step, elapsed, ticks int
	saved                []scriptapi.Saved
}

// NewRunner returns the scripts' side of a room. saved is what an earlier one's Save returned, in round.
func (l *Library) NewRunner(code string, seed uint64, round int, saved []scriptapi.Saved) scriptapi.Runner {
	r := &runner{library: l, nextTimer: never, elapsed: never}
	r.session = session{library: l, code: code, random: game.Random(seed)}
	r.saved = slices.Clone(saved)
	var entrants []entrant
	for _, s := range saved {
		if s.Running != nil {
			entrants = append(entrants, entrant{id: s.ID, resumes: s.Running})
		}
	}
	r.session.saved = r.saved
	r.enter(round, entrants)
	return r
}

func (r *runner) Begin(round int, ids []string) {
	var entrants []entrant
	for _, id := range ids {
		if p := r.library.program(id); p != nil {
			entrants = append(entrants, entrant{id: id, program: p})
		}
	}
	r.elapsed, r.ticks = 0, 0
	r.enter(round, entrants)
}

// enter queues a change of scripts. Until they have said what they want, they get everything.
func (r *runner) enter(round int, entrants []entrant) {
	// A round that no worker got to needs no scripts any more, nor do its events.
	if i := slices.IndexFunc(r.queue, func(e event) bool { return e.topic == newRound }); i >= 0 {
		r.queue = r.queue[:i]
	}
	r.queue = append(r.queue, event{topic: newRound, Event: game.Event{Amount: round}, entrants: entrants})
	if r.wants, r.nextTimer = 0, never; len(entrants) > 0 {
		r.wants = ^topicSet(0)
	}
}

func (r *runner) Tell(e *game.Event) {
	if int(e.Kind) < len(topicOf) && topicOf[e.Kind] != 0 && r.wants.has(topicOf[e.Kind]) {
		r.add(event{topic: topicOf[e.Kind], Event: *e})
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
	if !due || r.state.Load() != resting || !r.library.reserve() {
		return
	}
	if r.ticks > 0 && w.InRound() {
		r.queue = append(r.queue, event{topic: tick, Event: game.Event{Amount: r.ticks}})
	}
	s := &r.session
	s.events, r.queue = r.queue, s.events[:0]
	s.overflowed, r.overflowed, r.ticks = r.overflowed, false, 0
	s.company = people
	w.CloneInto(&s.world)
	r.state.Store(working)
	r.library.submit(r)
}

func (r *runner) Output() *scriptapi.Output {
	if !r.state.CompareAndSwap(finished, resting) {
		return nil
	}
	s := &r.session
	r.saved = s.saved
	// What the last round's scripts want is of no account once the next round's are queued.
	if !slices.ContainsFunc(r.queue, func(e event) bool { return e.topic == newRound }) {
		r.wants, r.nextTimer = s.wants, s.nextTimer
	}
	return &s.scene.output
}

// Save counts in a round's scripts that no worker has started yet, as a checkpoint follows a round's start at once.
func (r *runner) Save() []scriptapi.Saved {
	saved := r.saved
	var sent []event
	if r.state.Load() != resting {
		sent = r.session.events // a worker only reads them
	}
	for _, e := range slices.Concat(sent, r.queue) {
		if e.topic == newRound {
			saved = enrol(saved, e.entrants, func() game.Random { return game.Random(r.step) })
		}
	}
	return saved
}
