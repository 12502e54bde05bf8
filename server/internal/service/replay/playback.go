package replay

import (
	"encoding/binary"
	"slices"
	"time"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// simulatedFrameEvery gives playback the twenty frames a second of a live round.
const simulatedFrameEvery = 3

// A frameList is a segment's frames in order of time.
type frameList struct {
	frames []timedFrame
	// pending are the rosters and boards that go in front of the next frame.
	pending []byte
}

// A timedFrame is a frameEncoder's output, and the step of the round that it shows.
type timedFrame struct {
	elapsed int
	data    []byte
}

func (r *frameList) add(elapsed int, data []byte) {
	r.frames, r.pending = append(r.frames, timedFrame{elapsed, slices.Concat(r.pending, data)}), nil
}

// Playback returns the round as protocol messages in a row: a protocol.Film, what a spectator would have been
// sent but with hidden lanterns as they are, and the Results.
// The browser holds it whole, so seeking asks nothing more of the server.
// A segment that cannot be simulated, such as one played under other rules, comes from its stored frames.
func (r *Replay) Playback() []byte { return r.playback(true) }

func (r *Replay) playback(showsHidden bool) []byte {
	head := &protocol.Film{PlayedAt: r.Header().At.UTC().Format(time.RFC3339), Simulated: true}
	missing := r.Missing()
	head.MissingStart, head.MissingMiddle, head.MissingEnd = missing.Start, missing.Middle, missing.End
	var frames []timedFrame
	for _, s := range r.segments {
		next, err := s.simulated(showsHidden)
		if err != nil && !showsHidden {
			continue
		}
		if err != nil {
			next, head.Simulated = s.stored(), false
		}
		// After a kill the room went back to its checkpoint, so what the file has past that never happened.
		for len(next) > 0 && len(frames) > 0 && frames[len(frames)-1].elapsed >= next[0].elapsed {
			frames = frames[:len(frames)-1]
		}
		frames = append(frames, next...)
	}
	messages := protocol.Encode(head)
	for _, s := range frames {
		messages = append(messages, s.data...)
	}
	return append(messages, r.results...)
}

func (s *segment) simulated(showsHidden bool) ([]timedFrame, error) {
	var r frameList
	encoder := newFrameEncoder(simulatedFrameEvery, showsHidden)
	started := false
	err := s.simulate(func(rec record, w *game.World, events []game.Event) {
		// The first frame waits for the roster, which follows the world.
		if rec.tag == tagRoster || rec.tag == tagBoard {
			r.pending = append(r.pending, rec.body...)
		}
		if rec.tag == tagStep || rec.tag == tagRoster && !started {
			started = true
			if data := encoder.afterStep(w, events); data != nil {
				r.add(w.Elapsed, data)
			}
		}
	})
	return r.frames, err
}

func (s *segment) stored() []timedFrame {
	var r frameList
	for _, rec := range s.records {
		switch rec.tag {
		case tagRoster, tagBoard:
			r.pending = append(r.pending, rec.body...)
		case tagFrame:
			if elapsed, width := binary.Uvarint(rec.body); width > 0 {
				r.add(int(elapsed), rec.body[width:])
			}
		}
	}
	return r.frames
}
