package matchmaker

import (
	"time"

	"glimwick/server/internal/engine/loop"
)

// ticker is the rooms as the loop sees them: it implements loop.Rooms.
type ticker struct {
	rooms *registry
	loop  *loop.Loop
}

func (t ticker) Len() int { return len(t.rooms.list) }

// Play runs on any worker, so it touches only its own room. A panic is kept for Played.
func (t ticker) Play(index int, turn loop.Turn) (took loop.Parts) {
	if e := t.rooms.list[index]; !e.closed {
		e.catchPanic(func(e *entry) { took = e.play(turn, t.loop.Stopwatch()) })
	}
	return took
}

// play reads, simulates and broadcasts a room in one go, while its world and its sockets are in the cache.
func (e *entry) play(turn loop.Turn, watch loop.Stopwatch) (took loop.Parts) {
	e.Read()
	took.Read = watch.Lap()

	for range turn.Steps {
		e.Step(turn.Lenient)
	}
	e.ConsultScripts()
	took.Sim = watch.Lap()
	e.sim.add(took.Sim)

	if turn.Broadcast {
		e.Broadcast(turn.Lenient)
		took.Broadcast = watch.Lap()
		e.send.add(took.Broadcast)
	}
	return took
}

// Played closes the rooms that panicked on a worker.
func (t ticker) Played() {
	for _, e := range t.rooms.list {
		t.rooms.closeIfPanicked(e)
	}
}

func (t ticker) Advance(steps int) {
	t.rooms.reapDeserted(steps)
	t.rooms.checkpoint()
}

func (t ticker) Ticked(ended time.Time) {
	g := t.rooms
	census, bots := g.takeCensus()
	g.admission.SetAside(g.unusedAllocations())
	g.admission.Update(ended, census.Rooms, census.Headcount, bots, g.demandOf(Opener{}, g.hostlessBots))
}

// Stop saves every room as it is, and sends its people away to come back.
func (t ticker) Stop() {
	t.rooms.each(func(e *entry) {
		t.rooms.config.Checkpoints.Save(e.Lease, e.Save())
		e.Close(closedByStop)
	})
}
