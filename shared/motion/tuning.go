package motion

// The units of space, time and direction.
const (
	// StepsPerSecond is the rate of the simulation, whatever the tick rate or the frame rate.
	StepsPerSecond = 60
	// Cell is the side of one square of the arena. Every distance is in these units.
	Cell = 1024
	// MaxCells bounds an arena's width and height, so that a coordinate fits 16 bits.
	MaxCells = 64
	// MaxCoord is the largest coordinate.
	MaxCoord = MaxCells*Cell - 1
	// MaxStep is the largest step number: over a year of play in one room.
	MaxStep = 1<<31 - 1
	// Directions is the number of headings in a full turn, clockwise on screen from east.
	Directions = 256
	// Unit is the length of the vectors in the direction table.
	Unit = 1024
)

// The numbers that the browser needs in order to predict. The rest are in the game's tuning.go.
// Speeds are distance for each step, and durations are steps.
const (
	// Radius is a lantern's size against hedges. It stays under half a cell.
	Radius = 340
	// WalkSpeed is the speed of an empty lantern at a pace of 100%.
	WalkSpeed = 88
	// Inertia sets acceleration: each step closes 1/Inertia of the gap to the wanted velocity.
	Inertia = 6
	// IceInertia takes the place of Inertia on ice.
	IceInertia = 24
	// BounceSpeed is the least speed at which a lantern leaves a toadstool.
	BounceSpeed = 240
	// LampRadius is how far a lamp lights the ground.
	LampRadius = 3 * Cell
	// MaxSpeed bounds velocity on each axis, knock-back included.
	MaxSpeed = 400
	// MaxWind bounds wind on each axis. Half of MaxSpeed+MaxWind, diagonally, stays under Radius.
	MaxWind = 40
	// DashSpeed is the speed of a dash at a pace of 100%.
	DashSpeed = 260
	// DashSteps is how long a dash lasts.
	DashSteps = 9
	// DashCooldown is the time from the start of one dash to the next.
	DashCooldown = 2 * StepsPerSecond
	// ThrowSpeed is the speed of a thrown spark.
	ThrowSpeed = 240
	// ThrowSteps is how long a throw flies when nothing stops it.
	ThrowSteps = 32
	// ThrowCooldown is the time from one throw to the next.
	ThrowCooldown = 26
	// ThrowReach is how near a throw must pass to the centre of an empty lantern to hit it.
	ThrowReach = Radius + 150
	// FullLoadGrowth is how much further off a throw hits a fully loaded lantern, which is larger.
	FullLoadGrowth = Radius * 3 / 10
	// PickupReach is how near a lantern must come to a spark to gather it.
	PickupReach = Radius + 280
	// MagnetReach takes the place of PickupReach while a magnet charm lasts.
	MagnetReach = Cell * 3 / 2
	// MothReach is how near a thrown spark must pass to a moth to hit it.
	MothReach = Cell * 5 / 8
	// FlareRadius is how far a flare reaches.
	FlareRadius = Cell * 5 / 2
	// FlarePulses is the wait from one flare to the next, in pulses.
	FlarePulses = 4
	// SettleSteps is how long a spilled spark is in the air before anybody can gather it.
	SettleSteps = 24
	// PaceNotice is how long before it takes effect a change of pace is announced.
	PaceNotice = 45
)
