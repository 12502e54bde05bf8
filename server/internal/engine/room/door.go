package room

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"glimwick/shared/protocol"
)

const (
	// resumeWindow is how long a seat is kept, from the last drop.
	resumeWindow = protocol.ResumeSeconds * second
	// maxBans bounds a room's ban list. Past it, the oldest ban is lifted.
	maxBans = 128
)

// Visitor is somebody who asks to come in.
type Visitor struct {
	Conn  Conn
	Hello protocol.Hello
	// Address is the client's network address, for bans and votes.
	Address string
	// Profile is zero for a client that keeps no cookie.
	Profile Profile
	// Operator has shown the admin token, and so is let into a full server.
	Operator bool
}

// door is who may come in.
type door struct {
	locked bool
	bans   []Ban
}

// Ban keeps a browser or an address out of one room. Either may be empty.
type Ban struct{ Device, Address string }

func refusal(reason protocol.Reason, format string, args ...any) *protocol.Goodbye {
	return &protocol.Goodbye{Reason: reason, Text: fmt.Sprintf(format, args...)}
}

// Join admits a visitor, or returns why not. Once admitted, the connection is the room's.
func (r *Room) Join(v Visitor) error {
	holder := r.holder(v.Hello.Token)
	if why := r.barred(holder, Identity{v.Address, v.Profile.ID}); why != nil {
		return why
	}
	if holder != nil {
		r.connect(holder, v)
		r.returnHost(holder)
		return nil
	}
	name, err := r.Options.vet(v.Hello.Name, protocol.MaxNameLength)
	if err != nil {
		return &NameError{err}
	}
	if why := r.refuse(v); why != nil {
		return why
	}

	m := r.enrol(name)
	v.Hello.Token = rand.Text()
	m.token, m.device, m.voice = fingerprint(v.Hello.Token), fingerprint(v.Hello.Device), newVoice()
	m.chosenName = name
	m.record = r.tally.of(m)
	if !v.Hello.Watch {
		r.seat(m)
	}
	r.connect(m, v)
	r.greetHost(m)
	r.notify(allBut(m), "%s joined.", m.name)
	r.rearrange()
	r.startIfHostless()
	r.checkpoints.urgent = true
	r.Options.Events.Joined.publish(Joined{Room: r.Code, Name: m.name, Member: m.id, Profile: m.profile.ID, Seated: m.seated})
	return nil
}

// vet cleans a person's text, and checks it against the word list.
func (o Options) vet(typed string, limit int) (string, error) {
	return o.Words.Vet(typed, limit, protocol.MaxTextBytes)
}

// fingerprint is what a room keeps in place of a secret, so that a saved room gives none away. The
// time that comparing two takes says nothing of the secrets either. No secret has no fingerprint.
func fingerprint(secret string) string {
	if secret == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}

// Keeps reports whether a token resumes a place here.
func (r *Room) Keeps(token string) bool { return r.holder(token) != nil }

func (r *Room) holder(token string) *member {
	token = fingerprint(token)
	return r.find(func(m *member) bool { return !m.bot && m.token == token })
}

func (r *Room) refuse(v Visitor) error {
	device := fingerprint(v.Hello.Device)
	banned := slices.ContainsFunc(r.door.bans, func(b Ban) bool {
		return b.Device != "" && b.Device == device || b.Address != "" && b.Address == v.Address
	})
	// The creator of a reopened lobby cannot be shut out by whoever came back first.
	stranger := !r.hosting.awaits(device)
	switch {
	case stranger && banned:
		return ErrBanned
	case stranger && r.door.locked:
		return ErrLocked
	case stranger && r.settings.Password && v.Hello.Password == "":
		return ErrPasswordNeeded
	case stranger && !r.settings.OpensWith(v.Hello.Password):
		return ErrWrongPassword
	case !r.hasStandingRoom() && (v.Hello.Watch || !r.hasFreeSeat()):
		return ErrNoSpaceToWatch
	case !v.Hello.Watch && !r.hasFreeSeat():
		return &FullError{r.settings.Seats}
	}
	return nil
}

// connect gives a member its connection. An older one is sent away here and never read again, so
// its closing cannot evict the new one.
func (r *Room) connect(m *member, v Visitor) {
	if m.link != nil {
		m.link.conn.Close(refusal(protocol.ReasonDisplaced, "You are playing in another tab or window now."))
	}
	welcome := &protocol.Welcome{You: m.id, Code: r.Code, Token: v.Hello.Token}
	m.link = &link{conn: v.Conn, welcome: protocol.Encode(welcome), needsSnapshot: true}
	m.address, m.expected = v.Address, false
	m.wear(v.Profile)
	m.mail = append(m.mail, m.saved...)
	m.inputs = inputRing{heardAt: r.now()}
	r.markAway(m)
}

// drop keeps the seat of a member whose connection has ended.
func (r *Room) drop(m *member) {
	m.link, m.droppedAt = nil, r.now()
	r.markAway(m)
}

func (r *Room) freeDroppedSeats() {
	for _, m := range r.all(func(m *member) bool { return r.awayFor(m, resumeWindow) }) {
		r.dismiss(m, nil, "%s left.")
	}
}

func (r *Room) awayFor(m *member, steps int) bool {
	return !m.bot && m.link == nil && r.now()-m.droppedAt >= steps
}

// dismiss removes a person for good. news tells the others, and has a %s for the name.
func (r *Room) dismiss(m *member, why *protocol.Goodbye, news string) {
	if m.link != nil {
		m.link.conn.Close(why)
		m.link = nil
	}
	r.strikeOff(m)
	r.notify(everyone, news, m.name)
	r.succeedHost(m)
	r.rearrange()
}

// ban keeps a person out. The address goes on the list too, so that a private window is no way
// back in, unless somebody else here shares it, as a family or a school does.
func (r *Room) ban(m *member) {
	ban := Ban{Device: m.device, Address: m.address}
	if m.device != "" && r.count(func(other *member) bool { return other.address == m.address }) > 1 {
		ban.Address = ""
	}
	r.door.bans = append(r.door.bans[max(len(r.door.bans)+1-maxBans, 0):], ban)
}
