package checkpoint

// This file has the checkpoints of rounds that have just ended. Their rooms show no results until they
// are written, and the store writes none.

import (
	"context"
	"slices"
	"sync/atomic"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
)

// maxWaitingSheets bounds the sheets that wait for a database which is down.
const maxWaitingSheets = 5000

// A writeState is a room.WriteState that the writer sets, and a room reads inside a tick.
type writeState struct{ state atomic.Int32 }

func (s *writeState) set(state room.WriteState) { s.state.Store(int32(state)) }
func (s *writeState) get() room.WriteState      { return room.WriteState(s.state.Load()) }

// SaveEnding is Save for a room that waits to hear of the write, which Run begins at once. A later checkpoint
// of the same room serves as well. The sheets go in the same transaction, so a round has one exactly if its end counts.
func (w *Writer) SaveEnding(held lease.Lease, saved *room.Saved, sheets []scoresheet.Sheet) func() room.WriteState {
	write := new(writeState)
	if w.Outage.State().Failing {
		write.set(room.WriteFailed)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting[held] = saved
	w.endings[held] = write
	for _, sheet := range sheets {
		if len(w.sheets) < maxWaitingSheets {
			w.sheets = append(w.sheets, store.RoomSheet{Lease: held, Sheet: sheet})
		} else {
			w.log.Error("a round's results are not stored, since too many wait for the database", "room", held.Code)
		}
	}
	select {
	case w.urgent <- struct{}{}:
	default:
	}
	return write.get
}

// FlushEndings returns nil once the end of every round that has been handed over is written.
func (w *Writer) FlushEndings(ctx context.Context) error {
	w.mu.Lock()
	unwritten := len(w.endings)
	w.mu.Unlock()
	if unwritten == 0 {
		return nil
	}
	return w.Flush(ctx)
}

// answer tells the rooms of a batch's endings how its write went. The caller holds mu.
func (w *Writer) answer(endings map[lease.Lease]*writeState, moved []lease.Lease, err error) {
	for held, write := range endings {
		switch {
		case err != nil:
			write.set(room.WriteFailed)
			continue
		case slices.Contains(moved, held):
			write.set(room.WriteRefused)
		default:
			write.set(room.Written)
		}
		if w.endings[held] == write { // and not the next round's
			delete(w.endings, held)
		}
	}
}
