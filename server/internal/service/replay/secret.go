package replay

import "time"

// secretFor is how long a recording without results is taken for a round that is still on, counted
// from the start of its last segment. The file cannot tell a pause from a room that is gone, and any
// node may be asked for it. The longest round lasts a sixth of this.
const secretFor = time.Hour

// SecretUntil returns the time until which the replay may tell where somebody is hiding in a round
// that is still on. It is zero for a finished round, and for one in which nobody can hide.
func (r *Replay) SecretUntil() time.Time {
	if r.Finished() {
		return time.Time{}
	}
	last := r.segments[len(r.segments)-1]
	if w, err := last.world(); err == nil && !w.HasSecrets() {
		return time.Time{}
	}
	return last.At.Add(secretFor)
}

// SpectatorsPlayback is Playback with hidden lanterns as a spectator gets them. It leaves out a
// segment that cannot be simulated, since stored frames have the truth.
func (r *Replay) SpectatorsPlayback() []byte { return r.playback(false) }
