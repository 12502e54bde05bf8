package cluster

// A room that hangs its node's loop costs that node its lease, and would do the same to each node that took it over.
// So the node names the room in the directory while it still can, and the count goes with the room from owner to owner.

import (
	"context"
	"fmt"
	"slices"
)

const (
	// MaxHangs is how many nodes a room may hang before it is set aside. The first may have been at fault itself.
	MaxHangs = 2
	// hungBeats is how long the loop must stay inside a room. It is well within a lease.
	hungBeats = 3
)

var errHangs = fmt.Errorf("it has hung the loops of %d nodes", MaxHangs)

// A hangDetector counts beats and not time, so a process that was frozen as a whole blames no room.
type hangDetector struct {
	ticks int64
	beats int
	// suspects are the rooms that were running at every beat since the last tick.
	suspects []string
}

// observe takes one beat, and returns the rooms that have hung the loop.
func (h *hangDetector) observe(ticks int64, running func() []string) []string {
	if ticks != h.ticks {
		*h = hangDetector{ticks: ticks}
		return nil
	}
	now := running()
	if h.beats > 0 {
		now = slices.DeleteFunc(now, func(code string) bool { return !slices.Contains(h.suspects, code) })
	}
	h.suspects = now
	h.beats++
	if h.beats < hungBeats {
		return nil
	}
	return h.suspects
}

// A hangReporter marks those rooms in the directory.
type hangReporter struct {
	node     *Node
	detector hangDetector
}

// report runs on every beat.
func (h *hangReporter) report(ctx context.Context) {
	n := h.node
	hung := h.detector.observe(n.Engine.Stats().Ticks, n.Engine.Rooms.Running)
	for _, code := range hung {
		_ = n.Directory.MarkHung(ctx, code) // tried again on the next beat
	}
	if len(hung) > 0 && h.detector.beats == hungBeats {
		n.Log.Error("the loop is stuck in a room; other nodes will take this one's rooms over, and it needs a restart", "rooms", hung)
	}
}
