package room

import (
	"slices"
	"strconv"

	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// maxDeparted is how many names of those who have left are remembered.
const maxDeparted = 64

// A roster is the room's players, and the way to say something to them.
type roster struct {
	// players are in order of arrival.
	players []*player
	lastID  int
	// departed are the last people to leave, oldest first, so that a command typed for one of them is refused.
	departed []chat.Name
	// version goes up with anything that the protocol's Roster shows.
	version int
	// audience are not in the roster, but hear what a spectator would.
	audience *connections
}

func (ro *roster) changed() { ro.version++ }

func (ro *roster) count(is filter) (n int) {
	for _, p := range ro.players {
		if is(p) {
			n++
		}
	}
	return n
}

// find returns the longest-present player that matches, or nil.
func (ro *roster) find(is filter) *player {
	if i := slices.IndexFunc(ro.players, is); i >= 0 {
		return ro.players[i]
	}
	return nil
}

// all returns the players that match, in a list that stays whole while players are removed.
func (ro *roster) all(is filter) (list []*player) {
	for _, p := range ro.players {
		if is(p) {
			list = append(list, p)
		}
	}
	return list
}

func (ro *roster) byID(id int) *player { return ro.find(func(p *player) bool { return p.id == id }) }

func (ro *roster) nameTaken(key text.NameKey) bool {
	return ro.find(func(p *player) bool { return p.nameKey.Like(key) }) != nil
}

// add makes a player for a person, or with nil a bot. Ids go round, so that one which a client still
// remembers is not soon given to somebody else.
func (ro *roster) add(who *person, name string) *player {
	ro.lastID = ro.lastID%protocol.MaxID + 1
	for ro.byID(ro.lastID) != nil {
		ro.lastID = ro.lastID%protocol.MaxID + 1
	}
	p := &player{id: ro.lastID, person: who, chosenName: name}
	ro.show(p, name)
	ro.insert(p)
	return p
}

func (ro *roster) insert(p *player) {
	ro.players = append(ro.players, p)
	if isHuman(p) {
		p.person.players++
	}
	ro.changed()
}

// show gives a player a name, with a number after it if somebody here has one like it.
func (ro *roster) show(p *player, wanted string) {
	p.nameKey = text.NameKey{} // its own old name is not in the way
	plain := text.KeyOf(wanted)
	name, key := wanted, plain
	for twin := 2; ro.nameTaken(key); twin++ {
		number := strconv.Itoa(twin)
		name, key = wanted+" "+number, plain.WithWord(number)
	}
	p.name, p.nameKey = name, key
	ro.changed()
}

func (ro *roster) remove(gone *player) {
	ro.players = slices.DeleteFunc(ro.players, only(gone))
	if isHuman(gone) {
		gone.person.players--
		ro.noteDeparture(gone.id, gone.name)
	}
	ro.changed()
}

func (ro *roster) noteDeparture(id int, name string) {
	gone := chat.Name{ID: id, Shown: name, Key: text.KeyOf(name), Gone: true}
	ro.departed = appendLatest(ro.departed, gone, maxDeparted)
}

// appendLatest appends an item, and drops the oldest so that the list has no more than most.
func appendLatest[T any](list []T, item T, most int) []T {
	return append(list[max(len(list)+1-most, 0):], item)
}

// names returns everybody whom a typed command may mean.
func (ro *roster) names() []chat.Name {
	names := make([]chat.Name, 0, len(ro.players)+len(ro.departed))
	for _, p := range ro.players {
		names = append(names, chat.Name{ID: p.id, Shown: p.name, Key: p.nameKey})
	}
	return append(names, ro.departed...)
}

// say encodes a line once, and posts it to those who are to hear it.
func (ro *roster) say(to filter, line *protocol.Chat) {
	encoded := protocol.Encode(line)
	for _, p := range ro.players {
		if isHuman(p) && to(p) {
			p.mail.Post(encoded, isConnected(p))
		}
	}
	for _, c := range ro.audience.list {
		if to(c.player) {
			c.player.mail.Post(encoded, true)
		}
	}
}

// tell says something in the server's own words.
func (ro *roster) tell(to filter, kind protocol.ChatKind, message text.Message) {
	ro.say(to, message.Chat(kind))
}

func (ro *roster) notify(to filter, message text.Message) { ro.tell(to, protocol.ChatNotice, message) }

// announce shows everybody the words of the operator, or of a tournament's organiser.
func (ro *roster) announce(words string) {
	ro.say(everyone, &protocol.Chat{Kind: protocol.ChatAnnouncement, Text: words})
}

// members describes the players that match to clients.
func (ro *roster) members(is filter, code string) (members []protocol.Member) {
	for _, p := range ro.all(is) {
		members = append(members, protocol.Member{
			ID: p.id, Name: p.name, Bot: isMarkedBot(p), Seated: isSeated(p), Connected: !isAway(p),
			Ready: p.ready, Muted: isMuted(p), Slot: p.slot, Team: p.team, Wins: p.record.Wins, Total: p.record.Total,
			Level: p.profile.Level, Look: p.profile.Look, Person: p.person.numberIn(code), Vote: p.vote,
			Screen: p.screen, AtScreen: p.atScreen,
		})
	}
	return members
}
