package matchmaker

// This file keeps space for the tournaments that are running. Their entrants are never refused, so what
// is allocated and not in use must be kept from newcomers.

import (
	"cmp"
	"context"

	"glimwick/server/internal/engine/admission"
	"glimwick/shared/motion"
)

const (
	// firstWindow is how long space is kept for every entrant. After it, only for as many as have been seen at once.
	firstWindow = 30 * motion.StepsPerSecond
	// laterWindow is the least time for which they are remembered: the longest break between stages, and the wait after it.
	laterWindow = 15 * 60 * motion.StepsPerSecond
)

// An Allocation is the most that a tournament needs at once.
type Allocation struct{ People, Rooms int }

// A heldAllocation is the space that is kept for one tournament. It shrinks to the number of entrants who really come:
// checking in needs no connection, so made-up entrants could otherwise reserve a whole server.
type heldAllocation struct {
	Allocation
	// peak is the most entrants that were in its rooms at once in the window that ends at the step windowEnd, and lastPeak in the one before.
	peak, lastPeak, windowEnd int
}

func (g *registry) newAllocation(a Allocation) *heldAllocation {
	return &heldAllocation{Allocation: a, lastPeak: a.People, windowEnd: g.step + firstWindow}
}

// observe takes the entrants who are in its rooms now, and returns the space that is to be kept for the tournament.
func (h *heldAllocation) observe(present, step int) Allocation {
	if step >= h.windowEnd {
		h.lastPeak, h.peak, h.windowEnd = h.peak, 0, step+laterWindow
	}
	h.peak = max(h.peak, present)
	expected := max(h.peak, h.lastPeak)
	return Allocation{People: min(h.People, expected), Rooms: min(h.Rooms, expected)}
}

// Allocate asks admission for a tournament's space, and keeps it until SetAllocations leaves it out.
func (m *Matchmaker) Allocate(ctx context.Context, tournament string, a Allocation, by Opener) error {
	g := m.rooms
	return m.loop.Do(ctx, func() error {
		if g.allocations[tournament] != nil {
			return nil
		}
		return g.admission.Admit(admission.Demand{People: a.People, Rooms: a.Rooms, Operator: by.Operator}, len(g.byCode), func() error {
			g.allocations[tournament] = g.newAllocation(a)
			return nil
		})
	})
}

// SetAllocations replaces them all, by tournament. Admission is not asked: it has granted them already, if perhaps
// before a restart or on another node.
func (m *Matchmaker) SetAllocations(ctx context.Context, wanted map[string]Allocation) error {
	g := m.rooms
	return m.loop.Do(ctx, func() error {
		held := make(map[string]*heldAllocation, len(wanted))
		for tournament, a := range wanted {
			held[tournament] = cmp.Or(g.allocations[tournament], g.newAllocation(a))
			held[tournament].Allocation = a
		}
		g.allocations = held
		return nil
	})
}

// unusedAllocations follows each tick, and returns the space that is kept for tournaments and that their rooms do not use.
func (g *registry) unusedAllocations() (unused admission.Demand) {
	for tournament, held := range g.allocations {
		var used Allocation
		for _, e := range g.list {
			if !e.closed && e.Heat().Tournament() == tournament {
				used.People += e.Heat().Entrants()
				used.Rooms++
			}
		}
		kept := held.observe(used.People, g.step)
		unused.People += max(kept.People-used.People, 0)
		unused.Rooms += max(kept.Rooms-used.Rooms, 0)
	}
	return unused
}
