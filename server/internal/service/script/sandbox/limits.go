package sandbox

import (
	"time"

	"glimwick/shared/motion"
)

// The bounds on Lua itself. docs/reliability.md lists them for people.
const (
	// MaxSourceBytes bounds a script's text.
	MaxSourceBytes = 128 << 10
	// maxNesting bounds the syntax tree's depth, which the compiler recurses through.
	maxNesting = 500

	// maxCalls bounds calls in calls. They are counted afresh inside pcall, which nests maxProtectedCalls deep.
	maxCalls          = 200
	maxProtectedCalls = 100
	maxStackValues    = 16 << 10
	maxStringBytes    = 64 << 10
	// maxList is where a table's array ends. Higher indexes are hashed, so t[3e6] = 1 fills no gap.
	maxList = 8 << 10
	// maxHeldBytes bounds what a script keeps between calls, by the estimate in memory.go.
	maxHeldBytes = 4 << 20
	// BytesPerInstruction is how much of a string one instruction pays for.
	BytesPerInstruction = 32

	// A call that is busy for longer than maxCallTime is cut short. The clock is read every
	// clockEvery instructions, and the time between two readings counts as longestGap at most.
	maxCallTime = 100 * time.Millisecond
	clockEvery  = 128
	longestGap  = 5 * time.Millisecond
)

// Instructions is the allowance of every script.
var Instructions = Allowance{Most: 500_000, PerSecond: 300_000}

// An Allowance is a token bucket that is filled by the game's clock, so that whether a script keeps
// within it does not depend on the machine.
type Allowance struct {
	Most, PerSecond int
	left            int
}

// Full returns the allowance as a script starts with it.
func (a Allowance) Full() Allowance {
	a.left = a.Most
	return a
}

// Earn adds what is due for the time between two steps, up to Most.
func (a *Allowance) Earn(from, to int) {
	a.left = max(a.left, min(a.left+a.due(from, to), a.Most))
}

// EarnBacklog is Earn for a time in which work piled up through no fault of the script's. It may
// go past Most, until the next Trim.
func (a *Allowance) EarnBacklog(from, to int) { a.left += a.due(from, to) }

// Trim drops what is left over Most.
func (a *Allowance) Trim() { a.left = min(a.left, a.Most) }

func (a *Allowance) due(from, to int) int {
	return to*a.PerSecond/motion.StepsPerSecond - from*a.PerSecond/motion.StepsPerSecond
}

// Take spends n, and reports whether there was that much.
func (a *Allowance) Take(n int) bool {
	if n > a.left {
		return false
	}
	a.left -= n
	return true
}
