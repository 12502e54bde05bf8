// Package checkpoint carries rooms over a restart. The loop hands it copies, which it encodes and
// stores on a goroutine of its own; and before the loop starts, it hands back what was stored.
package checkpoint

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/store"
)

// writeEvery is how long checkpoints gather, to be written in one transaction.
const writeEvery = 500 * time.Millisecond

// Writer is a matchmaker.Checkpoints on the store.
type Writer struct {
	// Outage follows the writes of Run.
	Outage outage.Watch

	store *store.Store
	log   *slog.Logger

	// waiting has the newest of each room that is still to be written, or nil to delete it. A newer
	// one replaces an older, so however long the disk is down, there is one entry for each room.
	mu      sync.Mutex
	waiting map[lease.Lease]*room.Saved
	// endings has, for each room, the latest round's end that is not written yet. urgent wakes Run for one.
	endings map[lease.Lease]*writeState
	urgent  chan struct{}
	// sheets are those of the endings that are not written yet, oldest first.
	sheets []store.RoomSheet
	// refused are the rooms that the store says are another node's.
	refused []lease.Lease

	// encoder belongs to whoever is flushing.
	flushing sync.Mutex
	encoder  Encoder
}

// NewWriter returns a writer that writes nothing until Run or Flush.
func NewWriter(s *store.Store, log *slog.Logger) *Writer {
	return &Writer{
		store: s, log: log, waiting: map[lease.Lease]*room.Saved{},
		endings: map[lease.Lease]*writeState{}, urgent: make(chan struct{}, 1),
		Outage: outage.Watch{Log: log, Down: "rooms cannot be saved: play goes on, but a restart would set it back", Up: "rooms are being saved again"},
	}
}

// Save queues a room to be written.
func (w *Writer) Save(held lease.Lease, saved *room.Saved) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting[held] = saved
}

// Delete queues a room to be removed.
func (w *Writer) Delete(held lease.Lease) { w.Save(held, nil) }

// Refused returns the rooms that have been found to be another node's since it was last called.
func (w *Writer) Refused() []lease.Lease {
	w.mu.Lock()
	defer w.mu.Unlock()
	refused := w.refused
	w.refused = nil
	return refused
}

// Run writes what is queued until the context ends. Flush is then for the rooms' last copies.
func (w *Writer) Run(ctx context.Context) {
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-w.urgent:
		}
		err := w.Flush(ctx)
		if ctx.Err() == nil {
			w.Outage.Note(err, time.Now())
		}
	}
}

// Flush writes what is queued. After a failure that is still queued, unless something newer has come.
func (w *Writer) Flush(ctx context.Context) error {
	w.flushing.Lock()
	defer w.flushing.Unlock()
	w.mu.Lock()
	batch, endings, sheets := w.waiting, maps.Clone(w.endings), slices.Clone(w.sheets)
	w.waiting = map[lease.Lease]*room.Saved{}
	w.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}

	moved, err := w.write(ctx, batch, sheets)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.refused = append(w.refused, moved...)
	w.answer(endings, moved, err)
	if err == nil {
		w.sheets = slices.Delete(w.sheets, 0, len(sheets))
		return nil
	}
	for held, saved := range batch {
		if _, newer := w.waiting[held]; !newer {
			w.waiting[held] = saved
		}
	}
	return err
}

func (w *Writer) write(ctx context.Context, batch map[lease.Lease]*room.Saved, sheets []store.RoomSheet) (moved []lease.Lease, err error) {
	encoded := make(map[lease.Lease][]byte, len(batch))
	for held, saved := range batch {
		if saved == nil {
			encoded[held] = nil
			continue
		}
		encoded[held], err = w.encoder.Encode(saved)
		if err != nil {
			return nil, fmt.Errorf("encoding room %s: %w", held.Code, err)
		}
	}
	return w.store.Rooms.SaveRooms(ctx, encoded, sheets...)
}
