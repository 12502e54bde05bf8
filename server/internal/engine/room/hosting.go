package room

import (
	"cmp"
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/text"
)

// lendAfter is how long a room waits for a host whose link is down. A reload takes far less.
const lendAfter = 10 * second

// hosting is who runs the room. A hosted room with people in it has exactly one host, unless it is reserved or supervised.
// One player holds the role, but the claim to it is the person's, and goes to any player of theirs.
type hosting struct {
	roster   *roster
	settings *options.Settings

	hosted bool
	host   *player
	// lender is a host whose link is down. Somebody else holds the role until they return.
	lender *person
	// entered is true once anybody has joined, and creator is that person's key.
	entered bool
	creator string
	// reopened is true from the reopening of a dormant lobby, or a supervised room's loss of its host, until its creator returns.
	reopened bool
	// keptForKey is true from the waking of a reserved room until a round begins. Meanwhile the role never passes to a guest by itself.
	keptForKey bool
}

// mayHost is who can inherit the role from another person. A screen cannot, as nobody may be at its keyboard.
func mayHost(p *player) bool { return isHuman(p) && !isOperator(p) && !isScreen(p) }

// awaits reports whether a person is the creator of a reopened lobby, and has yet to return.
func (h *hosting) awaits(key string) bool { return h.reopened && key != "" && key == h.creator }

// belongsTo reports whether a person has the role or a claim to it, so that nobody may shut them out.
func (h *hosting) belongsTo(key string) bool {
	return h.awaits(key) || h.host != nil && h.host.person.key == key || h.lender != nil && h.lender.key == key
}

// greet makes a newcomer the host, if the room has none or has been waiting for this one.
func (h *hosting) greet(p *player) {
	if !h.entered {
		h.entered, h.creator = true, p.person.key
	}
	switch {
	case h.awaits(p.person.key):
		h.reopened, h.lender = false, nil
		h.appoint(p)
	case h.isOpenTo(p):
		h.host = p
	}
}

// isOpenTo reports whether a newcomer would get the role because nobody has it. In a reserved room a guest's screen never does.
func (h *hosting) isOpenTo(p *player) bool {
	withheld := h.withheld() || isScreen(p) && h.settings.Reserved()
	return h.hosted && h.host == nil && (!h.entered || !withheld || p.person.key == h.creator)
}

// withheld is true while the role must not pass to a guest by itself.
func (h *hosting) withheld() bool { return h.keptForKey || h.settings.Supervised() }

// waitFor makes the host's person the one to whom a withheld role returns, unless they only stand in.
func (h *hosting) waitFor(host *person) {
	if h.lender == nil && !h.reopened {
		h.creator = host.key
	}
}

// giveBack returns the role to a person who has lent it, and has connected.
func (h *hosting) giveBack(p *player) {
	if h.lender == p.person {
		h.lender = nil
		h.appoint(p)
	}
}

// afterDeparture finds a successor if the host was among the players that a person has just lost:
// another of theirs, or else the longest-present person; one who is connected, if possible.
func (h *hosting) afterDeparture(who *person) {
	if h.lender == who && who.players == 0 {
		h.lender = nil
	}
	if h.host == nil || slices.Contains(h.roster.players, h.host) {
		return
	}
	h.host = nil
	if successor := cmp.Or(h.connectedSuccessor(who), h.roster.find(h.maySucceed(who))); successor != nil {
		h.appoint(successor)
	} else if h.settings.Supervised() {
		h.reopened = true // so that the lock does not keep its creator out
	}
}

func (h *hosting) connectedSuccessor(to *person) *player {
	return cmp.Or(h.roster.find(ownedBy(to).and(isConnected)), h.roster.find(h.maySucceed(to).and(isConnected)))
}

func (h *hosting) maySucceed(to *person) filter {
	return func(p *player) bool {
		return mayHost(p) && (!h.withheld() || p.person == to || p.person.holdsHostKey || p.person.key == h.creator)
	}
}

// lendIfAway keeps the others from being stuck for the whole minute that an absent host's seat is kept.
func (h *hosting) lendIfAway(now int) {
	if h.host == nil || !h.host.awayFor(lendAfter, now) {
		return
	}
	successor := h.connectedSuccessor(h.host.person)
	if successor == nil {
		return
	}
	if h.lender == nil && successor.person != h.host.person {
		h.lender = h.host.person
	}
	h.appoint(successor)
}

// revokeClaim follows a person's removal. If they made the room, the creator's claim passes to the host:
// the one who is away, if the role is only lent.
func (h *hosting) revokeClaim(removed *person) {
	if h.creator != removed.key {
		return
	}
	switch {
	case h.lender != nil:
		h.creator = h.lender.key
	case h.host != nil:
		h.creator = h.host.person.key
	default:
		h.creator = ""
	}
}

func (h *hosting) appoint(p *player) {
	h.host = p
	h.roster.notify(everyone, text.Msg("{name} is the host now.", "name", p.name))
	h.roster.changed()
}

// mayCommand reports whether a player has the host's powers: the host, and any screen that the host's browser has opened.
func (h *hosting) mayCommand(p *player) bool {
	return h.host != nil && (p == h.host || isScreen(p) && p.person == h.host.person)
}
