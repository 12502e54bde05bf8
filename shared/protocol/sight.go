package protocol

// Sight is what the receiver sees and the shared frame does not show. It follows Own, and comes only
// while there is something to say: a frame without one means that the receiver sees no hidden lantern.
//
//wire:server 17
type Sight struct {
	// Lanterns replace the frame's entries with the same ids: the receiver's own while it is hidden, hidden
	// teammates, and hidden foes in its light. They keep the flag `hidden`.
	Lanterns []Lantern `max:"MaxSeats"`
	// Events are what happened to those lanterns since the last frame.
	Events []Event `max:"MaxThings"`
	// Found is true while the receiver is hidden, but in the light of a foe that it can see.
	Found bool
}
