package match

import "glimwick/shared/motion"

// Backpressure. A client is skipped once it has not echoed frames for maxUnseen steps, or has maxBacklog
// bytes waiting. Frames go stale, so queueing more would only keep it in the past for longer.
const (
	maxUnseen  = 90
	maxBacklog = 32 << 10
)

// A Stream is what one connection has been sent of a match. The zero value is a new connection's.
type Stream struct {
	// arena, results and garden are the versions of those messages that the client has.
	arena, results, garden int
	// sparks is the version of the arena whose sparks the client knows. With any other it needs a snapshot.
	sparks int
	// sent is the step of the last frame sent, and seen that of the last one that the client echoed.
	sent, seen int
	skipping   bool
}

// Responsive reports whether the client has echoed a frame of the last second. One that has not may
// be behind a link that is down, though its socket is still open.
func (s *Stream) Responsive() bool { return s.sent-s.seen <= motion.StepsPerSecond }

// keepsUp decides whether a client gets this frame. One that has fallen behind gets none until it
// has read all that it was sent; by then it has missed changes to the sparks, and needs a snapshot.
func (s *Stream) keepsUp(now, backlog int) bool {
	switch {
	case s.sent == 0:
		s.seen = now - 1
	case s.skipping && s.seen == s.sent && backlog < maxBacklog:
		s.skipping, s.sparks, s.garden, s.seen = false, 0, 0, now-1
	case s.sent-s.seen > maxUnseen || backlog >= maxBacklog:
		s.skipping = true
	}
	return !s.skipping
}
