package room

import (
	"maps"
	"slices"
)

const (
	// checkpointEvery leaves time to write one, so that what is on disk is under 10 s old.
	checkpointEvery = 8 * second
	// checkpointGap is the least time between two, however much is changing.
	checkpointGap = second
)

// checkpoints is when a room was last saved, and why it should be again.
type checkpoints struct {
	last int
	// due is set every checkpointEvery. urgent is set by a change that should not be lost: a new seat, a sanction, a result.
	due, urgent bool
}

// Checkpoint returns a copy of the room when one is due, and otherwise nil.
func (r *Room) Checkpoint() *Saved {
	c := &r.checkpoints
	due := c.due || c.urgent && r.now()-c.last >= checkpointGap
	// While commands wait for the next step, the room is ahead of its world.
	if !due || r.match.Pending() {
		return nil
	}
	*c = checkpoints{last: r.now()}
	return r.Save()
}

// Save returns a copy of the room. It first runs a step if any commands are waiting for one.
func (r *Room) Save() *Saved {
	for r.match.Pending() {
		r.Step(true)
	}
	h := &r.hosting
	open := &Open{
		World: r.match.World.Clone(), Random: r.random, LastID: r.roster.lastID, Votes: slices.Clone(r.votes),
		Hosted: h.hosted, Entered: h.entered, Reopened: h.reopened, Locked: r.access.locked, AutoTeams: r.seating.autoTeams,
		KeptForKey: h.keptForKey, Host: h.host.idOrNone(), Lender: r.roster.find(ownedBy(h.lender)).idOrNone(),
		Play: r.rounds.kind, Ballot: slices.Clone(r.rounds.ballot.cards), Heat: r.rounds.heat.save(),
		Round: r.rounds.Round, Results: r.match.Results(), Scripts: r.scripts.save(), Progress: r.progress.clone(),
	}
	for _, p := range r.roster.players {
		open.Players = append(open.Players, p.save())
	}
	for _, name := range r.roster.departed {
		open.Departed = append(open.Departed, Departed{name.ID, name.Shown})
	}
	dormant, _ := r.Dormant()
	return &Saved{Dormant: dormant, Open: open}
}

// Dormant returns a copy of what to keep of the room. ok is false unless it is a lobby that its host has entered, and not cancelled.
func (r *Room) Dormant() (d Dormant, ok bool) {
	return Dormant{
		Settings: r.settings, Creator: r.hosting.creator, People: r.people.save(r.now()), Tally: maps.Clone(r.tally),
		Bans: slices.Clone(r.access.bans), Revoked: slices.Clone(r.access.revoked), Rounds: r.match.World.Round, Cup: r.rounds.cups.clone(),
		TurnedAway: slices.Clone(r.waiting.turnedAway),
	}, r.hosting.hosted && r.hosting.entered && !r.cancelled
}

func (ps *people) save(now int) (saved []SavedPerson) {
	for _, p := range ps.list {
		spent, aliases := p.speaker.Spent(now), p.savedAliases()
		if p.players > 0 || p.renamed || len(aliases) > 0 || p.muted || spent != nil {
			saved = append(saved, SavedPerson{p.key, p.anonymous, p.operator, p.muted, p.mutedByOperator, spent, aliases, p.renamed, p.holdsHostKey})
		}
	}
	return saved
}

func (p *player) save() SavedPlayer {
	s := SavedPlayer{
		ID: p.id, Name: p.name, ChosenName: p.chosenName, Bot: isBot(p), Token: p.token, Address: p.address, Profile: p.profile,
		Seated: isSeated(p), Ready: p.ready, Slot: p.slot, Team: p.team, MaySitAt: p.maySitAt, Record: p.record, TallyKey: p.tallyKey,
		Expected: isConnected(p) || p.expected, DeclaredBot: p.declaredBot, Released: p.released, Vote: p.vote,
		Screen: p.screen, AtScreen: p.atScreen,
	}
	if isHuman(p) {
		s.Person = p.person.key
	}
	if isSeated(p) {
		s.Played = p.seat.Played
	}
	return s
}
