package scriptapi

import (
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// Mode is what a script that is a mode has declared. It never changes.
type Mode struct {
	// Mode goes into the rules of each round, with the room's values for the options.
	game.Mode
	// Seconds is the length that it suggests, or 0.
	Seconds int
	// Needs are the room options that it sets.
	Needs []Need
	// Offers are its own options, with their defaults.
	Offers []protocol.GameOption
}

// Need is a room option and its value, as a host would type them.
type Need struct{ Name, Value string }
