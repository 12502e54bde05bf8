package sandbox

import (
	"context"
	"fmt"
	"time"
)

// A meter counts a script's instructions, and stops it. It is a context because gopher-lua asks
// its context for Done before each instruction, and offers no other hook. Once it has stopped a
// call, every further instruction fails too.
type meter struct {
	context.Context
	state *State

	// untilClock is the instructions until the clock is next read. It was last read at read.
	untilClock int
	read       time.Time
	// recentGap is the longest time between two readings, halved at each reading since.
	recentGap time.Duration
	// busy is the time that counts against the call in progress.
	busy time.Duration
	stop error
}

var (
	errNoFuel = fmt.Errorf("too much work: a script may run %d instructions at once, and %d a second; is there an endless loop?",
		Instructions.Most, Instructions.PerSecond)
	// ErrTooSlow stops a call whose instructions are few enough, but slow, as those that fill sparse tables are.
	ErrTooSlow = fmt.Errorf("too slow: one event took over %v", maxCallTime)

	stopped = make(chan struct{})
)

func init() { close(stopped) }

// Charge meters work that Go does for a script, in instructions. It raises an error if the script must stop.
func (s *State) Charge(instructions int) {
	allowed := s.meter.spend(instructions)
	if !allowed {
		s.RaiseError("%s", s.meter.stop.Error())
	}
}

// Spend is Charge for work that may be done outside a call. It leaves the stopping to the next instruction.
func (s *State) Spend(instructions int) { s.meter.spend(instructions) }

func (m *meter) begin() {
	m.untilClock, m.read, m.recentGap, m.busy, m.stop = clockEvery, m.state.Now(), 0, 0, nil
}

// spend reports whether the script may go on after that many instructions.
func (m *meter) spend(instructions int) bool {
	if m.stop != nil {
		return false
	}
	paid := m.state.Fuel.Take(instructions)
	if !paid {
		m.stop = errNoFuel
		return false
	}
	m.untilClock -= instructions
	if m.untilClock <= 0 {
		m.readClock()
	}
	return m.stop == nil
}

// readClock counts a long gap between two readings only if there was another just before it. Slow
// instructions lengthen gap after gap. A wait for a processor lengthens only one, since the time
// slice that follows lasts for hundreds of readings. So a busy machine does not count against a script.
func (m *meter) readClock() {
	now := m.state.Now()
	gap := min(now.Sub(m.read), longestGap)
	m.busy += min(gap, m.recentGap)
	m.untilClock, m.read, m.recentGap = clockEvery, now, max(gap, m.recentGap/2)
	if m.busy > maxCallTime {
		m.stop = ErrTooSlow
	}
}

func (m *meter) Done() <-chan struct{} {
	allowed := m.spend(1)
	if allowed {
		return nil
	}
	return stopped
}

func (m *meter) Err() error { return m.stop }
