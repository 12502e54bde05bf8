package room

// Profile is what a room knows of somebody's lasting progress.
type Profile struct {
	// ID is no secret. Key is what the store knows the person's browser by.
	ID, Key string
	// Level is 0 when the store did not answer in time.
	Level, Look int
}

// wear takes the profile that a connection came with, unless it knows less than the one before.
func (m *member) wear(p Profile) {
	if m.profile.ID == "" || p.Level > 0 {
		m.profile = p
	}
}
