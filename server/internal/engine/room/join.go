package room

// This file takes a visitor to a player: the one that is kept for them, or a new one.

import (
	"cmp"
	"crypto/rand"
	"slices"

	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Visitor is somebody who asks to come in.
type Visitor struct {
	Conn  Conn
	Hello protocol.Hello
	// Address is the client's network address, for bans and votes.
	Address string
	// Profile is zero for a client that keeps no cookie.
	Profile Profile
	// Cookieless is true if the profile was made for this very request. A browser that blocks cookies
	// gets a new one each time, so it is no sign that somebody else has taken the keyboard.
	Cookieless bool
	// Operator has shown the admin token, and so is let into a full server.
	Operator bool
}

// Join admits a visitor, or returns why not. Once admitted, the connection is the room's.
func (r *Room) Join(v Visitor) error {
	// A heat has no members but its guests, so a screen joins its audience.
	if v.Hello.Audience || v.Hello.Screen && r.rounds.heat != nil {
		return r.audience.admit(r, v)
	}
	if r.rounds.heat != nil {
		return r.rounds.heat.join(r, v)
	}
	v.Hello.Watch = v.Hello.Watch || v.Hello.Screen
	key, token := fingerprint(v.Hello.Device), fingerprint(v.Hello.Token)
	if token != "" || r.people.find(key) != nil {
		r.Read() // an old connection's last messages, and its closing, are handled before a new one takes its seat
	}
	p := r.keptFor(&v.Hello)
	if err := r.Options.barred(p, Identity{v.Address, v.Profile.ID, v.Profile.Key}); err != nil {
		return err
	}
	if slices.Contains(r.access.revoked, token) {
		return ErrKicked
	}
	if p != nil && v.Hello.Screen {
		if err := r.seating.mayBecomeScreen(p); err != nil {
			return err
		}
	}
	if p != nil && p.token == token && !v.Hello.Rename && !p.changesProfile(v) {
		r.connect(p, v)
		honourHostKey(r, p, &v.Hello, false)
		return nil
	}

	name, err := r.Options.Words.Vet(v.Hello.Name, protocol.MaxNameLength, protocol.MaxTextBytes)
	if err != nil {
		return &NameError{err}
	}
	if p != nil {
		r.reclaim(p, v, name)
		honourHostKey(r, p, &v.Hello, false)
		return nil
	}
	if showsHostKey(r, &v.Hello) {
		makeSpaceForHost(r, &v)
	}
	if err := r.checkNewcomer(v); err != nil {
		r.waiting.noteRefusal(r, key, name, err)
		return err
	}
	r.waiting.noteEntry(key, name)
	p = r.roster.add(r.people.enter(key, r.now()), name)
	p.screen = v.Hello.Screen                                 // isOpenTo asks, before connect has set it
	if !r.hosting.isOpenTo(p) && !showsHostKey(r, &v.Hello) { // whoever is about to be host keeps their own name
		r.naming.apply(p)
	}
	r.tally.recall(p, &r.roster)
	if !v.Hello.Watch {
		r.seating.seat(p)
	}
	r.connect(p, withNewToken(p, v))
	r.greet(p)
	honourHostKey(r, p, &v.Hello, true)
	r.naming.explain(p)
	return nil
}

// Keeps reports whether a place is kept here for whoever says this hello.
func (r *Room) Keeps(hello *protocol.Hello) bool {
	awaited := r.hosting.host == nil && !hello.Audience && showsHostKey(r, hello)
	return awaited || r.rounds.heat.hasEntrant(hello.Token) || !hello.Audience && r.keptFor(hello) != nil
}

// keptFor returns the player that a hello's token resumes. Failing that, it returns one of the same
// person's whose link is down, as after a closed tab: of several, the one that is most like the hello.
func (r *Room) keptFor(hello *protocol.Hello) *player {
	token := fingerprint(hello.Token)
	if holder := r.roster.find(func(p *player) bool { return isHuman(p) && p.token == token }); holder != nil {
		return holder
	}
	who := r.people.find(fingerprint(hello.Device))
	if who == nil {
		return nil
	}
	away := ownedBy(who).and(isAway).and(func(p *player) bool { return p.screen == hello.Screen })
	sameName := func(p *player) bool { return p.chosenName == hello.Name }
	watcher := cmp.Or(r.roster.find(away.and(isWatching).and(sameName)), r.roster.find(away.and(isWatching)))
	if hello.Watch || hello.Screen {
		return watcher // asking to watch must not cost a seat and its score
	}
	return cmp.Or(r.roster.find(away.and(isSeated).and(sameName)), r.roster.find(away.and(isSeated)), watcher)
}

// checkNewcomer returns why somebody for whom no place is kept may not come in.
func (r *Room) checkNewcomer(v Visitor) error {
	if r.settings.Solo && (r.hosting.entered || v.Hello.Watch) {
		return ErrSolo
	}
	key := fingerprint(v.Hello.Device)
	if err := r.access.check(key, v.Address, r.hosting.belongsTo(key), &v.Hello, &r.settings); err != nil && !showsHostKey(r, &v.Hello) {
		return err
	}
	switch freeSeat := r.seating.hasFreeSeat(); {
	case !r.seating.hasSpaceToWatch() && (v.Hello.Watch || !freeSeat):
		return ErrNoSpaceToWatch
	case !v.Hello.Watch && !freeSeat:
		return &FullError{r.settings.Seats}
	}
	return nil
}

// reclaim gives a kept player to its person, who has come without its token, or with another name or profile.
func (r *Room) reclaim(p *player, v Visitor, name string) {
	oldName, byToken, otherProfile := p.name, p.token == fingerprint(v.Hello.Token), p.changesProfile(v)
	retyped := name != p.chosenName
	wantsSeat := isSeated(p) || !byToken && !v.Hello.Watch
	if retyped {
		p.chosenName = name
		r.naming.apply(p)
	}
	if p.name != oldName {
		r.roster.noteDeparture(p.id, oldName)
	}
	if otherProfile {
		// What the old profile earned stays its own, so the lantern starts afresh. The role is the person's.
		r.seating.unseat(p)
		p.profile, p.receipt, p.mail = Profile{}, nil, chat.Mailbox{}
		r.tally.recall(p, &r.roster)
	} else if retyped {
		r.tally.rename(p, &r.roster)
	}
	if wantsSeat && !isSeated(p) && r.seating.maySit(p) == nil {
		r.seating.seat(p)
	}
	r.connect(p, withNewToken(p, v))
	if p.name != oldName {
		r.roster.notify(allBut(p), text.Msg("{old} is called {name} now.", "old", oldName, "name", p.name))
	}
	if retyped {
		r.naming.explain(p)
	}
	r.seating.rearrange()
	r.checkpoints.urgent = true
}

// withNewToken gives a player a new secret, and returns the visitor with it.
func withNewToken(p *player, v Visitor) Visitor {
	v.Hello.Token = rand.Text()
	p.token = fingerprint(v.Hello.Token)
	return v
}

// connect gives a player the visitor's connection, in place of any that it has.
func (r *Room) connect(p *player, v Visitor) {
	r.connections.detach(p, text.Msg("You are playing in another tab or window now.").Goodbye(protocol.ReasonDisplaced))
	r.connections.attach(p, v.Conn, &protocol.Welcome{You: p.id, Code: r.Code, Token: v.Hello.Token})
	p.address, p.expected = v.Address, false
	p.declaredBot, p.released = p.declaredBot || v.Hello.Bot, PlayFor(&v.Hello) == ReleasedPlay
	p.updateProfile(v.Profile)
	r.seating.setDisplay(p, v.Hello.Screen, v.Hello.AtScreen)
	p.mail.Post(p.receipt, true)
	if isSeated(p) {
		r.match.ResetInputs(p.seat)
		r.match.Queue(game.SetAway{ID: p.id, Away: false})
	}
	r.hosting.giveBack(p)
	r.roster.changed()
}

// greet runs once a new player is connected: it settles the host, tells the others and starts a hostless round.
func (r *Room) greet(p *player) {
	if !r.hosting.entered {
		r.settings.NameAfter(p.name)
	}
	r.hosting.greet(p)
	r.roster.notify(allBut(p), text.Msg("{name} joined.", "name", p.name))
	r.seating.rearrange()
	r.rounds.startIfHostless()
	r.checkpoints.urgent = true
	r.Options.Events.Joined.publish(Joined{Room: r.Code, Name: p.name, Member: p.id, Profile: p.profile.ID, Seated: isSeated(p)})
}

// keptSeatAppeal is the Appeal of a room that keeps a place for the visitor. It is above that of the fullest room.
const keptSeatAppeal = 1000

// Appeal says how good a room this is for somebody who pressed Play: best if it keeps a place for
// them, and otherwise the more people the better. It is 0 if it has a host, no seat for them, too
// little of a round left, or is for another kind of client.
func (r *Room) Appeal(v Visitor) int {
	if !r.rounds.isPlay() || r.settings.Solo {
		return 0
	}
	switch kept := r.keptFor(&v.Hello); {
	case kept != nil && isWatching(kept) && !v.Hello.Watch && r.seating.maySit(kept) != nil:
		return 0 // they would get their place to watch from, and no seat
	case kept != nil:
		return keptSeatAppeal
	case r.rounds.kind != PlayFor(&v.Hello) || !r.rounds.worthJoining() || r.checkNewcomer(v) != nil:
		return 0
	}
	return 1 + len(r.connections.list)
}
