package match

// Counts are the counters of one match, or their sum over all. Each match has its own, since rooms run in parallel.
type Counts struct {
	// People's steps that were applied from a real input, extrapolated while input was late, or given a neutral or a stand-in's input.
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

// Take moves what a match has counted into a total.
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
