package room

// This file is a room's part in the loop's figures.

// Counts are what a room has done, or all rooms have. Each has its own, since rooms run side by side.
type Counts struct {
	// Of people's steps: applied from a real input, drawn as a shadow, and given a neutral or a stand-in's input.
	InputsReplayed     int64 `json:"inputsReplayed"`
	InputsExtrapolated int64 `json:"inputsExtrapolated"`
	InputsReplaced     int64 `json:"inputsReplaced"`

	FramesSent    int64 `json:"framesSent"`
	FramesSkipped int64 `json:"framesSkipped"`
	SnapshotsSent int64 `json:"snapshotsSent"`
	// OthersSent is rosters, syncs and the like. Lines of chat that leave together count as one.
	OthersSent int64 `json:"othersSent"`
	// FrameBytes includes each frame's private part.
	FrameBytes    int64 `json:"frameBytes"`
	SnapshotBytes int64 `json:"snapshotBytes"`
	OtherBytes    int64 `json:"otherBytes"`
}

// Take moves what a room has counted into a total.
func (c *Counts) Take(from *Counts) {
	c.InputsReplayed += from.InputsReplayed
	c.InputsExtrapolated += from.InputsExtrapolated
	c.InputsReplaced += from.InputsReplaced
	c.FramesSent += from.FramesSent
	c.FramesSkipped += from.FramesSkipped
	c.SnapshotsSent += from.SnapshotsSent
	c.OthersSent += from.OthersSent
	c.FrameBytes += from.FrameBytes
	c.SnapshotBytes += from.SnapshotBytes
	c.OtherBytes += from.OtherBytes
	*from = Counts{}
}

// Headcount is who is in some rooms.
type Headcount struct {
	// Players are the people who are seated and connected, and Away those whose seat is being kept.
	Players    int `json:"players"`
	Away       int `json:"away"`
	Spectators int `json:"spectators"`
	Bots       int `json:"bots"`
	// Resting are the players and spectators whose room is between rounds.
	Resting int `json:"resting"`
}

// CountHeads adds the room's members to a headcount.
func (r *Room) CountHeads(h *Headcount) {
	if r.round.Stage != playing {
		h.Resting += r.count(isConnected)
	}
	for _, m := range r.members {
		switch {
		case m.bot:
			h.Bots++
		case m.link == nil:
			h.Away++
		case m.seated:
			h.Players++
		default:
			h.Spectators++
		}
	}
}
