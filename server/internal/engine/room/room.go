// Package room is one game and the people in it: seats, host, chat and commands. It owns a match,
// which runs the world and makes the frames.
//
// A person is a browser, a player is one line of the roster, and a connection is one socket. A
// person may have several players, and a player outlasts its connection.
//
// A room has no goroutine, timer or lock. The loop calls Read, Step and Broadcast in each tick, and
// the room tells time by counting steps. Room joins the parts, each of which has a file:
//
//   - The tick: room.go, connection.go, dispatch.go, commands*.go and broadcast.go.
//   - Coming and going: join.go, access.go, host_key.go, audience.go, leave.go and idle.go.
//   - Who is here: person.go, player.go, roster.go, hosting.go, naming.go, seating.go and teams.go.
//   - Rounds: rounds.go and ending.go; what they earn in progress.go, rating.go and tally.go; Lua in scripts.go.
//   - Who chooses the rounds, if no host does each by hand: play.go and ballot.go, cup*.go, heat.go and solo.go.
//   - Outlasting the process: saved.go, save.go, check.go and restore.go.
package room

import (
	"cmp"
	"log/slog"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/scoresheet"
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

// Options are the operator's choices, the same for every room. Rooms may run side by side, so
// each function here must be safe from several goroutines.
type Options struct {
	// IdleTimeout is how long a player may do nothing in play. 0 means for ever.
	IdleTimeout time.Duration
	// RoundSeconds and Bots are the settings of hostless rooms.
	RoundSeconds, Bots int
	// Words is checked for names, titles and chat. It may be nil.
	Words *text.List
	// Record returns a recorder for the round with that id. address is that of whoever has been in the room longest,
	// or is empty. It may be nil.
	Record func(round string, held lease.Lease, address string) match.Recorder
	// MayRecord is asked before Record, with the people in the room. It may be nil.
	MayRecord func(code string, people []Identity) bool
	// NoDraftReplays keeps a map that is only being tried out of replays, whose links would show it to anybody.
	NoDraftReplays bool
	// SaveEnding takes the checkpoint of a round that has just ended, with its sheets, and returns what tells the state of their write.
	// Neither may block. The room shows the results once it is written, or at once if this is nil.
	SaveEnding func(held lease.Lease, saved *Saved, sheets []scoresheet.Sheet) func() WriteState
	// Events is where rooms publish. It may be nil.
	Events *Events
	// Barred returns an error for somebody who is banned from the whole server. It is asked inside
	// a tick, so it must not block. It may be nil.
	Barred func(Identity) error
	// MayReport returns a *text.Refusal for a report that the server will not take. It is asked as Barred is.
	MayReport func(Report) error
	// AdmitBots reports whether the server has space for a room to go from one plan to another, and if so
	// counts it. It is asked inside a tick, so it must not block. It may be nil.
	AdmitBots func(from, to BotPlan) bool
	// Rulebook is the modes and house rules that hosts can choose. It may be nil.
	Rulebook Rulebook
	// Maps has the maps that people have saved. It may be nil.
	Maps options.MapSource
}

// DefaultOptions returns the options of a server that nobody has configured.
func DefaultOptions() Options {
	s := options.Default()
	return Options{IdleTimeout: 5 * time.Minute, RoundSeconds: s.RoundSeconds, Bots: s.Bots}
}

// Site is what a room is constructed with: its identity, its seed and the server's options.
type Site struct {
	// Lease has the room's code. It goes with all that the room has stored.
	lease.Lease
	Seed uint64
	// FirstStep differs between rooms, so that their periodic work falls in different ticks.
	FirstStep int
	Options   Options
	Log       *slog.Logger
	// Counts is where the room's match adds up what it does.
	Counts *match.Counts
}

// Room is one game and its people.
type Room struct {
	Site
	settings options.Settings
	match    *match.Match
	// random is for the room's own choices, which must not disturb the world's.
	random game.Random

	people      people
	roster      roster
	connections connections
	audience    audience
	access      access
	hosting     hosting
	seating     seating
	rounds      rounds
	tally       Tally
	votes       votes
	naming      naming
	waiting     waitingList
	progress    progress
	scripts     scripts
	offers      offers
	checkpoints checkpoints
	mapFetch    mapFetch
	dispatcher  dispatcher

	// rosterMessage is the roster as clients get it, as of the roster's version rosterSent.
	rosterMessage match.Latest
	rosterSent    int
	// stoodStill is the steps for which a solo room has waited for its person.
	stoodStill int
	// cancelled is true from the cancelling of its reservation until the room is reaped.
	cancelled bool
}

// NewLobby returns a room that waits for its host: the first person to join.
func NewLobby(site Site, settings options.Settings) *Room {
	settings.Refresh(site.Options.Rulebook)
	if settings.Solo {
		return newSolo(site, settings)
	}
	return assemble(site, settings, game.New(site.Seed, site.FirstStep, settings.GameRules()))
}

// NewHostless returns a room for the Play button. It starts when somebody joins, and restarts by itself.
func NewHostless(site Site, kind PlayKind) *Room {
	r := NewLobby(site, options.Hostless(site.Options.Bots, site.Options.RoundSeconds))
	r.hosting.hosted, r.rounds.kind = false, kind
	return r
}

// assemble gives each part the others that it works with.
func assemble(site Site, settings options.Settings, world *game.World) *Room {
	site.Log = site.Log.With("room", site.Code)
	if site.Options.Events == nil {
		site.Options.Events = new(Events)
	}
	r := &Room{Site: site, settings: settings, match: match.New(world, site.Counts), random: game.Random(^site.Seed), tally: Tally{}}
	r.checkpoints.due = true
	r.dispatcher.room = r
	r.roster.audience = &r.audience.connections
	r.hosting = hosting{roster: &r.roster, settings: &r.settings, hosted: true}
	r.naming = naming{site: &r.Site, settings: &r.settings, roster: &r.roster, hosting: &r.hosting, rounds: &r.rounds, random: &r.random}
	r.progress = progress{site: &r.Site, settings: &r.settings, world: world, roster: &r.roster}
	r.scripts = scripts{site: &r.Site, settings: &r.settings, match: r.match, roster: &r.roster, random: &r.random}
	r.offers = offers{book: site.Options.Rulebook, settings: &r.settings}
	r.seating = seating{
		settings: &r.settings, match: r.match, roster: &r.roster, random: &r.random,
		round: &r.rounds.Round, kind: &r.rounds.kind, progress: &r.progress, autoTeams: true,
	}
	r.match.NoStandIns = !settings.StandIn
	r.rounds = rounds{
		site: &r.Site, settings: &r.settings, match: r.match, roster: &r.roster, hosting: &r.hosting,
		seating: &r.seating, progress: &r.progress, tally: r.tally, checkpoints: &r.checkpoints,
		ballot: ballot{site: &r.Site, settings: &r.settings, world: world, roster: &r.roster, random: &r.random},
	}
	r.rounds.cups = cups{rounds: &r.rounds, mapFetch: &r.mapFetch, random: &r.random}
	return r
}

// Read takes what the scripts have done and what each client has sent, and carries out the commands in it.
func (r *Room) Read() {
	for _, failure := range r.scripts.applyOutput() {
		r.scripts.switchOff(failure, r.hosting.host)
		r.seating.rearrange() // a mode that goes takes its settings with it
		r.checkpoints.urgent = true
	}
	for _, c := range r.connections.receive(r.match, r.dispatcher.accept) {
		r.drop(c.player)
	}
	r.audience.read(r.match)
	if r.rounds.ending == nil {
		r.mapFetch.finish(r)
		r.dispatcher.run()
	}
}

// Step runs one step of the game. lenient is true just after the loop itself was late, when
// missing input is not the players' doing.
func (r *Room) Step(lenient bool) {
	if r.awaitsSoloist() {
		r.stoodStill++
		return
	}
	r.match.RecordCast(r.roster.version, r.cast)
	r.match.RecordBoard(r.scripts.board.sharedVersion, r.scripts.board.forEverybody)
	events := r.match.Step(lenient)
	for i := range events {
		e := &events[i]
		r.scripts.tell(e)
		switch e.Kind {
		case game.Changed:
			r.progress.credit(e.Who, e.Totals)
		case game.RoundEnded:
			r.rounds.finish(r.scripts.reason)
		case game.Reteamed:
			r.seating.followTeam(e)
		default:
			narrate(e, r.match.World, &r.roster, &r.scripts.board)
		}
	}
	r.progress.beginStints()
	r.rounds.cups.step()
	r.rounds.afterStep()

	if r.match.World.Every(checkpointEvery) {
		r.checkpoints.due = true
	}
	if r.match.World.Every(housekeepingEvery) && r.rounds.heat == nil { // a heat keeps its seats and its settings
		r.freeDroppedSeats()
		r.hosting.lendIfAway(r.now())
		r.removeIdlers()
		r.rounds.followRulebook()
	}
	r.saveEnding()
}

// ConsultScripts follows a tick's steps. It copies the world only if there are events for a script.
func (r *Room) ConsultScripts() { r.scripts.consult() }

// Deserted reports whether the room should be reaped: its people have all gone, none ever came, or its host has cancelled it.
func (r *Room) Deserted() bool {
	if h := r.rounds.heat; h != nil {
		return h.undirected >= undirectedLife
	}
	return r.cancelled || r.roster.count(isHuman) == 0 && (r.hosting.entered || r.now()-r.FirstStep+r.stoodStill >= unjoinedLife)
}

// Close sends everybody away. The room must not be used afterwards.
func (r *Room) Close(why *protocol.Goodbye) {
	r.match.EndRecording(nil)
	r.rounds.publishEnding()
	if r.cancelled {
		why = reservationOver.Goodbye(protocol.ReasonRoomClosed)
	}
	for c := range r.connections.andThen(&r.audience.connections) {
		c.conn.Close(cmp.Or(why, roomClosed))
	}
}

// now is the room's only clock.
func (r *Room) now() int { return r.match.World.Step }
