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
	a, heat := newArrival(r, v), r.rounds.heat
	switch {
	case v.Hello.Audience, v.Hello.Screen && heat != nil: // a heat has no members but its guests
		return a.joinAudience()
	case heat != nil:
		return a.joinHeat(heat)
	}
	return a.joinRoster()
}

// Keeps reports whether a place is kept here for whoever says this hello.
func (r *Room) Keeps(hello *protocol.Hello) bool {
	if r.rounds.heat.hasEntrant(hello.Token) {
		return true
	}
	a := newArrival(r, Visitor{Hello: *hello})
	return !hello.Audience && (r.hosting.host == nil && a.showsHostKey() || a.keptPlayer() != nil)
}

// An arrival is one visitor on the way into one room. It lasts only for the call that makes it.
type arrival struct {
	Visitor
	room *Room
	// key is the fingerprint of the hello's device, which names the person, and token that of the token that it came with.
	key, token string
}

func newArrival(r *Room, v Visitor) *arrival {
	v.Hello.Watch = v.Hello.Watch || v.Hello.Screen
	return &arrival{Visitor: v, room: r, key: Fingerprint(v.Hello.Device), token: Fingerprint(v.Hello.Token)}
}

func (a *arrival) identity() Identity { return Identity{a.Address, a.Profile.ID, a.Profile.Key} }

// personIsHere reports whether the visitor's browser has a player in the room already.
func (a *arrival) personIsHere() bool {
	who := a.room.people.find(a.key)
	return who != nil && who.players > 0
}

// joinRoster resumes the player that is kept for the visitor, or makes a new one.
func (a *arrival) joinRoster() error {
	r := a.room
	if a.token != "" || r.people.find(a.key) != nil {
		r.Read() // an old connection's last messages, and its closing, are handled before a new one takes its seat
	}
	kept := a.keptPlayer()
	if err := r.Options.barred(kept, a.identity()); err != nil {
		return err
	}
	if slices.Contains(r.access.revoked, a.token) {
		return ErrKicked
	}
	if kept == nil {
		return a.enter()
	}
	return a.resume(kept)
}

// keptPlayer returns the player that the token resumes. Failing that, it returns one of the same
// person's whose link is down, as after a closed tab: of several, the one that is most like the hello.
func (a *arrival) keptPlayer() *player {
	ro := &a.room.roster
	if holder := ro.find(func(p *player) bool { return isHuman(p) && p.token == a.token }); holder != nil {
		return holder
	}
	who := a.room.people.find(a.key)
	if who == nil {
		return nil
	}
	away := ownedBy(who).and(isAway).and(func(p *player) bool { return p.screen == a.Hello.Screen })
	sameName := func(p *player) bool { return p.chosenName == a.Hello.Name }
	watcher := cmp.Or(ro.find(away.and(isWatching).and(sameName)), ro.find(away.and(isWatching)))
	if a.Hello.Watch {
		return watcher // asking to watch must not cost a seat and its score
	}
	return cmp.Or(ro.find(away.and(isSeated).and(sameName)), ro.find(away.and(isSeated)), watcher)
}

func (a *arrival) vetName() (string, error) {
	name, err := a.room.Options.Words.Vet(a.Hello.Name, protocol.MaxNameLength, protocol.MaxTextBytes)
	if err != nil {
		return "", &NameError{err}
	}
	return name, nil
}

// enter makes a player for a visitor for whom none is kept.
func (a *arrival) enter() error {
	r := a.room
	name, err := a.vetName()
	if err != nil {
		return err
	}
	if a.showsHostKey() {
		a.makeSpaceForHost()
	}
	if err := a.checkNewcomer(); err != nil {
		r.waiting.noteRefusal(r, a.key, name, err)
		return err
	}
	r.waiting.noteEntry(a.key, name)

	p := r.roster.add(r.people.enter(a.key, r.now()), name)
	p.screen = a.Hello.Screen // connect sets it too, but isOpenTo asks first
	aboutToHost := r.hosting.isOpenTo(p) || a.showsHostKey()
	if !aboutToHost { // a host keeps their own name
		r.naming.apply(p)
	}
	r.tally.recall(p, &r.roster)
	if !a.Hello.Watch {
		r.seating.seat(p)
	}
	a.issueToken(p)
	a.connect(p)
	a.greet(p)
	a.honourHostKey(p, true)
	r.naming.explain(p)
	return nil
}

// checkNewcomer returns why somebody for whom no place is kept may not come in.
func (a *arrival) checkNewcomer() error {
	r := a.room
	if r.settings.Solo && (r.hosting.entered || a.Hello.Watch) {
		return ErrSolo
	}
	if err := a.checkAccess(); err != nil && !a.showsHostKey() {
		return err
	}
	switch freeSeat := r.seating.hasFreeSeat(); {
	case !r.seating.hasSpaceToWatch() && (a.Hello.Watch || !freeSeat):
		return ErrNoSpaceToWatch
	case !a.Hello.Watch && !freeSeat:
		return &FullError{r.settings.Seats}
	}
	return nil
}

// resume gives the visitor the player that was kept for them.
func (a *arrival) resume(p *player) error {
	if a.Hello.Screen {
		if err := a.room.seating.mayBecomeScreen(p); err != nil {
			return err
		}
	}
	if p.token == a.token && !a.Hello.Rename && !p.changesProfile(a.Visitor) {
		a.connect(p)
	} else if err := a.reclaim(p); err != nil {
		return err
	}
	a.honourHostKey(p, false)
	return nil
}

// reclaim gives a kept player to its person, who has come without its token, or with another name or profile.
func (a *arrival) reclaim(p *player) error {
	r := a.room
	name, err := a.vetName()
	if err != nil {
		return err
	}
	oldName, retyped := p.name, name != p.chosenName
	wantsSeat := isSeated(p) || p.token != a.token && !a.Hello.Watch
	if retyped {
		p.chosenName = name
		r.naming.apply(p)
	}
	if p.name != oldName {
		r.roster.noteDeparture(p.id, oldName)
	}
	if p.changesProfile(a.Visitor) {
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
	a.issueToken(p)
	a.connect(p)
	if p.name != oldName {
		r.roster.notify(allBut(p), text.Msg("{old} is called {name} now.", "old", oldName, "name", p.name))
	}
	if retyped {
		r.naming.explain(p)
	}
	r.seating.rearrange()
	r.checkpoints.urgent = true
	return nil
}

// issueToken gives a player a new secret, which connect then puts into the welcome.
func (a *arrival) issueToken(p *player) {
	a.Hello.Token = rand.Text()
	p.token = Fingerprint(a.Hello.Token)
}

// connect gives a player the visitor's connection, in place of any that it has.
func (a *arrival) connect(p *player) {
	r := a.room
	r.connections.detach(p, text.Msg("You are playing in another tab or window now.").Goodbye(protocol.ReasonDisplaced))
	r.connections.attach(p, a.Conn, &protocol.Welcome{You: p.id, Code: r.Code, Token: a.Hello.Token})
	p.address, p.expected = a.Address, false
	p.declaredBot, p.released = p.declaredBot || a.Hello.Bot, PlayFor(&a.Hello) == ReleasedPlay
	p.updateProfile(a.Profile)
	r.seating.setDisplay(p, a.Hello.Screen, a.Hello.AtScreen)
	p.mail.Post(p.receipt, true)
	if isSeated(p) {
		r.match.ResetInputs(p.seat)
		r.match.Queue(game.SetAway{ID: p.id, Away: false})
	}
	r.hosting.giveBack(p)
	r.roster.changed()
}

// greet runs once a new player is connected: it settles the host, tells the others and starts a hostless round.
func (a *arrival) greet(p *player) {
	r := a.room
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
