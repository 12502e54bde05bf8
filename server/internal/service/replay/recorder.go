package replay

import (
	"bytes"
	"encoding/binary"
	"sync"
	"sync/atomic"

	"glimwick/server/internal/game"
	"glimwick/server/internal/lease"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// storedShotEvery gives the fallback ten frames a second, half of what a simulated film has.
const storedShotEvery = 6

// Recorder is one round being recorded. Its methods are called on the loop, where they only append
// to a buffer. Once a second that goes to the shelf, to be packed and written.
type Recorder struct {
	shelf *Shelf
	id    string
	owner lease.Lease

	// rolling is true inside a segment. Only play is recorded, so a long pause costs nothing.
	rolling          bool
	cast             *protocol.Roster
	board            []byte
	coder            stepCoder
	camera           camera
	records, scratch []byte

	// lost is set when a part was dropped or could not be written. What follows it is of no use
	// until a new segment has begun.
	lost atomic.Bool
	// file belongs to the shelf's goroutine.
	file fileState
}

// A part is what the loop hands over to become one block.
type part struct {
	of *Recorder
	// header is set for a part that begins a segment, at world.
	header  *Header
	world   *game.World
	records []byte
}

// Cast says who is playing, whenever that changes. It must be called before the first Step.
func (r *Recorder) Cast(roster *protocol.Roster) {
	if r.cast = roster; r.rolling {
		r.note(tagCast, roster)
	}
}

// Board takes what the house rules show, since no script runs in playback to show it again.
func (r *Recorder) Board(encoded []byte) {
	if !bytes.Equal(encoded, r.board) {
		if r.board = append(r.board[:0], encoded...); r.rolling {
			r.records = appendRecord(r.records, tagBoard, r.board)
		}
	}
}

// Step takes what a step consumed, and the world and events that came of it.
func (r *Recorder) Step(w *game.World, moves []game.Move, commands []game.Command, events []game.Event) {
	if !r.rolling {
		if w.Phase == game.Play {
			r.begin(w)
		}
		return
	}
	r.scratch = r.coder.append(r.scratch[:0], moves, commands)
	r.records = appendRecord(r.records, tagStep, r.scratch)
	r.shoot(w, events)
	if w.Phase != game.Play || w.Every(motion.StepsPerSecond) {
		r.records = appendRecord(r.records, tagHash, binary.BigEndian.AppendUint64(r.scratch[:0], hash(w)))
		r.send(nil, nil)
		r.rolling = w.Phase == game.Play && !r.lost.Load()
	}
}

// End finishes the recording: with the round's results, or with nil if it was cut off.
func (r *Recorder) End(results *protocol.Results) {
	if results != nil {
		r.note(tagResults, results)
	}
	r.send(nil, nil)
	r.rolling = false
}

func (r *Recorder) begin(w *game.World) {
	r.lost.Store(false)
	r.rolling, r.coder, r.camera = true, stepCoder{}, camera{every: storedShotEvery}
	if r.board != nil {
		r.records = appendRecord(r.records, tagBoard, r.board)
	}
	r.note(tagCast, r.cast)
	r.shoot(w, nil)
	r.send(&Header{Rules: game.RulesVersion, Seed: w.Seed, Settings: r.cast.Settings, At: r.shelf.config.Now().UTC()}, w)
}

func (r *Recorder) note(tag byte, m protocol.Message) {
	r.records = appendRecord(r.records, tag, protocol.Encode(m))
}

func (r *Recorder) shoot(w *game.World, events []game.Event) {
	if shot := r.camera.follow(w, events); shot != nil {
		r.scratch = append(binary.AppendUvarint(r.scratch[:0], uint64(w.Elapsed)), shot...)
		r.records = appendRecord(r.records, tagShot, r.scratch)
	}
}

// spareParts are those that have been written. Their memory would otherwise be most of a busy server's garbage.
var spareParts = sync.Pool{New: func() any { return new(part) }}

// send hands over copies of the records, and of the world if there is one.
func (r *Recorder) send(header *Header, w *game.World) {
	if len(r.records) == 0 {
		return
	}
	p := spareParts.Get().(*part)
	p.of, p.header, p.world, p.records = r, header, nil, append(p.records[:0], r.records...)
	if w != nil {
		p.world = w.Clone()
	}
	if r.records = r.records[:0]; !r.shelf.offer(p) {
		r.lost.Store(true)
	}
}

// encode finishes a part's records. It runs on the shelf's goroutine.
func (p *part) encode() []byte {
	if p.header == nil {
		return p.records
	}
	return append(appendRecord(appendRecord(nil, tagHeader, mustJSON(p.header)), tagWorld, mustJSON(p.world)), p.records...)
}
