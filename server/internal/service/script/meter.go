package script

import (
	"context"
	"fmt"
	"time"
)

// A meter counts a script's instructions, and stops it. It is a context because gopher-lua asks
// its context for Done before each instruction, and offers no other hook. Once it has stopped a
// call, every further instruction fails too, so pcall cannot carry on.
type meter struct {
	context.Context
	now  func() time.Time
	fuel allowance

	// untilClock is the instructions until the clock is next read, which it last was at read.
	untilClock int
	read       time.Time
	// took is the time that counts against the call in progress.
	took time.Duration
	stop error
}

var (
	errNoFuel = fmt.Errorf("too much work: a script may run %d instructions at once, and %d a second; is there an endless loop?",
		instructionAllowance.most, instructionAllowance.perSecond)
	errOverrun = fmt.Errorf("too slow: one event took over %v", maxCallTime)

	stopped = make(chan struct{})
)

func init() { close(stopped) }

func (m *meter) begin() {
	m.untilClock, m.read, m.took, m.stop = clockEvery, m.now(), 0, nil
}

// spend reports whether the script may go on after that many instructions.
func (m *meter) spend(instructions int) bool {
	if m.stop != nil {
		return false
	}
	paid := m.fuel.take(instructions)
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

func (m *meter) readClock() {
	now := m.now()
	m.took += min(now.Sub(m.read), longestGap)
	m.untilClock, m.read = clockEvery, now
	if m.took > maxCallTime {
		m.stop = errOverrun
	}
}

func (m *meter) Done() <-chan struct{} {
	if m.spend(1) {
		return nil
	}
	return stopped
}

func (m *meter) Err() error { return m.stop }
