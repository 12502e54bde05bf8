package protocol

import "glimwick/shared/motion"

// PulseSteps is the time between pulses. One falls whenever a frame's Elapsed reaches a multiple of it.
const PulseSteps = 2 * motion.StepsPerSecond

// Charm is a piece of loot that acts when it is picked up.
type Charm int

// The charms themselves are in charms.gen.go.
const (
	// CharmNone is an ordinary spark.
	CharmNone Charm = 0
)

// MothKind is what a moth looks like.
//
//wire:unknown MothFlutter
type MothKind int

// The kinds of moth.
const (
	// MothFlutter is quick and weak.
	MothFlutter MothKind = iota
	// MothFrostwing chills.
	MothFrostwing
	// MothEmperor is slow, tough and rich.
	MothEmperor
)

// MothState is what a moth is about.
//
//wire:unknown MothPatrol
type MothState int

// The states of a moth.
const (
	// MothIdle rests; so does every moth in the rain.
	MothIdle MothState = iota
	// MothPatrol wanders.
	MothPatrol
	// MothChase is after a lantern.
	MothChase
	// MothFlee is hurt and leaving.
	MothFlee
)

// Moth is a moth as everybody sees it.
type Moth struct {
	// ID is never used twice in a round.
	ID int `range:"1..MaxCount"`
	// Kind is what it looks like.
	Kind MothKind
	// State is what it is about.
	State MothState
	X     int `range:"0..motion.MaxCoord"`
	Y     int `range:"0..motion.MaxCoord"`
	// Health is a percentage.
	Health int `range:"0..100"`
	// Ring is the radius that it has marked around itself, and bites in on the next pulse; or 0.
	Ring int `range:"0..motion.MaxCoord"`
}

// Weather is the state of the sky.
//
//wire:unknown WeatherClear
type Weather int

// The kinds of weather.
const (
	// WeatherClear does nothing.
	WeatherClear Weather = iota
	// WeatherWind pushes lanterns and throws.
	WeatherWind
	// WeatherFog draws light in, and sparks grow thicker.
	WeatherFog
	// WeatherRain puts out burning and grounds the moths.
	WeatherRain
	// WeatherStorm strikes where the leader was.
	WeatherStorm
)

// Beacon is a place to bank.
type Beacon struct {
	X int `range:"0..motion.MaxCoord"`
	Y int `range:"0..motion.MaxCoord"`
	// NextX is where it goes next. Until that is announced, it and NextY equal X and Y.
	NextX int `range:"0..motion.MaxCoord"`
	// NextY goes with NextX.
	NextY int `range:"0..motion.MaxCoord"`
	// Since is when it came here.
	Since int `range:"0..motion.MaxStep"`
	// Until is when it moves.
	Until int `range:"0..motion.MaxStep"`
}

// Nest is where moths come from.
type Nest struct {
	X int `range:"0..motion.MaxCoord"`
	Y int `range:"0..motion.MaxCoord"`
	// Kind is the moth that it releases.
	Kind MothKind
	// Awake is true once it releases them.
	Awake bool
}

// Mark is a spot that lightning strikes on the next pulse.
type Mark struct {
	X int `range:"0..motion.MaxCoord"`
	Y int `range:"0..motion.MaxCoord"`
	// Radius is how far the strike reaches.
	Radius int `range:"0..motion.MaxCoord"`
}

// Garden is what changes now and then. It comes with every snapshot, and before any frame in
// which it has changed. Its times are on the clock of a frame's Elapsed.
//
//wire:server 9
type Garden struct {
	// Beacons are the places to bank.
	Beacons []Beacon `max:"MaxThings"`
	// Nests are the moths' nests.
	Nests []Nest `max:"MaxThings"`
	// Marks are where lightning is about to strike.
	Marks []Mark `max:"MaxThings"`
	// Weather is the weather now.
	Weather Weather
	// Coming is the weather that has been announced. It equals Weather when none has.
	Coming Weather
	// ComingAt is when it arrives.
	ComingAt int `range:"0..motion.MaxStep"`
	// Wind is the direction in which the wind blows, or will.
	Wind int `range:"0..motion.Directions-1"`
	// Things are what a game has placed to be carried.
	Things []Thing `max:"MaxProps" page:"optional"`
	// Zones are the circles that it has marked.
	Zones []Zone `max:"MaxProps" page:"optional"`
	// Roles has an entry for each lantern that it has changed.
	Roles []Role `max:"MaxSeats" page:"optional"`
}
