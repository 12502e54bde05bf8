package replay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"glimwick/server/internal/game"
)

// ErrOtherRules is the error for a replay that was made under other rules than this build's.
var ErrOtherRules = errors.New("it cannot be simulated here, but still plays from its stored frames")

// Proof counts what Verify has simulated and checked.
type Proof struct{ Segments, Steps, Hashes int }

// Verify plays every segment again from its inputs, and checks every hash. A round that went on across
// an upgrade has segments of different rules: it checks those that it can, and then returns ErrOtherRules.
func (r *Replay) Verify() (Proof, error) {
	var proof Proof
	var skipped error
	for _, s := range r.segments {
		err := s.simulate(func(rec record, _ *game.World, _ []game.Event) {
			switch rec.tag {
			case tagStep:
				proof.Steps++
			case tagHash:
				proof.Hashes++
			}
		})
		switch {
		case errors.Is(err, ErrOtherRules):
			skipped = err
		case err != nil:
			return proof, err
		default:
			proof.Segments++
		}
	}
	return proof, skipped
}

// simulate runs a segment, and calls after with each record once it has taken effect.
func (s *segment) simulate(after func(record, *game.World, []game.Event)) (err error) {
	if s.Rules != game.RulesVersion {
		return fmt.Errorf("it was played under rules version %d, and these are version %d: %w", s.Rules, game.RulesVersion, ErrOtherRules)
	}
	w, err := s.world()
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("step %d of the round cannot be played: %v", w.Elapsed, cause)
		}
	}()

	var coder stepCoder
	var moves []game.Move
	agreed := w.Elapsed
	for _, rec := range s.records {
		var events []game.Event
		switch rec.tag {
		case tagStep:
			var commands []game.Command
			moves, commands, err = coder.read(rec.body, moves[:0])
			if err != nil {
				return fmt.Errorf("step %d of the round cannot be read: %w", w.Elapsed+1, err)
			}
			events = w.Advance(moves, commands)
		case tagHash:
			if hash(w) != binary.BigEndian.Uint64(rec.body) {
				return fmt.Errorf("the world first differs at step %d of the round; it last agreed at step %d", w.Elapsed, agreed)
			}
			agreed = w.Elapsed
		}
		if err := w.Check(); err != nil {
			return err
		}
		after(rec, w, events)
	}
	return nil
}

// world returns the world that the segment starts from.
func (s *segment) world() (*game.World, error) {
	if len(s.records) == 0 || s.records[0].tag != tagWorld {
		return nil, errors.New("a segment has no world to start from")
	}
	if bytes.Count(s.records[0].body, []byte("{")) > maxObjects {
		return nil, fmt.Errorf("a segment's world has over %d objects", maxObjects)
	}
	w := new(game.World)
	if err := json.Unmarshal(s.records[0].body, w); err != nil {
		return nil, fmt.Errorf("a segment's world cannot be read: %w", err)
	}
	return w, nil
}
