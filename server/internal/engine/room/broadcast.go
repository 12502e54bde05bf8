package room

import (
	"bytes"

	"glimwick/server/internal/engine/match/view"
	"glimwick/shared/protocol"
)

const (
	// syncEvery is the cycle of the less urgent data.
	syncEvery = second
	// A client is skipped once it has not echoed frames for maxUnseen steps, or has maxBacklog bytes
	// waiting. Frames go stale, so queueing more would only keep it in the past for longer.
	maxUnseen  = 90
	maxBacklog = 32 << 10
)

// A link is one connection, and what it has been sent.
type link struct {
	conn Conn
	// welcome is the encoded Welcome, until it has gone.
	welcome []byte
	// roster, arena, results and garden are the editions of those bulletins that the client has.
	roster, arena, results, garden int
	// rules and board are the same for house rules.
	rules, board int
	// sent is the step of the last frame sent, and seen that of the last one that the client echoed.
	sent, seen    int
	skipping      bool
	needsSnapshot bool
}

// A bulletin is a message of which only the latest edition matters. It is encoded when it changes,
// and each client gets it once, whether that client has just joined, resumed or was there all along.
type bulletin struct {
	protocol.Writer
	edition int
}

func (b *bulletin) publish(m protocol.Message) {
	b.withdraw()
	b.Write(m)
}

func (b *bulletin) withdraw() {
	b.Reset()
	b.edition++
}

// deliver returns the bulletin if it is newer than the edition that a client has, which it then is.
func (b *bulletin) deliver(has *int) []byte {
	if *has == b.edition {
		return nil
	}
	*has = b.edition
	return b.Bytes()
}

// sender is what goes out in the next broadcast. Its buffers are reused from one to the next.
type sender struct {
	roster, arena, results, garden bulletin
	rosterDue, syncDue             bool

	// view gathers the events between broadcasts.
	view                           view.View
	own                            protocol.Own
	frame, snapshot, sync, scratch protocol.Writer
	parts                          [][]byte
}

func (r *Room) rosterChanged() {
	r.sender.rosterDue, r.recording.castDue, r.house.people = true, true, nil
}

func (r *Room) publishArena() {
	r.sender.arena.publish(view.Arena(r.world))
	r.publishResults(nil)
	r.sender.view.Forget()
	for _, m := range r.all(isConnected) {
		m.link.needsSnapshot = true
	}
}

// publishResults shows a round's results, or with nil, stops showing any.
func (r *Room) publishResults(results *protocol.Results) {
	if r.lastResults = results; results == nil {
		r.sender.results.withdraw()
	} else {
		r.sender.results.publish(results)
	}
}

// Broadcast sends each client one WebSocket message. The frame is encoded once for them all.
// lenient is as for Step.
func (r *Room) Broadcast(lenient bool) {
	if r.find(isConnected) != nil {
		r.encodeShared()
		for _, m := range r.members {
			if m.link != nil {
				r.send(m, lenient)
			}
		}
	}
	r.sender.syncDue = false
	r.sender.view.Forget()
}

func (r *Room) encodeShared() {
	s := &r.sender
	if s.rosterDue {
		s.rosterDue = false
		s.roster.publish(r.roster())
	}
	r.publishRules()
	if garden := s.view.Garden(r.world); !bytes.Equal(encode(&s.scratch, garden), s.garden.Bytes()) {
		s.garden.publish(garden)
	}
	encode(&s.frame, r.frame())
	s.snapshot.Reset()
	s.sync.Reset()
	if s.syncDue {
		s.sync.Write(r.sync())
	}
}

func encode(w *protocol.Writer, m protocol.Message) []byte {
	w.Reset()
	w.Write(m)
	return w.Bytes()
}

func (r *Room) send(m *member, lenient bool) {
	s, k := &r.sender, m.link
	// Even a client that is being skipped gets these, and the sync shows it that the link is alive.
	s.parts = s.parts[:0]
	r.addOthers(k.welcome, s.roster.deliver(&k.roster), s.arena.deliver(&k.arena), s.results.deliver(&k.results), m.mail)
	s.add(&r.Counts.OtherBytes, r.house.list.deliver(&k.rules))
	k.welcome, m.mail = nil, nil

	if k.keepsUp(r.now()) {
		r.addOthers(s.garden.deliver(&k.garden), r.boardFor(m))
		if k.needsSnapshot {
			k.needsSnapshot = false
			if len(s.snapshot.Bytes()) == 0 {
				s.snapshot.Write(view.Snapshot(r.world))
			}
			s.add(&r.Counts.SnapshotBytes, s.snapshot.Bytes())
			r.Counts.SnapshotsSent++
		}
		s.add(&r.Counts.FrameBytes, s.frame.Bytes())
		if l := r.lantern(m); l != nil {
			s.add(&r.Counts.FrameBytes, encode(&s.scratch, r.own(m, l, lenient)))
		}
		k.sent = r.now()
		r.Counts.FramesSent++
	} else {
		r.Counts.FramesSkipped++
	}
	m.inputs.latest = 0

	if r.addOthers(s.sync.Bytes()); len(s.parts) > 0 {
		k.conn.Send(s.parts...)
	}
}

func (r *Room) addOthers(parts ...[]byte) {
	before := len(r.sender.parts)
	r.sender.add(&r.Counts.OtherBytes, parts...)
	r.Counts.OthersSent += int64(len(r.sender.parts) - before)
}

func (s *sender) add(count *int64, parts ...[]byte) {
	for _, part := range parts {
		if len(part) > 0 {
			s.parts = append(s.parts, part)
			*count += int64(len(part))
		}
	}
}

// keepsUp decides whether a client gets this frame. One that has fallen behind gets none until it
// has read all that it was sent; by then it has missed changes to the sparks, and needs a snapshot.
func (k *link) keepsUp(now int) bool {
	switch {
	case k.sent == 0:
		k.seen = now - 1
	case k.skipping && k.seen == k.sent && k.conn.Backlog() < maxBacklog:
		k.skipping, k.needsSnapshot, k.garden, k.seen = false, true, 0, now-1
	case k.sent-k.seen > maxUnseen || k.conn.Backlog() >= maxBacklog:
		k.skipping = true
	}
	return !k.skipping
}
