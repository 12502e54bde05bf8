package room

// resultsSettleSteps is the time that a round's results and the end of its replay get to be stored, and its players to be told.
const resultsSettleSteps = 3 * second

// MoveCost says how much a move to another node would disturb the room's people: 0 if none is connected.
// ok is false while it would interrupt a round, or is not worth making.
func (r *Room) MoveCost() (cost int, ok bool) {
	connected := len(r.connections.list)
	switch rs := &r.rounds; {
	case rs.heat != nil:
		return 0, false // it belongs where its tournament has been allocated the space
	case r.roster.count(isHuman) == 0:
		return 0, false // it is about to be entered, or reaped
	case rs.Stage == playing:
		return 0, rs.Regrouping && connected == 0
	case rs.Stage == showingResults:
		return 2 * connected, rs.ending == nil && r.now()-rs.finishedAt >= resultsSettleSteps
	}
	return connected, true
}
