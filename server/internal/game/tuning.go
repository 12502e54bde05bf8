package game

import "glimwick/shared/motion"

// Every number that shapes the game is here, except those that the browser needs in order to
// predict, which are in motion's tuning.go. Durations are in steps.

const second = motion.StepsPerSecond

// Rounds.
const (
	// CountdownSteps leads into a round, and out of a pause.
	CountdownSteps = 3 * second
	// MaxTeams is the most teams.
	MaxTeams   = 4
	roundSteps = 180 * second
	// goldenSteps is the end of a round, in which new sparks are golden.
	goldenSteps = 30 * second
)

// Arenas. Areas are in cells.
const (
	baseArea         = 230
	areaPerPlayer    = 55
	gardenAreaPerBar = 42
	clearingArea     = 130
	mazePitch        = 3
)

// Sparks.
const (
	// GoldenValue is what a golden spark is worth.
	GoldenValue     = 5
	goldenOneIn     = 25
	sparksPerPlayer = 10
	fewestSparks    = 60
	// looseCapPercent of the growing sparks may lie about in all, spills included.
	looseCapPercent = 200
	topUpEvery      = 30 * second
	// A spill flies in at most spillPieces, which land between the two distances.
	spillPieces   = 12
	spillNearest  = motion.Cell * 5 / 4
	spillFurthest = motion.Cell * 11 / 4
)

// Carrying.
const (
	// FullLoad is the number of sparks at which a lantern is as large and slow as it gets.
	FullLoad        = 30
	fullLoadSlowing = 20 // percent
)

// Hits.
const (
	// FullFlame is a lantern's health.
	FullFlame   = 100
	hitDamage   = 25
	hitKnock    = 250
	puffKnock   = 170
	spillOneIn  = 4
	bounty      = 3
	immuneSteps = second
	outSteps    = 3 * second
	shieldSteps = 2 * second
)

// Beacons.
const (
	// BeaconRadius is the size of the ring.
	BeaconRadius     = motion.Cell * 3 / 2
	playersPerBeacon = 8
	beaconStay       = 30 * second
	beaconNotice     = 6 * second
	bankSteps        = 2 * second
	interruptSteps   = second / 2
)

// Late input.
const (
	// MaxRewind is how far into the past a throw may be judged: 200 ms.
	MaxRewind = 12
	// MaxExtrapolation is how far a shadow runs ahead of its confirmed state: 250 ms.
	MaxExtrapolation = 15
)
