package room

import (
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/text"
)

// A player is one line of the roster, which the protocol calls a member: a bot, or one tab of a person,
// who has a seat or is watching. The seat and the tally belong to the player.
type player struct {
	id int
	// name is unique in the room, and nameKey is that name as it is compared.
	name    string
	nameKey text.NameKey
	// person is nil for a bot.
	person *person

	// seat is nil while the player is watching.
	seat       *match.Seat
	slot, team int
	ready      bool
	record     Record
	// vote is the number of a card of the ballot, or 0.
	vote int

	// The rest is not used for bots.

	// chosenName is the name that was typed. It may not be approved, so others are shown name.
	chosenName string
	// tallyKey is where the record is kept once the player has left, or empty if it is not.
	tallyKey string
	// token is the fingerprint of the secret that resumes this player.
	token   string
	address string
	profile Profile
	// declaredBot is true once any hello for this player has said that a program plays. It is still a person's player, and no bot of the room's.
	declaredBot bool
	// released is true if the latest connection was a client of the first release.
	released bool
	// screen and atScreen are what the latest hello said: that it is a shared screen, or plays by one.
	screen, atScreen bool

	// connection is nil while the link is down, since the step droppedAt.
	connection *connection
	droppedAt  int
	// expected is true for a player who was connected when the server stopped, and has not come back yet.
	expected bool
	mail     chat.Mailbox
	// receipt is the encoded protocol.Saved for the results that are showing, kept for a resume.
	receipt []byte

	// maySitAt is the step until which somebody who left a round to watch cannot come back into it.
	maySitAt int
	idle     idleTimer
}

// A filter picks players: whom to count, or who hears a line.
type filter func(*player) bool

func everyone(*player) bool        { return true }
func isBot(p *player) bool         { return p.person == nil }
func isHuman(p *player) bool       { return p.person != nil }
func isSeated(p *player) bool      { return p.seat != nil }
func isSeatedHuman(p *player) bool { return isSeated(p) && isHuman(p) }
func isMarkedBot(p *player) bool   { return isBot(p) || p.declaredBot }
func isWatching(p *player) bool    { return p.seat == nil }
func isConnected(p *player) bool   { return p.connection != nil }
func isAway(p *player) bool        { return isHuman(p) && !isConnected(p) }
func isOperator(p *player) bool    { return isHuman(p) && p.person.operator }
func isMuted(p *player) bool       { return isHuman(p) && p.person.muted }

// playsByHand picks those who are seated, and neither the room's bots nor programs that have declared themselves.
func playsByHand(p *player) bool { return isSeated(p) && !isMarkedBot(p) }

// isSeatedReleased picks those who play with a client of the first release.
func isSeatedReleased(p *player) bool { return isSeated(p) && p.released }

func only(p *player) filter   { return func(other *player) bool { return other == p } }
func allBut(p *player) filter { return func(other *player) bool { return other != p } }
func onTeam(team int) filter  { return func(p *player) bool { return p.team == team } }

// ownedBy picks a person's players.
func ownedBy(who *person) filter {
	return func(p *player) bool { return isHuman(p) && p.person == who }
}

func (f filter) and(other filter) filter { return func(p *player) bool { return f(p) && other(p) } }

func (p *player) awayFor(steps, now int) bool { return isAway(p) && now-p.droppedAt >= steps }

// ping is the round trip in milliseconds. It is rounded up, since 0 means that none is known.
func (p *player) ping() int {
	if p == nil || p.connection == nil {
		return 0
	}
	return int((p.connection.conn.Ping() + time.Millisecond - 1) / time.Millisecond)
}

func (p *player) idOrNone() int {
	if p == nil {
		return 0
	}
	return p.id
}
