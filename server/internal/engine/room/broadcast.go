package room

import "glimwick/shared/protocol"

// Broadcast sends each client one WebSocket message. The frame is encoded once for them all.
// lenient is as for Step.
func (r *Room) Broadcast(lenient bool) {
	if r.rounds.ending != nil { // frames and the roster would give the results away
		return
	}
	defer r.match.EndBroadcast()
	if len(r.connections.list)+len(r.audience.list) == 0 {
		return
	}
	r.publishChanges()
	r.match.EncodeShared(r.rounds.RestartAt, func(id int) int { return r.roster.byID(id).ping() })

	for c := range r.connections.andThen(&r.audience.connections) {
		// A client that has fallen behind misses frames, but none of the rest.
		has := &c.versions
		batch := r.match.BeginBatch(&c.stream, c.welcome, r.rosterMessage.Deliver(&has.roster))
		c.welcome = nil
		batch.Add(c.player.mail.Take(), r.offers.rules.Deliver(&has.rules), r.offers.games.Deliver(&has.games))
		batch.Add(r.rounds.ballot.message.Deliver(&has.ballot), r.rounds.cups.message.Deliver(&has.cup))
		if r.hosting.mayCommand(c.player) {
			batch.Add(r.access.banList.Deliver(&has.bans), r.waiting.message.Deliver(&has.waiting))
		}
		if r.match.AddFrame(&c.stream, c.player.seat, c.conn.Backlog(), lenient) {
			batch.Add(r.scripts.board.deliver(&has.board, c.player.id))
		}
		r.match.AddSync()
		if len(batch.Parts) > 0 {
			c.conn.Send(batch.Parts...)
		}
	}
}

// publishChanges encodes the latest-value messages that are out of date.
func (r *Room) publishChanges() {
	if r.rosterSent != r.roster.version || r.waiting.changed {
		r.waiting.publish(&r.naming)
	}
	if r.rosterSent != r.roster.version {
		r.rosterSent = r.roster.version
		r.rosterMessage.Publish(r.describeRoster(everyone))
	}
	if r.hosting.hosted {
		r.offers.publishRules()
	}
	if r.hosting.hosted || r.rounds.Stage == showingResults {
		r.offers.publishGames()
	}
	r.rounds.cups.publish()
}

func (r *Room) describeRoster(of filter) *protocol.Roster {
	return &protocol.Roster{
		Hosted: r.hosting.hosted, Host: r.hosting.host.idOrNone(), Locked: r.access.locked, Reserved: r.settings.Reserved(),
		Settings: r.settings.Settings, Members: r.roster.members(of, r.Code), TitleParts: r.settings.TitleParts(r.hosting.hosted),
	}
}

// cast is the roster as a replay has it, with no spectators.
func (r *Room) cast() *protocol.Roster { return r.describeRoster(isSeated) }
