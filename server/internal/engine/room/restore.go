package room

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
)

// regroupSteps is how long a restored round waits for the rest, once its first player is back.
const regroupSteps = 8 * second

// Restore returns a room as it was saved. Every seat is kept as after a dropped link, and a round
// that was on is paused until its players have come back.
func Restore(site Site, s *Saved) *Room {
	open := s.Open
	r := Reopen(site, s.Dormant)
	r.world, r.random, r.lastID, r.round = open.World.Clone(), open.Random, open.LastID, open.Round
	r.world.AdoptRules()
	r.FirstStep, r.door.locked = r.now(), open.Locked
	for _, saved := range open.Members {
		r.restoreMember(saved)
	}
	h := &r.hosting
	h.hosted, h.entered, h.reopened = open.Hosted, open.Entered, open.Reopened
	h.host, h.lender = r.member(open.Host), r.member(open.Lender)

	r.restoreScripts(open.Scripts)
	r.publishArena()
	r.publishResults(open.Results)
	r.restoreProgress(open.Progress)
	if r.round.Stage == playing {
		r.beginRecording()
	}
	switch {
	case r.world.InRound() && r.world.Phase != game.Paused:
		r.round.Regrouping = true
		r.order(game.Pause{})
	case r.round.RestartAt != 0:
		r.round.RestartAt = r.now() + resultsSteps
	}
	return r
}

func (r *Room) restoreMember(s SavedMember) {
	m := &member{
		id: s.ID, name: s.Name, folded: text.Fold(s.Name), chosenName: s.ChosenName, bot: s.Bot, operator: s.Operator,
		seated: s.Seated, ready: s.Ready, slot: s.Slot, team: s.Team, record: &s.Record,
		token: s.Token, device: s.Device, address: s.Address, profile: s.Profile, expected: s.Expected,
	}
	r.members = append(r.members, m)
	r.giveBrain(m)
	if !m.bot {
		m.voice, m.record = newVoice(), r.tally.of(m)
		*m.record = s.Record
		r.drop(m)
	}
}

// regroup ends the pause of a restored round: when everybody is back, or the first has waited enough.
func (r *Room) regroup() {
	if !r.round.Regrouping || r.find(isConnected) == nil {
		return
	}
	r.regroupWait++
	if r.regroupWait >= regroupSteps || r.find(func(m *member) bool { return m.expected && m.seated }) == nil {
		r.round.Regrouping = false
		r.order(game.Resume{})
		r.notify(everyone, "The server has restarted, and the round goes on.")
	}
}
