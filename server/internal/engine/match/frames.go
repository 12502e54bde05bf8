package match

// A broadcast is EncodeShared, then for each client BeginBatch, AddFrame and AddSync, and last EndBroadcast.

import (
	"bytes"

	"glimwick/server/internal/engine/match/view"
	"glimwick/shared/protocol"
)

// output is what goes out in the next broadcast. Its buffers are reused from one to the next.
type output struct {
	arena, results, garden Latest
	shown                  *protocol.Results
	syncDue                bool

	// view gathers the events between broadcasts.
	view                           view.View
	own                            protocol.Own
	frame, snapshot, sync, scratch protocol.Writer
	batch                          Batch
}

// EncodeShared encodes, once, what all clients get. nextRound is the step at which another round
// starts by itself, or 0. ping returns a seat's round trip in milliseconds.
func (m *Match) EncodeShared(nextRound int, ping func(id int) int) {
	out := &m.out
	garden := out.view.Garden(m.World)
	if !bytes.Equal(encode(&out.scratch, garden), out.garden.encoded.Bytes()) {
		out.garden.Publish(garden)
	}

	frame := out.view.Frame(m.World)
	frame.Wait = max(frame.Wait, nextRound-m.World.Step)
	for _, seat := range m.seats {
		if m.standingIn(seat) && m.Lantern(seat) != nil {
			frame.Lanterns[seat.index].Flags |= protocol.FlagStandIn
		}
	}
	encode(&out.frame, frame)

	out.snapshot.Reset()
	out.sync.Reset()
	if out.syncDue {
		sync := out.view.Sync(m.World)
		for i := range sync.Scores {
			sync.Scores[i].Ping = ping(sync.Scores[i].ID)
		}
		out.sync.Write(sync)
	}
}

func encode(w *protocol.Writer, m protocol.Message) []byte {
	w.Reset()
	w.Write(m)
	return w.Bytes()
}

// BeginBatch starts one client's batch with first, and then the arena and the results if it lacks them.
func (m *Match) BeginBatch(s *Stream, first ...[]byte) *Batch {
	b := &m.out.batch
	b.Parts = b.Parts[:0]
	b.Add(first...)
	b.Add(m.out.arena.Deliver(&s.arena), m.out.results.Deliver(&s.results))
	return b
}

// AddFrame adds the shared frame to the batch, and after it the seat's private part; a spectator has
// no seat. backlog is the bytes that the connection has yet to write. A client that has fallen behind
// is skipped, and the result is then false. lenient is as for Step.
func (m *Match) AddFrame(s *Stream, seat *Seat, backlog int, lenient bool) (added bool) {
	out, now, newestInput := &m.out, m.World.Step, 0
	if seat != nil {
		newestInput, seat.inputs.latest = seat.inputs.latest, 0
	}
	if !s.keepsUp(now, backlog) {
		m.counts.FramesSkipped++
		return false
	}
	out.batch.Add(out.garden.Deliver(&s.garden))
	if s.sparks != s.arena {
		s.sparks = s.arena
		m.addSnapshot()
	}
	out.batch.add(out.frame.Bytes(), &m.counts.FrameBytes)
	if l := m.Lantern(seat); l != nil {
		out.own = protocol.Own{Applied: l.Applied, Body: l.Body, FlareWait: l.FlareWait, Shutters: l.Cover.Shutters, MayDim: m.World.MayDim(l)}
		if newestInput != 0 && !lenient {
			out.own.Measured, out.own.Early = true, newestInput-now
		}
		encode(&out.scratch, &out.own)
		if sight := out.view.Sight(m.World, l); sight != nil {
			out.scratch.Write(sight)
		}
		out.batch.add(out.scratch.Bytes(), &m.counts.FrameBytes)
	}
	s.sent = now
	m.counts.FramesSent++
	return true
}

// addSnapshot encodes the snapshot for the first client that needs it in a broadcast.
func (m *Match) addSnapshot() {
	if len(m.out.snapshot.Bytes()) == 0 {
		m.out.snapshot.Write(view.Snapshot(m.World))
	}
	m.out.batch.add(m.out.snapshot.Bytes(), &m.counts.SnapshotBytes)
	m.counts.SnapshotsSent++
}

// AddSync adds the scores, when they are due. A client that is being skipped gets them too, which
// shows it that the link is alive.
func (m *Match) AddSync() { m.out.batch.Add(m.out.sync.Bytes()) }

// EndBroadcast drops the events that have been sent, or that nobody was there to get.
func (m *Match) EndBroadcast() {
	m.out.syncDue = false
	m.out.view.Forget()
}
