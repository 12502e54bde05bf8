package replay

import (
	"encoding/json"
	"fmt"
	"strings"

	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// Missing is how many of its round's steps a replay lacks.
type Missing struct {
	Start, Middle int
	// End is the steps that the round's clock had left where an unfinished recording stops. The host may have ended it sooner.
	End int
}

// A span is the steps of the round's clock that a segment covers.
type span struct{ from, to int }

// Missing compares where each segment begins with where the one before it ends. It simulates nothing, so it works under any rules.
func (r *Replay) Missing() (m Missing) {
	var spans []span
	roundSteps := 0
	for _, s := range r.segments {
		covered, length, ok := s.span()
		if !ok {
			continue
		}
		// After a kill the room went back to its checkpoint, so what the file has past that never happened.
		for len(spans) > 0 && spans[len(spans)-1].from >= covered.from {
			spans = spans[:len(spans)-1]
		}
		spans, roundSteps = append(spans, covered), length
	}
	reached := 0
	for i, s := range spans {
		// A segment's world is the one after its first step of play, so one step between two segments is no gap.
		switch gap := s.from - reached; {
		case gap <= 1:
		case i == 0:
			m.Start = gap
		default:
			m.Middle = min(m.Middle+gap, protocol.MaxCount)
		}
		reached = s.to
	}
	if !r.Finished() {
		m.End = max(roundSteps-reached, 0)
	}
	return m
}

// span also returns the length of the segment's round. ok is false if its world cannot be read.
func (s *segment) span() (covered span, roundSteps int, ok bool) {
	var world struct {
		Elapsed int
		Rules   struct{ RoundSteps int }
	}
	if len(s.records) == 0 || s.records[0].tag != tagWorld || json.Unmarshal(s.records[0].body, &world) != nil {
		return span{}, 0, false
	}
	plausible := func(steps int) int { return min(max(steps, 0), protocol.MaxCount) }
	covered = span{plausible(world.Elapsed), plausible(world.Elapsed)}
	for _, rec := range s.records {
		if rec.tag == tagStep {
			covered.to++
		}
	}
	return covered, plausible(world.Rules.RoundSteps), true
}

// String lists what is missing, and is empty if nothing is.
func (m Missing) String() string {
	var parts []string
	add := func(steps int, format string) {
		if steps > 0 {
			parts = append(parts, fmt.Sprintf(format, fmt.Sprintf("%d steps (%.1f s)", steps, float64(steps)/motion.StepsPerSecond)))
		}
	}
	add(m.Start, "%s at the start")
	add(m.Middle, "%s in the middle")
	add(m.End, "up to %s at the end")
	return strings.Join(parts, ", ")
}
