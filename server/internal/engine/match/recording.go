package match

import (
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// A Recorder makes the replay of one round. It is called inside a tick, so it must not block.
type Recorder interface {
	// Cast receives the seated players, before the first step and whenever they change. The recorder may keep it.
	Cast(*protocol.Roster)
	// Board is an encoded protocol.Board, whenever that may have changed. The recorder must copy it.
	Board([]byte)
	// Step is what a step consumed, and the world and events that came of it.
	Step(w *game.World, moves []game.Move, commands []game.Command, events []game.Event)
	// End has the round's results, or nil if the room closed first.
	End(*protocol.Results)
}

type recording struct {
	// recorder is nil between rounds.
	recorder Recorder
	// round is the id of the round, and of its replay.
	round string
	// cast and board are the versions of those that the recorder has.
	cast, board int
}

// Record gives every step from the next on to a recorder, which may be nil.
func (m *Match) Record(round string, recorder Recorder) {
	m.recording = recording{recorder: recorder, round: round, cast: -1}
}

// RecordCast records the players, if a round is being recorded and their version has changed.
func (m *Match) RecordCast(version int, cast func() *protocol.Roster) {
	if rec := &m.recording; rec.recorder != nil && rec.cast != version {
		rec.cast = version
		rec.recorder.Cast(cast())
	}
}

// RecordBoard is RecordCast for the scripts' encoded board.
func (m *Match) RecordBoard(version int, board func() []byte) {
	if rec := &m.recording; rec.recorder != nil && rec.board != version {
		rec.board = version
		rec.recorder.Board(board())
	}
}

// EndRecording puts the replay's id into the results, unless the round ended before any play.
// results is nil for a round that is abandoned.
func (m *Match) EndRecording(results *protocol.Results) {
	if m.recording.recorder == nil {
		return
	}
	if results != nil && m.World.Elapsed > 0 {
		results.Replay = m.recording.round
	}
	m.recording.recorder.End(results)
	m.recording = recording{}
}
