// Package room is one game and the people in it: seats, host, chat, input rings and frames.
//
// A room has no goroutine, timer or lock. The loop owns it and calls Read, Step and Broadcast in
// each tick, and the room tells time by counting steps.
package room

import (
	"log/slog"
	"time"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/text"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	second = motion.StepsPerSecond
	// housekeepingEvery is the cycle on which dropped links, an absent host and idlers are looked at.
	housekeepingEvery = 2 * second
	// unjoinedLife is how long a new lobby waits for its first visitor.
	unjoinedLife = 60 * second
)

// Conn is a client's connection. Its methods are called on the loop, and never block.
type Conn interface {
	// Receive appends the messages that have arrived, which are valid until the next call. open is
	// false once the connection has ended.
	Receive(into []protocol.Message) (messages []protocol.Message, open bool)
	// Send queues one WebSocket message, made of a copy of the parts. Overflow closes the connection.
	Send(parts ...[]byte)
	// Backlog is the bytes that are queued and not yet written.
	Backlog() int
	// Ping is the last round trip that was measured, or 0.
	Ping() time.Duration
	// Close sends what is queued, then the goodbye, and ends the connection.
	Close(*protocol.Goodbye)
}

// Options are the operator's choices, the same for every room. Rooms may run side by side, so
// each function here must be safe from several goroutines.
type Options struct {
	// IdleTimeout is how long a player may do nothing in play. 0 means for ever.
	IdleTimeout time.Duration
	// RoundSeconds and Bots are the settings of hostless rooms.
	RoundSeconds, Bots int
	// Words is checked for names, titles and chat. It may be nil.
	Words *text.List
	// Record returns a recorder for the round with that id. It may be nil.
	Record func(round string, held lease.Lease) Recorder
	// Events is where rooms publish. It may be nil.
	Events *Events
	// Barred returns an error for somebody who is banned from the whole server. It is asked inside
	// a tick, so it must not block. It may be nil.
	Barred func(Identity) error
	// Rulebook is the house rules that hosts can tick. It may be nil.
	Rulebook Rulebook
}

// DefaultOptions returns the options of a server that nobody has configured.
func DefaultOptions() Options {
	s := options.Default()
	return Options{IdleTimeout: 5 * time.Minute, RoundSeconds: s.RoundSeconds, Bots: s.Bots}
}

// Site is what the loop gives a new room.
type Site struct {
	// Lease has the room's code. It goes with all that is stored for the room.
	lease.Lease
	Seed uint64
	// FirstStep staggers the room's slow cycles against those of the others.
	FirstStep int
	Options   Options
	Log       *slog.Logger
	// Counts is where the room adds up what it does.
	Counts *Counts
}

// Room is one game and its members.
type Room struct {
	Site
	settings options.Settings
	world    *game.World
	// random is for the room's own choices, which must not disturb the world's.
	random game.Random

	// members are in order of arrival.
	members []*member
	lastID  int
	door    door
	hosting hosting
	round   Round
	tally   Tally
	votes   []vote
	house   houseRules
	// lastResults are those on show, or nil. regroupWait is the steps that a restored round has waited.
	lastResults *protocol.Results
	regroupWait int
	checkpoints checkpoints
	progress    Progress
	// entering have been seated since the last step. Until the next, their ids may be older lanterns'.
	entering []*member

	// queue holds players' commands and the game's events until the dispatcher takes them.
	queue []job
	// orders are the commands for the world's next step.
	orders    []game.Command
	sender    sender
	recording recording

	// Scratch space, kept so that a steady tick makes no garbage.
	inbox []protocol.Message
	moves []game.Move
}

// NewLobby returns a room that waits for its host: the first person to join.
func NewLobby(site Site, settings options.Settings) *Room {
	r := &Room{Site: site, settings: settings, random: game.Random(^site.Seed), tally: Tally{}}
	if r.Options.Events == nil {
		r.Options.Events = new(Events)
	}
	r.Log = site.Log.With("room", site.Code)
	r.hosting.hosted, r.checkpoints.due = true, true
	r.world = game.New(site.Seed, site.FirstStep, settings.GameRules())
	r.publishArena()
	return r
}

// NewHostless returns a room for the Play button. It starts when somebody joins, and restarts by itself.
func NewHostless(site Site) *Room {
	r := NewLobby(site, options.Hostless(site.Options.Bots, site.Options.RoundSeconds))
	r.hosting.hosted = false
	return r
}

// Read takes what each client has sent, and carries out the commands in it.
func (r *Room) Read() {
	r.heedScripts()
	for _, m := range r.members {
		if m.link == nil {
			continue
		}
		var open bool
		r.inbox, open = m.link.conn.Receive(r.inbox[:0])
		for _, message := range r.inbox {
			r.accept(m, message)
		}
		if !open {
			r.drop(m)
		}
	}
	r.dispatch()
}

// Step runs one step of the game. lenient is true just after the loop itself was late, when
// missing input is not the players' doing.
func (r *Room) Step(lenient bool) {
	moves := r.gatherMoves(lenient)
	events := r.world.Advance(moves, r.orders)
	r.record(moves, events)
	for i := range events {
		r.queue = append(r.queue, job{event: &events[i]})
	}
	r.orders = r.orders[:0]
	r.dispatch()
	r.beginStints()

	r.restartIfDue()
	r.regroup()
	if r.world.Every(checkpointEvery) {
		r.checkpoints.due = true
	}
	if r.world.Every(syncEvery) {
		r.sender.syncDue = true
	}
	if r.world.Every(housekeepingEvery) {
		r.freeDroppedSeats()
		r.lendHost()
		r.removeIdlers()
	}
}

// Deserted reports whether the room should be reaped: its people have all gone, or none ever came.
func (r *Room) Deserted() bool {
	return r.count(isPerson) == 0 && (r.hosting.entered || r.now()-r.FirstStep >= unjoinedLife)
}

// Close sends everybody away. The room must not be used afterwards.
func (r *Room) Close(why *protocol.Goodbye) {
	r.endRecording(nil)
	for _, m := range r.members {
		if m.link != nil {
			m.link.conn.Close(why)
		}
	}
}

// now is the room's only clock.
func (r *Room) now() int { return r.world.Step }

func (r *Room) order(c game.Command) { r.orders = append(r.orders, c) }
