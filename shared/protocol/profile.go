package protocol

// SaveState says what has become of a player's result.
//
//wire:unknown SaveWaiting
type SaveState int

// The states of a result.
const (
	// SaveWaiting means that it is on its way to the database.
	SaveWaiting SaveState = iota
	// SaveDelayed means that the database refused it, and that the server is trying again.
	SaveDelayed
	// SaveDone means that it is committed.
	SaveDone
	// SaveFailed means that it has been given up.
	SaveFailed
)

// Saved tells a player with a profile about their own result. It comes with Results, again each time
// that the state changes, and on resuming.
//
//wire:server 12
type Saved struct {
	// Round is the round's number, as in Results. The next may have begun.
	Round int `range:"0..MaxCount"`
	// State is what has become of the result. The fields after Gained are 0 unless it is done.
	State SaveState
	// Gained is the XP that the round adds to the profile.
	Gained int `range:"0..MaxCount"`
	// LevelBefore is the profile's level without that XP.
	LevelBefore int `range:"0..MaxCount"`
	// Level is its level now.
	Level int `range:"0..MaxCount"`
	// LevelXP is the XP that it has towards the next.
	LevelXP int `range:"0..MaxCount"`
	// LevelCost is the XP from this level to the next.
	LevelCost int `range:"0..MaxCount"`
	// Unlocked are the looks that the round has unlocked.
	Unlocked []int `max:"128" range:"0..127"`
}
