package room

import (
	"cmp"
	"errors"
	"fmt"

	"glimwick/shared/protocol"
)

// lendAfter is how long a room waits for a host whose link is down. A reload takes far less.
const lendAfter = 10 * second

// hosting is who runs the room. A hosted room with people in it has exactly one host.
type hosting struct {
	hosted bool
	host   *member
	// lender is a host who is away, and gets the role back on resuming.
	lender *member
	// entered is true once anybody has joined, and creator is that person's device.
	entered bool
	creator string
	// reopened is true from the reopening of a dormant lobby until its creator returns.
	reopened bool
}

func (h *hosting) awaits(device string) bool {
	return h.reopened && device != "" && device == h.creator
}

// greetHost makes a newcomer the host, if the room has none or has been waiting for this one.
func (r *Room) greetHost(m *member) {
	h := &r.hosting
	if !h.entered {
		h.entered, h.creator = true, m.device
		r.entitle(m)
	}
	switch {
	case h.awaits(m.device):
		h.reopened, h.lender = false, nil
		r.makeHost(m)
	case h.hosted && h.host == nil:
		h.host = m
	}
}

// succeedHost follows a departure. The longest-present person takes over; one who is connected, if possible.
func (r *Room) succeedHost(gone *member) {
	h := &r.hosting
	if h.lender == gone {
		h.lender = nil
	}
	if h.host != gone {
		return
	}
	h.host = nil
	if heir := cmp.Or(r.find(mayHostNow), r.find(mayHost)); heir != nil {
		r.makeHost(heir)
	}
}

// lendHost keeps the others from being stuck for the whole minute that an absent host's seat is kept.
func (r *Room) lendHost() {
	h := &r.hosting
	if heir := r.find(mayHostNow); heir != nil && h.host != nil && r.awayFor(h.host, lendAfter) {
		h.lender = cmp.Or(h.lender, h.host)
		r.makeHost(heir)
	}
}

func (r *Room) returnHost(m *member) {
	if r.hosting.lender == m {
		r.hosting.lender = nil
		r.makeHost(m)
	}
}

func (r *Room) makeHost(m *member) {
	r.hosting.host = m
	r.notify(everyone, "%s is the host now.", m.name)
	r.rosterChanged()
}

// subject checks the target of a power that is used on people.
func (r *Room) subject(c call) error {
	switch {
	case c.target == c.from:
		return errors.New("you cannot do that to yourself")
	case c.target.bot:
		return fmt.Errorf("%s is a bot", c.target.name)
	case c.target.operator:
		return errors.New("that is the server's operator, who is only watching")
	case c.target == r.hosting.lender && c.from == r.hosting.host:
		return fmt.Errorf("you are only standing in for %s", c.target.name)
	}
	return nil
}

func (r *Room) handOver(c call) error {
	if c.target.link == nil {
		return fmt.Errorf("%s is not connected", c.target.name)
	}
	r.makeHost(c.target)
	return nil
}

func (r *Room) kick(c call) error {
	r.dismiss(c.target, refusal(protocol.ReasonKicked, "The host removed you from the room."), "The host removed %s.")
	return nil
}

func (r *Room) banTarget(c call) error {
	r.ban(c.target)
	r.dismiss(c.target, refusal(protocol.ReasonBanned, "The host banned you from this room."), "The host banned %s.")
	return nil
}

func (r *Room) mute(c call) error { return r.setMuted(c.target, true, "%s is muted.") }

func (r *Room) unmute(c call) error {
	if c.target.record.MutedByOperator {
		return fmt.Errorf("the operator muted %s, and only the operator can lift that", c.target.name)
	}
	return r.setMuted(c.target, false, "%s may chat again.")
}

func (r *Room) setMuted(m *member, muted bool, news string) error {
	m.record.Muted = muted
	r.notify(everyone, news, m.name)
	r.rosterChanged()
	return nil
}

func (r *Room) lock(call) error   { return r.setLocked(true, "The room is locked.") }
func (r *Room) unlock(call) error { return r.setLocked(false, "The room is open again.") }

func (r *Room) setLocked(locked bool, news string) error {
	r.door.locked = locked
	r.notify(everyone, "%s", news)
	r.rosterChanged()
	return nil
}
