// Package match connects a game world to the network: it takes players' inputs, steps the game, and turns the
// result into frames, snapshots and a recording. It knows lanterns by their ids, and nothing of
// people, hosts or chat: those are the room's, which owns it.
package match

import (
	"slices"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// syncEvery is how often scores and pings are sent, in steps.
const syncEvery = motion.StepsPerSecond

// A Match is one world, and the seats that play in it.
type Match struct {
	// World may be read by anybody. It changes only in Step, by inputs and queued commands.
	World *game.World
	// NoStandIns leaves the lantern of a person whose input has stopped standing still.
	NoStandIns bool

	counts   *Counts
	seats    []*Seat
	commands []game.Command
	// moves is scratch space, kept so that a steady tick makes no garbage.
	moves     []game.Move
	out       output
	recording recording
}

// A Seat is the source of one lantern's inputs: a person's connection, or a bot.
type Seat struct {
	ID  int
	Bot bool
	// Display is what Sit gives the lantern.
	Display game.Display
	// Brain plays for a bot, and stands in for a person whose input has stopped.
	Brain *bot.Bot
	// Played is who has been playing a person's lantern. Its owner resets it for each round.
	Played PlayTime

	// index is where the lantern was last found in the world's list.
	index  int
	inputs inputRing
	// standInRun is the steps that the stand-in has played since the person's last input.
	standInRun int
}

// PlayTime counts the steps of play that a person played, and those that their stand-in did.
type PlayTime struct {
	Own     int `json:"Own"`
	StandIn int `json:"StandIn"`
}

// MostlyOwn reports whether the person played at all, and no less than the stand-in did.
func (t PlayTime) MostlyOwn() bool { return t.Own > 0 && t.Own >= t.StandIn }

// New returns a match that adds up what it does in counts.
func New(world *game.World, counts *Counts) *Match {
	m := &Match{World: world, counts: counts}
	m.out.batch.counts = counts
	m.publishArena()
	return m
}

// Queue adds a command to the next step.
func (m *Match) Queue(commands ...game.Command) { m.commands = append(m.commands, commands...) }

// Pending reports whether commands are waiting, so that the world does not show them yet.
func (m *Match) Pending() bool { return len(m.commands) > 0 }

// Prepare queues the lobby's arena. Laying one out is the most expensive command, and only the last
// would be seen, so it replaces any that is queued.
func (m *Match) Prepare(rules game.Rules) {
	m.commands = slices.DeleteFunc(m.commands, func(c game.Command) bool {
		_, stale := c.(game.Prepare)
		return stale
	})
	m.Queue(game.Prepare{Rules: rules})
}

// Sit adds a seat, whose lantern enters the world in the next step.
func (m *Match) Sit(seat *Seat, team int) {
	m.Attach(seat)
	m.Queue(game.Join{ID: seat.ID, Team: team, Display: seat.Display})
}

// Attach adds a seat whose lantern is in the world already, as in a restored one.
func (m *Match) Attach(seat *Seat) {
	m.ResetInputs(seat)
	m.seats = append(m.seats, seat)
}

// Leave removes a seat, and in the next step its lantern.
func (m *Match) Leave(seat *Seat) {
	m.seats = slices.DeleteFunc(m.seats, func(other *Seat) bool { return other == seat })
	m.Queue(game.Leave{ID: seat.ID})
}

// Lantern returns a seat's lantern, or nil if there is none yet, or no seat.
func (m *Match) Lantern(seat *Seat) *game.Lantern {
	if seat == nil {
		return nil
	}
	seat.index = m.World.Find(seat.ID, seat.index)
	if seat.index < 0 {
		return nil
	}
	return m.World.Lanterns[seat.index]
}

// Step advances the world by one step, and returns its events, which are valid until the next.
// lenient is true just after the loop itself was late, when missing input is not the players' doing.
func (m *Match) Step(lenient bool) []game.Event {
	moves := m.gatherMoves(lenient)
	events := m.World.Advance(moves, m.commands)
	if m.recording.recorder != nil {
		m.recording.recorder.Step(m.World, moves, m.commands, events)
	}
	m.commands = m.commands[:0]
	for i := range events {
		if events[i].Kind == game.ArenaMade {
			m.publishArena()
		} else {
			m.out.view.Show(m.World, &events[i])
		}
	}
	if m.World.Every(syncEvery) {
		m.out.syncDue = true
	}
	return events
}

// publishArena follows a new arena: the last round's results and events no longer apply.
func (m *Match) publishArena() {
	m.out.arena.Publish(view.Arena(m.World))
	m.ShowResults(nil)
	m.out.view.Forget()
}

// ShowResults sends a round's results to every client, also to those who join before the next
// arena. With nil it stops showing any.
func (m *Match) ShowResults(results *protocol.Results) {
	m.out.shown = results
	if results == nil {
		m.out.results.Withdraw()
	} else {
		m.out.results.Publish(results)
	}
}

// Results returns those on show, or nil.
func (m *Match) Results() *protocol.Results { return m.out.shown }
