package protocol

// MaxTurnedAway bounds the list of those who found no way in. Past it, the oldest is forgotten.
const MaxTurnedAway = 32

// Naming is who decides what players are called.
type Naming int

// The ways of naming.
const (
	// NamingChosen shows the name that each person types.
	NamingChosen Naming = iota
	// NamingApproved shows a name of the server's until the host approves the one that was typed.
	NamingApproved
	// NamingGiven shows a name of the server's, and nobody sees the one that was typed.
	NamingGiven
)

// NameRequest is a name that waits for the host's approval.
type NameRequest struct {
	// Member is who has asked for it.
	Member int `range:"1..MaxID"`
	// Name is the text of the approve command.
	Name string `max:"MaxTextBytes"`
}

// TurnedAway is somebody who asked to come in, and has not.
type TurnedAway struct {
	// Name is as they typed it, so it is not approved. It is empty where the server gives the names.
	Name string `max:"MaxTextBytes"`
	// Reason is ReasonFull, ReasonPacked or ReasonLocked.
	Reason Reason
}

// Waiting is what waits for the host. Only the host gets it: on becoming host while it has entries, and on every change.
//
//wire:server 21
type Waiting struct {
	// Names are in the roster's order.
	Names []NameRequest `max:"MaxSeats+MaxSpectators"`
	// TurnedAway are oldest first.
	TurnedAway []TurnedAway `max:"MaxTurnedAway"`
}
