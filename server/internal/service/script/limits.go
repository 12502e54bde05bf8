package script

import (
	"time"

	"glimwick/shared/motion"
)

const second = motion.StepsPerSecond

// Every bound on a script is here. docs/reliability.md lists them for people.
const (
	maxSourceBytes = 128 << 10
	// maxNesting bounds the syntax tree's depth, which the compiler recurses through.
	maxNesting = 500

	maxCalls       = 200
	maxStackValues = 16 << 10
	maxStringBytes = 64 << 10
	// maxList is where a table's array ends. Higher indexes are hashed, so t[3e6] = 1 fills no gap.
	maxList = 8 << 10
	// maxHeldBytes bounds what a script keeps between events, by the estimate in memory.go.
	maxHeldBytes = 4 << 20
	// bytesPerInstruction is how much of a string one instruction pays for.
	bytesPerInstruction = 32

	// A handler that takes longer than maxCallTime is cut short, which is an overrun. The clock is
	// read every clockEvery instructions, and a gap over longestGap counts as only that long: it is
	// the machine that stalled.
	maxCallTime = 100 * time.Millisecond
	clockEvery  = 128
	longestGap  = 5 * time.Millisecond
	// maxOverruns in one round switch a script off.
	maxOverruns = 3
	// maxQueued bounds the events that wait for a room's scripts. Later ones are lost, which is an overrun.
	maxQueued = 2048

	maxTimers, maxVerbs = 64, 8
	maxNameBytes        = 64
	maxStoreBytes       = 64 << 10
	maxStoreDepth       = 16
	// maxStores bounds the scripts whose stores one room keeps. The least recently run is dropped first.
	maxStores = 16
)

// A script starts a round with the most of each allowance, and earns more by the game's own clock.
// So whether it keeps within them does not depend on the machine.
var (
	instructionAllowance = allowance{most: 500_000, perSecond: 300_000}
	effectAllowance      = allowance{most: 200, perSecond: 60}
	lineAllowance        = allowance{most: 100, perSecond: 10}
)

// spillCost is how many effects a spill counts as, since it puts a dozen sparks on the wire.
const spillCost = 6

type allowance struct{ most, perSecond, left int }

func (a allowance) full() allowance {
	a.left = a.most
	return a
}

// earn adds what is due for the time between two steps.
func (a *allowance) earn(from, to int) {
	a.left = min(a.left+to*a.perSecond/second-from*a.perSecond/second, a.most)
}

func (a *allowance) take(n int) bool {
	if n > a.left {
		return false
	}
	a.left -= n
	return true
}
