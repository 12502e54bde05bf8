package script

import (
	"time"

	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const second = motion.StepsPerSecond

// The bounds on what a script asks of its room. Package sandbox has those on Lua itself, and
// docs/reliability.md lists them all for people.
const (
	// maxSlowCalls in one round switch a script off.
	maxSlowCalls = 3
	// maxQueued bounds the events that wait for a room's scripts. Later ones are lost.
	maxQueued = 2048

	// memoryCheckEvery is the instructions between two checks of a script's memory. memoryCheckTime
	// counts as that many too, since t[8000] = 1 is one instruction, and fills 128 KiB.
	memoryCheckEvery = 100_000
	memoryCheckTime  = 20 * time.Millisecond

	maxTimers, maxVerbs = 64, protocol.MaxRuleCommands
	maxNameBytes        = 64
	maxStoreBytes       = 64 << 10
	maxStoreDepth       = 16
	// maxStores bounds the scripts whose stores one room keeps. The least recently run is dropped first.
	maxStores = 16
)

// A script starts a round with the most of each allowance, and earns more by the game's clock.
var (
	effectAllowance = sandbox.Allowance{Most: 200, PerSecond: 60}
	// A mode looks after every player, and so may do more.
	modeAllowance = sandbox.Allowance{Most: 600, PerSecond: 300}
	lineAllowance = sandbox.Allowance{Most: 100, PerSecond: 10}
)

// spillCost is how many effects a spill counts as, since it puts a dozen sparks on the wire.
const spillCost = 6
