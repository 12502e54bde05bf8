// Package progress carries players' results from the rooms to the store's writer, and receipts back. It also limits
// how many results and replays anybody can have stored.
package progress

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

const (
	// receiptTimeout is how long the loop has to take receipts. After it they are dropped, which changes nothing that is stored.
	receiptTimeout = 5 * time.Second
	// receiptRetry is the wait before asking again of a loop whose queue is full.
	receiptRetry = 100 * time.Millisecond
	// maxRefused bounds the refused results whose players are still to be told.
	maxRefused = 10_000
	// warnEvery is how often the log is told of somebody who is past the quota.
	warnEvery = 10 * time.Second
)

var saveStates = map[store.Outcome]protocol.SaveState{
	store.Saved: protocol.SaveDone, store.Delayed: protocol.SaveDelayed, store.Lost: protocol.SaveFailed,
}

// Service is safe from any goroutine.
type Service struct {
	store *store.Store
	rooms *matchmaker.Matchmaker
	quota *Quota
	log   *slog.Logger

	// refused are the finished results that the quota or the store's queue had no space for. wake says that there are some.
	mu      sync.Mutex
	refused []store.Receipt
	wake    chan struct{}
}

// New subscribes to the rooms' results, which wait in the store's queue until Run.
func New(db *store.Store, rooms *matchmaker.Matchmaker, events *room.Events, quota *Quota, log *slog.Logger) *Service {
	s := &Service{store: db, rooms: rooms, quota: quota, log: log, wake: make(chan struct{}, 1)}
	events.ResultChanged.Subscribe(s.record)
	return s
}

// record runs inside a tick. Totals that are refused in mid-round need no receipt, since the next ones include them.
func (s *Service) record(r room.Result) {
	entry := store.Entry{
		Key: store.Key(r.Profile.Key), Name: r.Name, Lease: r.Lease, ProfileID: r.Profile.ID, RoundNumber: r.Number, Evidence: r.Evidence,
		Map: r.Map, Daily: r.Daily, Address: r.Address,
		Result: store.Result{
			Round: r.Round, Mode: r.Mode.String(), Game: r.Game, Finished: r.Finished, Ranked: r.Ranked, Won: r.Won,
			Place: r.Place, Sides: r.Sides, Score: r.Score, Banked: r.Banked, Stolen: r.Stolen, Moths: r.Moths, XP: r.XP,
		},
	}
	queued := s.quota.allowResult(r) && s.store.Results.Record(entry)
	if queued || !r.Finished {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.refused) < maxRefused {
		s.refused = append(s.refused, store.Receipt{Entry: entry, Outcome: store.Lost})
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Run writes results until the context ends, and then those that are still queued. End it after the loop has stopped.
func (s *Service) Run(ctx context.Context) {
	var refusing sync.WaitGroup
	defer refusing.Wait()
	refusing.Go(func() { s.deliverRefused(ctx) })
	s.store.Run(ctx, s.deliver)
}

// deliverRefused tells players and the log of what was refused inside a tick, which waits for neither.
func (s *Service) deliverRefused(ctx context.Context) {
	warn := time.NewTicker(warnEvery)
	defer warn.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-warn.C:
			if address := s.quota.takeRefused(); address != "" {
				s.log.Warn("a person or an address has reached its limit of results or replays, and some are not stored", "who", address)
			}
		case <-s.wake:
		}
		s.mu.Lock()
		refused := s.refused
		s.refused = nil
		s.mu.Unlock()
		s.deliver(refused)
	}
}

// deliver takes receipts to their rooms in one request. Those for a room that has closed are dropped.
func (s *Service) deliver(receipts []store.Receipt) {
	if len(receipts) == 0 {
		return
	}
	byRoom := map[string][]room.Receipt{}
	for _, receipt := range receipts {
		code := receipt.Entry.Lease.Code
		byRoom[code] = append(byRoom[code], roomReceipt(receipt))
	}
	ctx, cancel := context.WithTimeout(context.Background(), receiptTimeout)
	defer cancel()
	for ctx.Err() == nil {
		err := s.rooms.EachRoom(ctx, func(r *room.Room) {
			for _, receipt := range byRoom[r.Code] {
				r.TakeReceipt(receipt)
			}
		})
		if !errors.Is(err, loop.ErrBusy) {
			return
		}
		time.Sleep(receiptRetry)
	}
}

func roomReceipt(r store.Receipt) room.Receipt {
	result := room.Result{Lease: r.Entry.Lease, Number: r.Entry.RoundNumber, Profile: room.Profile{ID: r.Entry.ProfileID}}
	result.XP = r.Entry.XP
	if r.Outcome == store.Saved {
		result.XP = r.Gained
	}
	return room.Receipt{Result: result, State: saveStates[r.Outcome], ProfileXP: r.XP, Rating: r.Rating}
}
