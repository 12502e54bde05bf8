package room

import (
	"slices"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

const (
	// checkpointEvery leaves time to write one, so that what is on disk is under 10 s old.
	checkpointEvery = 8 * second
	// checkpointGap is the least time between two, however much is changing.
	checkpointGap = second
)

// Saved is all of a room that outlasts the process. It shares nothing with the room that may
// change, so it can be written off the loop. Its field names, and the world's, are a stored format.
type Saved struct {
	// Dormant is the part that a lobby keeps even when it is empty.
	Dormant
	// Open is the rest, or nil for a lobby that has been reaped.
	Open *Open
}

// Open is what only an open room has.
type Open struct {
	World   *game.World
	Random  game.Random
	Members []SavedMember
	LastID  int

	Hosted, Entered, Reopened, Locked bool
	// Host and Lender are member ids, or 0.
	Host, Lender int

	Round    Round
	Results  *protocol.Results
	Scripts  []scriptapi.Saved
	Progress Progress
}

// SavedMember is a member without its connection.
type SavedMember struct {
	ID                           int
	Name, ChosenName             string
	Bot, Operator, Seated, Ready bool
	Slot, Team                   int
	Record                       Record
	// Token and Device are fingerprints.
	Token, Device, Address string
	Profile                Profile
	// Expected is true for somebody who was connected, and is waited for after a restart.
	Expected bool
}

// checkpoints is when a room was last saved, and why it should be again.
type checkpoints struct {
	last int
	// due is set by the slow cycle. urgent is set by what would hurt to lose: a new seat, a result.
	due, urgent bool
}

// Checkpoint returns a copy of the room when one is due, and otherwise nil.
func (r *Room) Checkpoint() *Saved {
	c := &r.checkpoints
	due := c.due || c.urgent && r.now()-c.last >= checkpointGap
	// While orders wait for the next step, the room is ahead of its world.
	if !due || len(r.orders) > 0 {
		return nil
	}
	*c = checkpoints{last: r.now()}
	return r.Save()
}

// Save returns a copy of the room. It first runs a step if any orders are waiting for one.
func (r *Room) Save() *Saved {
	for len(r.orders) > 0 {
		r.Step(true)
	}
	h := &r.hosting
	open := &Open{
		World: r.world.Clone(), Random: r.random, LastID: r.lastID,
		Hosted: h.hosted, Entered: h.entered, Reopened: h.reopened, Locked: r.door.locked,
		Host: h.host.idOrNone(), Lender: h.lender.idOrNone(), Round: r.round, Results: r.lastResults,
		Progress: r.progress.clone(),
	}
	open.Scripts = r.saveScripts()
	for _, m := range r.members {
		open.Members = append(open.Members, SavedMember{
			ID: m.id, Name: m.name, ChosenName: m.chosenName, Bot: m.bot, Operator: m.operator, Seated: m.seated, Ready: m.ready,
			Slot: m.slot, Team: m.team, Record: *m.record,
			Token: m.token, Device: m.device, Address: m.address, Profile: m.profile, Expected: m.link != nil || m.expected,
		})
	}
	dormant, _ := r.Dormant()
	return &Saved{Dormant: dormant, Open: open}
}

func (m *member) idOrNone() int {
	if m == nil {
		return 0
	}
	return m.id
}

func (d Dormant) clone() Dormant {
	d.Tally, d.Bans = d.Tally.clone(), slices.Clone(d.Bans)
	return d
}
