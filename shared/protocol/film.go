package protocol

// Film begins a replay. It never crosses the socket: GET /api/replays/ID answers with it, then with
// what a spectator would have been sent, and then with the Results if the recording reaches them.
// There a Frame comes last of the messages that go with it, and its step is the round's clock.
//
//wire:server 15
type Film struct {
	// PlayedAt is when the round began, in RFC 3339.
	PlayedAt string `max:"64"`
	// Simulated is false when the rules have changed since, and the film is made of stored frames.
	Simulated bool
	// MissingStart is the steps of the round that the recording lacks before its first frame.
	MissingStart int `range:"0..MaxCount"`
	// MissingMiddle is those that it lacks between its first frame and its last.
	MissingMiddle int `range:"0..MaxCount"`
	// MissingEnd is the steps that the round's clock had left where a recording with no Results stops.
	MissingEnd int `range:"0..MaxCount"`
}
