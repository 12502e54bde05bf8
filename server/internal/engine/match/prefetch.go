package match

import (
	"glimwick/server/internal/engine/prefetch"
	"glimwick/shared/protocol"
)

// PrefetchSeats asks for the memory that a tick touches first.
func (m *Match) PrefetchSeats() {
	prefetch.Value(m)
	prefetch.Value(m.World)
	for _, seat := range m.seats {
		prefetch.Value(seat)
	}
}

// PrefetchPart asks for part i of n of the rest. The processor fetches only so many lines at once, and
// would stall if it were asked for all.
func (m *Match) PrefetchPart(i, n int) {
	w := m.World
	for _, l := range part(w.Lanterns, i, n) {
		prefetch.Value(l)
	}
	for _, seat := range part(m.seats, i, n) {
		if ring := &seat.inputs; ring.slots != nil {
			prefetch.Value(&ring.slots[0]) // the compiler's check for nil reads it
			prefetch.Value(ring.slot(ring.newest))
			prefetch.Value(ring.slot(ring.newest + protocol.InputsPerMessage))
		}
	}
	for _, moth := range part(w.Moths, i, n) {
		prefetch.Value(moth)
	}
	prefetch.Slice(part(w.Field.Sparks, i, n))
	prefetch.Slice(part(w.Arena.Grid.Cells, i, n))
}

func part[T any](list []T, i, n int) []T { return list[len(list)*i/n : len(list)*(i+1)/n] }
