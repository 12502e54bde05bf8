package game

import "glimwick/shared/motion"

// Every number that shapes the game is here, except those that the browser needs in order to
// predict, which are in motion's tuning.go and shutters.go, those of each kind of moth, in template.go,
// and those of statuses and charms, in charms.go. Durations are in steps.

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

// Positions in the arena. Its size and hedges are in arena/generate.go.
const (
	// Lanterns enter, and nests stand, these percentages of the way from the centre to the edge.
	startRing = 66
	nestRing  = 84
)

// Sparks.
const (
	// GoldenValue is what a golden spark is worth.
	GoldenValue     = 5
	goldenOneIn     = 16
	sparksPerPlayer = 10
	minSparks       = 60
	// looseCapPercent of the growing sparks may lie about in all, spills included.
	looseCapPercent = 200
	topUpEvery      = 30 * second
	// A spill flies in at most spillPieces, which land between the two distances.
	spillPieces   = 12
	spillNearest  = motion.Cell * 5 / 4
	spillFurthest = motion.Cell * 11 / 4
	// spillFan is the angle, in directions, in which a hit's spill flies back at the thrower.
	spillFan = motion.Directions * 3 / 8
)

// Carrying.
const (
	// FullLoad is the number of sparks at which a lantern is as large and slow as it gets.
	FullLoad        = 40
	fullLoadSlowing = 20 // percent
)

// Hits.
const (
	// FullFlame is a lantern's health.
	FullFlame   = 100
	hitDamage   = 20
	hitKnock    = 250
	puffKnock   = 170
	hitSpill    = 25 // percent
	bounty      = 2
	immuneSteps = second
	outSteps    = 3 * second
	shieldSteps = 2 * second
)

// Beacons.
const (
	// BeaconRadius is the size of the ring.
	BeaconRadius = motion.Cell * 3 / 2
	// bareRadius is the ground round a beacon in which no spark grows.
	bareRadius       = 6 * motion.Cell
	playersPerBeacon = 8
	maxBeacons       = 4
	beaconStay       = 30 * second
	beaconNotice     = 6 * second
	bankSteps        = 2 * second
	interruptSteps   = second / 2
	// flamePerSpark is the flame that each banked spark restores.
	flamePerSpark = 1
)

// The pulse.
const (
	// PulseSteps is the time between pulses.
	PulseSteps      = 2 * second
	flareKnock      = 380
	burnDamage      = 6
	mendGain        = 15
	chillSlowing    = 30 // percent
	maxCharms       = 16
	scorchDamage    = 10
	mothKnockDamage = 5
)

// Moths.
const (
	nestsEvery      = 5 * second
	reconsiderEvery = 10 * second
	playersPerNest  = 3
	// wildMoths multiplies a nest's brood, and divides its delay.
	wildMoths = 2
	// A moth picks the brightest lantern within mothSense, and locks on within lockRange. One that
	// is after nobody locks on within startleRange. A lantern beyond leaveRange has left the fight.
	mothSense    = 14 * motion.Cell
	lockRange    = 5 * motion.Cell
	startleRange = 2 * motion.Cell
	leaveRange   = 8 * motion.Cell
	// A ring is marked between these times before the pulse, and slows its moth to markedSpeed.
	maxWarning  = 5 * second / 4
	minWarning  = 3 * second / 4
	markedSpeed = 50 // percent
	fleeHealth  = 30 // percent
	mothOrbit   = motion.Cell * 3 / 4
	mothInertia = 10
)

// Weather. A spell lasts its minimum time, and then ends on one roll in so many.
const (
	weatherEvery   = 2 * second
	calmSteps      = 20 * second
	calmEndsOneIn  = 6
	spellSteps     = 10 * second
	spellEndsOneIn = 2
	weatherNotice  = 6 * second
	// requestedNotice is for weather that a host has asked for.
	requestedNotice = 2 * second
	windSpeed       = 20
	// FogLight is the percentage of light that fog leaves.
	FogLight  = 60
	fogSparks = 150 // percent
	// StrikeRadius is how far lightning reaches.
	StrikeRadius = 2 * motion.Cell
	strikeDamage = 35
)

// XP from a round's result. The last two are for a round of the usual length.
const (
	sparksPerXP = 10
	playingXP   = 20
	// winningXP is for beating everybody, and is less in proportion for beating some.
	winningXP = 40
)

// Modes.
const (
	// touchReach is how near two lanterns' centres are when they touch. A touch that lasts is reported every touchRepeat.
	touchReach  = 2*motion.Radius + motion.Cell/8
	touchRepeat = second / 2
	thingReach  = motion.Cell * 7 / 8
	// Nobody takes a thing for thingSettleSteps after it fell, and whoever dropped it waits dropperWait more.
	thingSettleSteps = second / 3
	dropperWait      = second
)

// Late input.
const (
	// MaxRewind is how far into the past a throw may be judged: 350 ms. That covers a round trip of
	// 250 ms, the thrower's lead and the delay with which others are drawn.
	MaxRewind = 21
	// ShortRewind takes its place in a round without Rules.LongRewind: 200 ms.
	ShortRewind = 12
	// MaxExtrapolation is how far a shadow runs ahead of its confirmed state: 250 ms.
	MaxExtrapolation = 15
)
