package room

import "glimwick/shared/protocol"

// Events is what rooms tell the services beside the loop. All rooms of a server share one.
type Events struct {
	// Joined is a new player or spectator. It is not published for a resumed seat.
	Joined Topic[Joined]
	// ResultChanged is a profile's totals so far, and at last its finished result, for which the
	// room then expects a Receipt.
	ResultChanged Topic[Result]
	RoundFinished Topic[RoundFinished]
	ReportMade    Topic[Report]
}

// A Topic is one kind of event, and its subscribers.
type Topic[T any] struct{ subscribers []func(T) }

// Subscribe must be called before the loop starts. The subscriber runs inside a tick, on any of its
// workers, so it must not block, and reaches a room only through the loop's request queue.
func (t *Topic[T]) Subscribe(subscriber func(T)) { t.subscribers = append(t.subscribers, subscriber) }

func (t *Topic[T]) publish(event T) {
	for _, subscriber := range t.subscribers {
		subscriber(event)
	}
}

// Joined says that somebody has come into a room.
type Joined struct {
	Room, Name string
	Member     int
	// Profile is the id of theirs, if they have one.
	Profile string
	Seated  bool
}

// RoundFinished says how a round came out, or that it was called off.
type RoundFinished struct {
	Room string
	// Round is the id that its results and its replay have.
	Round string
	// Results must not be changed: the room shows them too.
	Results *protocol.Results
	// Tournament is the code of the one in which the room is a heat, or empty.
	Tournament string
}
