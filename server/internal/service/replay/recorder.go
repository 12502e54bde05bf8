package replay

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync/atomic"

	"glimwick/server/internal/game"
	"glimwick/server/internal/lease"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// storedFrameEvery stores ten frames a second, half of what simulated playback has.
const storedFrameEvery = 6

// Recorder is one round being recorded. Its methods are called on the loop, where they only append
// to a buffer. Once a second that goes to the Store, to be compressed and written.
type Recorder struct {
	store *Store
	id    string
	owner lease.Lease

	// inSegment is true inside a segment. Only play is recorded, so a long pause costs nothing.
	inSegment        bool
	roster           *protocol.Roster
	board            []byte
	coder            stepCoder
	frames           frameEncoder
	records, scratch []byte

	// steps counts those in records.
	steps int

	// begun is true once it has begun a segment.
	begun bool
	// restart is set when a part was dropped. What follows it is of no use until a new segment has begun.
	restart atomic.Bool
	// overflowed is true from a part that found the backlog full until the next segment.
	overflowed bool
	// file belongs to the Store's goroutine.
	file fileState
}

// Cast says who is playing, whenever that changes. It must be called before the first Step.
func (r *Recorder) Cast(roster *protocol.Roster) {
	r.roster = roster
	if r.inSegment {
		r.storeMessage(tagRoster, roster)
	}
}

// Board takes what the house rules show, since no script runs in playback to show it again.
func (r *Recorder) Board(encoded []byte) {
	if bytes.Equal(encoded, r.board) {
		return
	}
	r.board = append(r.board[:0], encoded...)
	if r.inSegment {
		r.records = appendRecord(r.records, tagBoard, r.board)
	}
}

// Step takes what a step consumed, and the world and events that came of it.
func (r *Recorder) Step(w *game.World, moves []game.Move, commands []game.Command, events []game.Event) {
	if !r.inSegment {
		// A restored round that is ended before it goes on needs a segment too, or its results would be left out.
		if w.Phase == game.Play || !r.begun && w.Elapsed > 0 && slices.ContainsFunc(events, endsRound) {
			r.begin(w)
		}
		return
	}
	r.scratch = r.coder.append(r.scratch[:0], moves, commands)
	r.records = appendRecord(r.records, tagStep, r.scratch)
	r.steps++
	r.storeFrame(w, events)
	if w.Phase != game.Play || w.Every(motion.StepsPerSecond) {
		r.records = appendRecord(r.records, tagHash, binary.BigEndian.AppendUint64(r.scratch[:0], hash(w)))
		r.send(nil, nil)
		r.inSegment = w.Phase == game.Play && !r.restart.Load()
	}
}

func endsRound(e game.Event) bool { return e.Kind == game.RoundEnded }

// End finishes the recording: with the round's results, or with nil if it was cut off.
func (r *Recorder) End(results *protocol.Results) {
	if results != nil {
		r.storeMessage(tagResults, results)
	}
	r.send(nil, nil)
	r.inSegment = false
	select {
	case r.store.ended <- struct{}{}:
	default:
	}
}

func (r *Recorder) begin(w *game.World) {
	if r.overflowed {
		r.store.backlog.lose(1, errBacklogFull) // the step that has just been played
	}
	r.begun, r.overflowed = true, false
	r.restart.Store(false)
	r.inSegment, r.coder, r.frames = true, stepCoder{}, newFrameEncoder(storedFrameEvery, true)
	if r.board != nil {
		r.records = appendRecord(r.records, tagBoard, r.board)
	}
	r.storeMessage(tagRoster, r.roster)
	r.storeFrame(w, nil)
	r.send(&Header{Rules: game.RulesVersion, Seed: w.Seed, Settings: r.roster.Settings, At: r.store.config.Now().UTC()}, w)
}

func (r *Recorder) storeMessage(tag byte, m protocol.Message) {
	r.records = appendRecord(r.records, tag, protocol.Encode(m))
}

func (r *Recorder) storeFrame(w *game.World, events []game.Event) {
	if frame := r.frames.afterStep(w, events); frame != nil {
		r.scratch = append(binary.AppendUvarint(r.scratch[:0], uint64(w.Elapsed)), frame...)
		r.records = appendRecord(r.records, tagFrame, r.scratch)
	}
}

// send queues copies of the records, and of the world if there is one, for the Store to write.
func (r *Recorder) send(header *Header, w *game.World) {
	records, steps := r.records, r.steps
	r.records, r.steps = r.records[:0], 0
	if len(records) == 0 {
		return
	}
	if r.overflowed {
		r.store.backlog.lose(steps, errBacklogFull)
		return
	}
	p := spareParts.Get().(*part)
	*p = part{recorder: r, header: header, data: append(p.data[:0], records...), steps: steps}
	if w != nil {
		p.world = w.Clone()
	}
	r.overflowed = !r.store.backlog.add(p)
	if r.overflowed {
		r.restart.Store(true)
	}
}
