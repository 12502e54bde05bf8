package room

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// A Recorder makes the replay of one round. It is called on the loop, so it must not block.
type Recorder interface {
	// Cast is the players, before the first step and whenever they change. The recorder may keep it.
	Cast(*protocol.Roster)
	// Board is an encoded protocol.Board, whenever that may have changed. The recorder must copy it.
	Board([]byte)
	// Step is what a step consumed, and the world and events that came of it.
	Step(w *game.World, moves []game.Move, commands []game.Command, events []game.Event)
	// End has the round's results, or nil if the room closed first.
	End(*protocol.Results)
}

type recording struct {
	// Recorder is nil between rounds.
	Recorder
	castDue bool
	// board is the edition that it has had.
	board int
}

// beginRecording names the replay after the round, whose id nobody can guess.
func (r *Room) beginRecording() {
	if r.Options.Record != nil {
		r.recording = recording{Recorder: r.Options.Record(r.progress.Round, r.Lease), castDue: true}
	}
}

func (r *Room) record(moves []game.Move, events []game.Event) {
	rec := &r.recording
	if rec.Recorder == nil {
		return
	}
	if rec.castDue {
		rec.castDue = false
		cast := r.roster()
		cast.Members = slices.DeleteFunc(cast.Members, func(m protocol.Member) bool { return !m.Seated })
		rec.Cast(cast)
	}
	if rec.board != r.house.boardEdition {
		rec.board = r.house.boardEdition
		rec.Board(r.house.encodeBoard(0))
	}
	rec.Step(r.world, moves, r.orders, events)
}

// endRecording puts the replay's id into the results, unless the round ended before any play.
func (r *Room) endRecording(results *protocol.Results) {
	if r.recording.Recorder == nil {
		return
	}
	if results != nil && r.world.Elapsed > 0 {
		results.Replay = r.progress.Round
	}
	r.recording.End(results)
	r.recording = recording{}
}
