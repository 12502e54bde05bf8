package room

import (
	"errors"
	"fmt"

	"glimwick/server/internal/game"
	"glimwick/server/internal/words"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// regroupSteps is how long a restored round waits for the rest, once its first player is back.
const regroupSteps = 8 * second

// Restore returns a room as it was saved. Every seat is kept as after a dropped link, and a round
// that was on is paused until its players have come back.
func Restore(site Site, s *Saved) *Room {
	open := s.Open
	r := Reopen(site, s.Dormant)
	r.world, r.random, r.lastID, r.round = open.World.Clone(), open.Random, open.LastID, open.Round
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
		id: s.ID, name: s.Name, folded: words.Fold(s.Name), chosenName: s.ChosenName, bot: s.Bot, operator: s.Operator,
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

// Check finds what would make a saved room unfit to run. A checksum catches damage; this catches
// what a faulty release wrote, where that would stall the loop or every client instead of panicking.
func (s *Saved) Check() error {
	for _, record := range s.Tally {
		if record == nil {
			return errors.New("the tally has an empty record")
		}
	}
	messages := []protocol.Message{&protocol.Roster{Settings: s.Settings.Settings}}
	if open := s.Open; open != nil {
		if err := open.check(); err != nil {
			return err
		}
		messages = append(messages, &protocol.Arena{Grid: open.World.Arena.Grid, FullLoad: game.FullLoad})
	}
	_, err := new(protocol.Reader).ReadServer(protocol.Encode(messages...), nil)
	return err
}

func (o *Open) check() error {
	if o.World == nil {
		return errors.New("it has no world")
	}
	if err := o.World.Check(); err != nil {
		return err
	}
	if len(o.Members) > protocol.MaxSeats+protocol.MaxSpectators || o.Round.Teams > protocol.MaxTeams || o.LastID < 0 {
		return fmt.Errorf("it has %d members and %d teams, and its last id is %d", len(o.Members), o.Round.Teams, o.LastID)
	}
	for _, m := range o.Members {
		if l := o.World.Lantern(m.ID); m.Seated != (l != nil) || l != nil && o.World.Step-l.Applied > 60*motion.StepsPerSecond {
			return fmt.Errorf("member %d and its lantern do not agree", m.ID)
		}
	}
	return nil
}
