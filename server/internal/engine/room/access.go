package room

import (
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/shared/protocol"
)

// maxRevoked bounds the tokens that are remembered as kicked.
const maxRevoked = 64

// access is who may come in: the lock, the bans, and the password, which the settings hold.
type access struct {
	locked bool
	bans   []Ban
	// banList is the bans as the host gets them.
	banList match.Latest
	// revoked are the tokens of players who were kicked while their link was down. Such a client
	// heard no goodbye and reconnects by itself, so it is told then.
	revoked []string
}

// Ban keeps a person or an address out of one room. Either may be empty.
type Ban struct {
	// Person is the key of a person who is not anonymous.
	Person  string `json:"Device"`
	Address string `json:"Address"`
	// Name is what they were called. The host lifts the ban by that, or by its Number, which is from 1.
	Name   string `json:"Name"`
	Number int    `json:"Number"`
}

// checkAccess returns why the room is closed to the visitor. Whoever has the host's role or a claim to it is
// stopped only by a ban on themselves: not by the lock, the password or a ban on somebody at their address.
func (a *arrival) checkAccess() error {
	r := a.room
	trusted := r.hosting.belongsTo(a.key)
	banned := slices.ContainsFunc(r.access.bans, func(b Ban) bool {
		return b.Person != "" && b.Person == a.key || !trusted && b.Address != "" && b.Address == a.Address
	})
	switch {
	case banned:
		return ErrBanned
	case trusted:
		return nil
	case r.access.locked:
		return ErrLocked
	case a.personIsHere(): // a page does not keep the password, and a shared screen seats its gamepads at any time
		return nil
	case r.settings.Password && a.Hello.Password == "":
		return ErrPasswordNeeded
	case !r.settings.OpensWith(a.Hello.Password):
		return ErrWrongPassword
	}
	return nil
}

// ban keeps a player's person out. The address goes on the list too, so that a private window is no
// way back in, unless somebody else here shares it, as a family or a school does.
func (a *access) ban(target *player, ro *roster) {
	ban := Ban{Address: target.address, Name: target.name, Number: 1}
	if len(a.bans) > 0 {
		ban.Number += a.bans[len(a.bans)-1].Number
	}
	if !target.person.anonymous {
		ban.Person = target.person.key
		neighbour := func(p *player) bool { return p.address == target.address && p.person != target.person }
		if ro.find(neighbour) != nil {
			ban.Address = ""
		}
	}
	a.setBans(appendLatest(a.bans, ban, protocol.MaxBans))
}

func (a *access) setBans(bans []Ban) {
	a.bans = bans
	list := &protocol.Bans{}
	for _, b := range bans {
		list.Bans = append(list.Bans, protocol.Ban{Number: b.Number, Name: b.Name})
	}
	a.banList.Publish(list)
}

func (a *access) revoke(token string) {
	a.revoked = appendLatest(a.revoked, token, maxRevoked)
}
