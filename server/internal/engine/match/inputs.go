package match

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// maxAhead is how far past the world's step an input may be numbered. It keeps within the ring.
	maxAhead = 200
	// maxLate is how long the match waits for an input before a neutral one takes its place.
	maxLate = 30
	// standInAfter is how long input must have stopped before a bot plays the lantern.
	standInAfter = 2 * motion.StepsPerSecond
)

// An inputRing holds a person's inputs until their steps come. It cannot grow, however many are sent.
type inputRing struct {
	// slots is nil until the first input, so a bot has none.
	slots *[protocol.InputRing]slot
	// newest is the highest number that has been accepted. The link keeps order, so any lower
	// number that is missing will never come.
	newest int
	// heardAt is the world's step when an input last came in time to be used.
	heardAt int
	// latest is the number of the last input to arrive since the previous frame, usable or not; or 0.
	latest int
}

// A slot is an input in 4 bytes, where the plain form would take 32.
type slot struct{ buttons, heading, aim, lag uint8 }

// filled is a bit in a slot's buttons. It is clear for a step that the client skipped.
const filled = 0x80

// put takes a step that is above newest.
func (ring *inputRing) put(step int, in motion.Input) {
	if ring.slots == nil {
		ring.slots = new([protocol.InputRing]slot)
	}
	for gap := max(ring.newest+1, step-protocol.InputRing); gap < step; gap++ {
		*ring.slot(gap) = slot{}
	}
	*ring.slot(step) = slot{uint8(in.Buttons) | filled, uint8(in.Heading), uint8(in.Aim), uint8(in.Lag)}
	ring.newest = step
}

func (ring *inputRing) slot(step int) *slot { return &ring.slots[uint(step)%protocol.InputRing] }

// get returns the input for a step. A gap in the numbers is neutral.
func (ring *inputRing) get(step int) (in motion.Input, found bool) {
	if step > ring.newest || step <= ring.newest-protocol.InputRing {
		return motion.Input{}, false
	}
	s := ring.slot(step)
	return motion.Input{Buttons: motion.Buttons(s.buttons &^ filled), Heading: int(s.heading), Aim: int(s.aim), Lag: int(s.lag)}, s.buttons&filled != 0
}

// ResetInputs is for a seat that has a new connection, whose inputs are numbered afresh.
func (m *Match) ResetInputs(seat *Seat) { seat.inputs = inputRing{heardAt: m.World.Step} }

// Activity is what a client's inputs say about its person.
type Activity struct {
	// Pressed is true if any button was down.
	Pressed bool
	// StoodIn is, on the first input after a silence, the steps that the stand-in played meanwhile.
	StoodIn int
}

// AcceptInputs takes a client's echo of its last frame and, if it has a seat, its inputs.
func (m *Match) AcceptInputs(s *Stream, seat *Seat, message *protocol.Inputs) (a Activity) {
	s.seen = max(s.seen, min(message.Seen, s.sent))
	l := m.Lantern(seat)
	if l == nil {
		return a
	}
	ring, now := &seat.inputs, m.World.Step
	for i, in := range message.Inputs {
		step := message.First + i
		// Even an input that is too late or too early is noted, so that the next frame tells the client how far off its clock is.
		ring.latest = min(step, motion.MaxStep)
		if step > max(ring.newest, l.Applied) && step <= now+maxAhead {
			ring.put(step, in)
			ring.heardAt = now
			a.Pressed = a.Pressed || in.Buttons != 0
			a.StoodIn, seat.standInRun = a.StoodIn+seat.standInRun, 0
		}
	}
	return a
}

// standingIn reports whether a bot is playing for a person.
func (m *Match) standingIn(seat *Seat) bool {
	return !seat.Bot && !m.NoStandIns && m.World.Step-max(seat.inputs.heardAt, seat.inputs.newest) >= standInAfter
}

// PlayedByBot reports whether a seat is a bot's, or a bot is standing in for its person.
func (m *Match) PlayedByBot(seat *Seat) bool { return seat.Bot || m.standingIn(seat) }

// gatherMoves picks the inputs for the coming step. Each lantern's step numbers are used in order
// and exactly once, and none before the world has reached it.
func (m *Match) gatherMoves(lenient bool) []game.Move {
	m.moves = m.moves[:0]
	due := m.World.Step + 1
	for _, seat := range m.seats {
		l := m.Lantern(seat)
		switch {
		case l == nil:
		case m.PlayedByBot(seat):
			m.playByBot(seat, l, due)
		default:
			m.playByInputs(seat, l, due, lenient)
		}
	}
	return m.moves
}

// playByBot lets the seat's brain play. Steps that a person left unplayed are neutral.
func (m *Match) playByBot(seat *Seat, l *game.Lantern, due int) {
	for range due - l.Applied - 1 {
		m.moves = append(m.moves, game.Move{ID: seat.ID})
	}
	m.moves = append(m.moves, game.Move{ID: seat.ID, Input: seat.Brain.Input(m.World, seat.ID)})
	if seat.Bot {
		return
	}
	m.counts.InputsReplaced += int64(due - l.Applied)
	if m.World.Phase == game.Play {
		seat.Played.StandIn++
		seat.standInRun++
	}
}

// playByInputs applies what a person has sent, up to the world's step. Where input has not come yet
// it stops, and the game extrapolates a shadow; the steps stay open until they expire.
func (m *Match) playByInputs(seat *Seat, l *game.Lantern, due int, lenient bool) {
	for step := l.Applied + 1; step <= due; step++ {
		expired := due-step >= maxLate && !lenient
		if step > seat.inputs.newest && !expired {
			m.counts.InputsExtrapolated++
			return
		}
		in, found := seat.inputs.get(step)
		if found {
			m.counts.InputsReplayed++
		} else {
			m.counts.InputsReplaced++
		}
		if found && m.World.Phase == game.Play {
			seat.Played.Own++
		}
		m.moves = append(m.moves, game.Move{ID: seat.ID, Input: in})
	}
}
