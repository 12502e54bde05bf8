package room

// This file makes a round's end durable before anybody sees it, like a write-ahead log. Otherwise a kill
// could set the room back into a round whose results were shown or stored, and it would end another way.
// From the round's last step until its checkpoint is committed, which is a tick or two, the room sends
// nothing, and its commands wait.

import (
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/text"
)

// endingTimeout is how long results wait for a database that does not answer.
const endingTimeout = 2 * second

// WriteState is what has become of the checkpoint of a round's end.
type WriteState int32

// The states.
const (
	// Writing is the state until there is another.
	Writing WriteState = iota
	// Written means that it is committed.
	Written
	// WriteFailed means that the database does not take it now. It is tried again, and play goes on.
	WriteFailed
	// WriteRefused means that another node has the room, and that this ending will never count.
	WriteRefused
)

// An ending is a round that is over, and whose results nobody has seen. When a cup takes a round back, it has one with only a sheet.
type ending struct {
	event RoundFinished
	// results are the profiles' finished ones.
	results []Result
	// sheets are stored in the same transaction as the checkpoint.
	sheets []scoresheet.Sheet
	// write is nil until the checkpoint has been handed over, and deadline is the step at which the wait for it ends.
	write    func() WriteState
	deadline int
}

// saveEnding follows each step. It hands over the checkpoint of a round that has ended, and ends the wait for it.
func (r *Room) saveEnding() {
	e := r.rounds.ending
	switch {
	case e == nil:
		return
	case r.Options.SaveEnding == nil:
		r.rounds.publishEnding()
		return
	case e.write == nil && r.match.Pending(): // the room is ahead of its world until the next step
		return
	case e.write == nil:
		e.write, e.deadline = r.Options.SaveEnding(r.Lease, r.Save(), e.sheets), r.now()+endingTimeout
		r.checkpoints.last = r.now()
	}
	switch state := e.write(); {
	case state == Written:
		r.rounds.publishEnding()
	case state == WriteFailed || state == Writing && r.now() >= e.deadline:
		r.rounds.publishEnding()
		r.roster.notify(everyone, text.Msg("The server cannot save just now. If it stops before it can, the end of this round will be played again."))
	}
}

// publishEnding gives the services the results of a round that has ended, if there is one, and lets the room go on.
func (rs *rounds) publishEnding() {
	e := rs.ending
	if e == nil {
		return
	}
	rs.ending = nil
	if e.event.Results != nil {
		rs.site.Options.Events.RoundFinished.publish(e.event)
	}
	for _, result := range e.results {
		rs.progress.publish(result)
	}
}
