package room

import (
	"fmt"
	"slices"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A member is a player, a bot or a spectator.
type member struct {
	id   int
	name string
	// folded is the name as it is compared. Folding is slow, and a command compares every name.
	folded string
	bot    bool
	// brain plays for a bot, and stands in for a person whose input has stopped.
	brain *bot.Bot

	seated     bool
	slot, team int
	ready      bool
	record     *Record
	// place is where its lantern was last found in the world's list.
	place int

	// The rest is for people only.

	// token and device are fingerprints.
	token, device, address string
	// chosenName is the name without the number that tells twins apart.
	chosenName string
	profile    Profile
	// saved is the encoded Saved for the results that are showing, kept for a resume.
	saved []byte
	// operator marks the server's operator, who is watching: never made host, and beyond the host's reach.
	operator bool
	// link is nil while the connection is down, since the step droppedAt.
	link      *link
	droppedAt int
	// expected is true for somebody who was connected when the server stopped, and has not come back yet.
	expected bool
	inputs   inputRing
	// mail is the encoded messages that wait for the next broadcast, or for a resume.
	mail  []byte
	voice voice
	// played is true once any input of the person's own has come in this round.
	played bool
	// sitsAt is the step until which somebody who left a round to watch cannot come back into it.
	sitsAt int
	// idle is the steps of play since the person last did anything, and warnedAt what it was at the warning.
	idle, warnedAt int
}

func isPerson(m *member) bool    { return !m.bot }
func isBot(m *member) bool       { return m.bot }
func isSeated(m *member) bool    { return m.seated }
func isPlayer(m *member) bool    { return m.seated && !m.bot }
func isSpectator(m *member) bool { return !m.seated }
func isConnected(m *member) bool { return m.link != nil }
func mayHost(m *member) bool     { return !m.bot && !m.operator }
func mayHostNow(m *member) bool  { return mayHost(m) && isConnected(m) }

func (r *Room) count(is func(*member) bool) (n int) {
	for _, m := range r.members {
		if is(m) {
			n++
		}
	}
	return n
}

// find returns the longest-present member that matches, or nil.
func (r *Room) find(is func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, is); i >= 0 {
		return r.members[i]
	}
	return nil
}

// all returns the members that match, in a list that stays whole while members are removed.
func (r *Room) all(is func(*member) bool) (list []*member) {
	for _, m := range r.members {
		if is(m) {
			list = append(list, m)
		}
	}
	return list
}

func (r *Room) member(id int) *member {
	return r.find(func(m *member) bool { return m.id == id })
}

// lantern returns a member's, or nil. It is for what is done in every step, since it seldom has to search.
func (r *Room) lantern(m *member) *game.Lantern {
	if m.place = r.world.Find(m.id, m.place); m.place < 0 {
		return nil
	}
	return r.world.Lanterns[m.place]
}

// enrol adds a member under a name and an id that nobody here has. Ids go round, so that one which
// a client still remembers is not soon given to somebody else.
func (r *Room) enrol(name string) *member {
	for r.lastID = r.lastID%protocol.MaxID + 1; r.member(r.lastID) != nil; {
		r.lastID = r.lastID%protocol.MaxID + 1
	}
	folded, number := text.Fold(name), ""
	for twin := 2; r.named(folded+number) != nil; twin++ {
		number = fmt.Sprintf(" %d", twin)
	}
	m := &member{id: r.lastID, name: name + number, folded: folded + number, record: &Record{}}
	r.members = append(r.members, m)
	return m
}

func (r *Room) named(folded string) *member {
	return r.find(func(m *member) bool { return m.folded == folded })
}

// strikeOff takes a member off the roster, and out of the game.
func (r *Room) strikeOff(m *member) {
	r.unseat(m)
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
}
