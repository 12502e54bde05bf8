package room

import (
	"errors"
	"fmt"
	"log/slog"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// Check finds what would make a saved room unfit to run. A checksum catches damage; this catches
// what a faulty release wrote, where that would stall the loop or every client instead of panicking.
func (s *Saved) Check() error {
	for _, record := range s.Tally {
		if record == nil {
			return errors.New("the tally has an empty record")
		}
		if min(record.Wins, record.Total) < 0 || max(record.Wins, record.Total) > protocol.MaxCount {
			return fmt.Errorf("the tally has %d wins and a total of %d", record.Wins, record.Total)
		}
	}
	// The settings come first, as restoring lays out an arena by them.
	if err := readable(protocol.Encode(&protocol.Roster{Settings: s.Settings.Settings})); err != nil || s.Open == nil {
		return err
	}
	if err := s.Open.check(); err != nil {
		return err
	}
	return s.rehearse()
}

func readable(messages []byte) error {
	_, err := (&protocol.Reader{Strict: true}).ReadServer(messages, nil)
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

// rehearse restores a copy that reaches nothing, and reads all that its members would be shown.
// So the protocol's own ranges vet every value that a client sees, with no second list of them here.
func (s *Saved) rehearse() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("showing it panicked: %v", cause)
		}
	}()
	r := Restore(Site{Log: slog.New(slog.DiscardHandler), Counts: new(Counts)}, s)
	shown := protocol.Encode(r.roster(), view.Arena(r.world), view.Snapshot(r.world), r.sender.view.Garden(r.world), r.frame(), r.sync())
	shown = append(shown, r.sender.results.Bytes()...)

	var board scriptapi.Board
	for _, script := range s.Open.Scripts {
		if script.Running != nil {
			board.Panels = append(board.Panels, scriptapi.Panel{Display: script.Running.Display})
		}
	}
	r.house.post(board)
	for _, m := range r.members {
		if l := r.lantern(m); l != nil {
			shown = append(shown, protocol.Encode(r.own(m, l, true))...)
		}
		shown = append(shown, r.boardFor(&member{id: m.id, link: &link{}})...)
	}
	return readable(shown)
}
