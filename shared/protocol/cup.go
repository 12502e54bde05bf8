package protocol

// The limits of a cup.
const (
	// MinCupRounds is the fewest rounds in a cup.
	MinCupRounds = 2
	// MaxCupRounds is the most rounds in a cup.
	MaxCupRounds = 10
	// MaxPlaylistBytes bounds the option cupPlaylist.
	MaxPlaylistBytes = 2400
	// CupLeaders is how many lines from the top of a cup's table are sent. Below them come only those who are in the room.
	CupLeaders = 64
)

// CupRound is one round of a cup's playlist.
type CupRound struct {
	// Game is the id of its mode.
	Game string `max:"MaxGameIDBytes"`
	// Map is the id of its map, or empty for a generated layout.
	Map string `max:"MaxMapIDBytes"`
	// MapName is what a built-in map is called.
	MapName string `max:"MaxTextBytes"`
	// Layout is the style of a generated layout.
	Layout Layout
}

// CupStanding is one line of a cup's table.
type CupStanding struct {
	// Member is the player's id, or 0 for one who has left.
	Member int `range:"0..MaxID"`
	// Name is what they were called in their last round.
	Name string `max:"MaxTextBytes"`
	// Bot is as in a round's Standing.
	Bot bool
	// Slot picks colour and shape.
	Slot int `range:"0..MaxSeats-1"`
	// Place is from 1, and is shared only if the tie-break cannot tell two players apart.
	Place int `range:"1..MaxCupRounds*MaxSeats"`
	// Points is the sum of Rounds.
	Points int `range:"0..MaxCount"`
	// Rounds has the points of each round that has been counted, and 0 for one that was missed.
	Rounds []int `max:"MaxCupRounds" range:"0..MaxCount"`
}

// Cup is a cup as it stands. It comes on joining and on every change, from its first round until its host moves on from the ceremony.
//
//wire:server 20
type Cup struct {
	// ID names its lasting results, once a round has been counted: see GET /api/cups/ID. It is empty when the cup is gone.
	ID string `max:"MaxSecretBytes"`
	// Turn goes up as rounds begin, end and are taken back. A button sends it, so that a late press is refused.
	Turn int `range:"0..MaxCount"`
	// Rounds is the playlist.
	Rounds []CupRound `max:"MaxCupRounds"`
	// Counted is how many of them have been played and counted.
	Counted int `range:"0..MaxCupRounds"`
	// Finished is true once all have. Whoever has place 1 is the champion.
	Finished bool
	// Held is true if the next round waits for the host.
	Held bool
	// Fresh is true while the last round that was played is counted, and can be taken back.
	Fresh bool
	// Standings are in order of place.
	Standings []CupStanding `max:"CupLeaders+MaxSeats+MaxSpectators"`
}
