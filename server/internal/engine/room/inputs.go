package room

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// maxAhead is how far past the room's step an input may be numbered. It keeps within the ring.
	maxAhead = 200
	// maxLate is how long the room waits for an input before a neutral one takes its place.
	maxLate = 30
	// standInAfter is how long input must have stopped before a bot plays the lantern.
	standInAfter = 2 * second
)

// An inputRing holds a person's inputs until their steps come. It cannot grow, however many are sent.
type inputRing struct {
	// slots is nil until the first input, so a bot or a spectator has none.
	slots *[protocol.InputRing]slot
	// newest is the highest number that has been accepted. The link keeps order, so any lower
	// number that is missing will never come.
	newest int
	// heardAt is the room's step when an input last came in time to be used.
	heardAt int
	// latest is the number of the last input to arrive since the previous frame, usable or not; or 0.
	latest int
}

// A slot is an input in 4 bytes, where the plain form would take 32.
type slot struct{ buttons, heading, aim, lag uint8 }

// filled is set among a slot's buttons, unless its number was left out.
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

func (r *Room) acceptInputs(m *member, message *protocol.Inputs) {
	m.link.seen = max(m.link.seen, min(message.Seen, m.link.sent))
	l := r.lantern(m)
	if l == nil {
		return
	}
	ring := &m.inputs
	for i, in := range message.Inputs {
		step := message.First + i
		// Even one that is of no use tells the client how far off its clock is.
		ring.latest = min(step, motion.MaxStep)
		if step > max(ring.newest, l.Applied) && step <= r.now()+maxAhead {
			ring.put(step, in)
			ring.heardAt, m.played = r.now(), true
			if in.Buttons != 0 {
				m.stir()
			}
		}
	}
}

// standingIn reports whether a bot is playing for a person.
func (r *Room) standingIn(m *member) bool {
	return !m.bot && r.now()-max(m.inputs.heardAt, m.inputs.newest) >= standInAfter
}

// gatherMoves picks the inputs for the coming step. Each lantern's step numbers are used in order
// and exactly once, and none before the room has reached it.
func (r *Room) gatherMoves(lenient bool) []game.Move {
	r.moves = r.moves[:0]
	due := r.now() + 1
	for _, m := range r.members {
		l := r.lantern(m)
		switch {
		case l == nil:
		case m.bot || r.standingIn(m):
			r.simulate(m, l, due)
		default:
			r.replay(m, l, due, lenient)
		}
	}
	return r.moves
}

// simulate lets a bot play. Steps that a person left unplayed are neutral.
func (r *Room) simulate(m *member, l *game.Lantern, due int) {
	for range due - l.Applied - 1 {
		r.moves = append(r.moves, game.Move{ID: m.id})
	}
	r.moves = append(r.moves, game.Move{ID: m.id, Input: m.brain.Input(r.world, m.id)})
	if !m.bot {
		r.Counts.InputsReplaced += int64(due - l.Applied)
	}
}

// replay applies what a person has sent, up to the room's step. Where input has not come yet it
// stops, and the game extrapolates a shadow; the steps stay open until they expire.
func (r *Room) replay(m *member, l *game.Lantern, due int, lenient bool) {
	for step := l.Applied + 1; step <= due; step++ {
		expired := due-step >= maxLate && !lenient
		if step > m.inputs.newest && !expired {
			r.Counts.InputsExtrapolated++
			return
		}
		in, found := m.inputs.get(step)
		if found {
			r.Counts.InputsReplayed++
		} else {
			r.Counts.InputsReplaced++
		}
		r.moves = append(r.moves, game.Move{ID: m.id, Input: in})
	}
}
