package httpd

// This file carries results from the rooms to the store's writer, and receipts back.

import (
	"context"
	"errors"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

// receiptRetry is the wait before asking again of a loop whose queue is full.
const receiptRetry = 100 * time.Millisecond

var saveStates = map[store.Outcome]protocol.SaveState{
	store.Saved: protocol.SaveDone, store.Delayed: protocol.SaveDelayed, store.Lost: protocol.SaveFailed,
}

// record runs on the loop.
func (s *Server) record(r room.Result) {
	entry := store.Entry{
		Key: store.Key(r.Profile.Key), Name: r.Name, Lease: r.Lease, ProfileID: r.Profile.ID, RoundNumber: r.Number,
		Result: store.Result{
			Round: r.Round, Mode: r.Mode.String(), Finished: r.Finished, Ranked: r.Ranked, Won: r.Won,
			Place: r.Place, Sides: r.Sides, Score: r.Score, Banked: r.Banked, Stolen: r.Stolen, Moths: r.Moths, XP: r.XP,
		},
	}
	queued := s.Store.Results.Record(entry)
	if !queued && r.Finished {
		go s.deliver([]store.Receipt{{Entry: entry, Outcome: store.Lost}})
	}
}

// deliver runs on the writer. A receipt that the loop does not take in time is dropped: its result is safe either way.
func (s *Server) deliver(written []store.Receipt) {
	if len(written) == 0 {
		return
	}
	receipts := make([]room.Receipt, len(written))
	for i, w := range written {
		result := room.Result{Lease: w.Entry.Lease, Number: w.Entry.RoundNumber, Profile: room.Profile{ID: w.Entry.ProfileID}}
		result.XP = w.Entry.XP
		receipts[i] = room.Receipt{Result: result, State: saveStates[w.Outcome], ProfileXP: w.XP}
		if w.Outcome == store.Saved {
			receipts[i].XP = w.Gained
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), loopPatience)
	defer cancel()
	for ctx.Err() == nil {
		refused, _ := errors.AsType[*protocol.Goodbye](s.Loop.DeliverReceipts(ctx, receipts))
		if refused == nil || refused.Reason != protocol.ReasonServerFull {
			return
		}
		time.Sleep(receiptRetry)
	}
}
