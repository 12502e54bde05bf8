// Package checkpoint carries rooms over a restart. The loop hands it copies, which it encodes and
// stores on a goroutine of its own; and before the loop starts, it hands back what was stored.
package checkpoint

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/store"
)

// writeEvery is how long checkpoints gather, to be written in one transaction.
const writeEvery = 500 * time.Millisecond

// Keeper is a loop.Keeper on the store.
type Keeper struct {
	// Outage follows the writes of Run.
	Outage outage.Watch

	store *store.Store
	log   *slog.Logger

	// waiting has the newest of each room that is still to be written, or nil to forget it. A newer
	// one replaces an older, so however long the disk is down, there is one entry for each room.
	mu      sync.Mutex
	waiting map[lease.Lease]*room.Saved
	// refused are the rooms that the store says are another node's.
	refused []lease.Lease

	// encoder belongs to whoever is flushing.
	flushing sync.Mutex
	encoder  Encoder
}

// New returns a keeper that writes nothing until Run or Flush.
func New(s *store.Store, log *slog.Logger) *Keeper {
	return &Keeper{
		store: s, log: log, waiting: map[lease.Lease]*room.Saved{},
		Outage: outage.Watch{Log: log, Down: "rooms cannot be saved: play goes on, but a restart would set it back", Up: "rooms are being saved again"},
	}
}

// Keep queues a room to be written.
func (k *Keeper) Keep(claim lease.Lease, saved *room.Saved) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.waiting[claim] = saved
}

// Forget queues a room to be removed.
func (k *Keeper) Forget(claim lease.Lease) { k.Keep(claim, nil) }

// Refused returns the rooms that have been found to be another node's since it was last called.
func (k *Keeper) Refused() []lease.Lease {
	k.mu.Lock()
	defer k.mu.Unlock()
	refused := k.refused
	k.refused = nil
	return refused
}

// Run writes what is queued until the context ends. Flush is then for the rooms' last copies.
func (k *Keeper) Run(ctx context.Context) {
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := k.Flush(ctx); ctx.Err() == nil {
			k.Outage.Note(err, time.Now())
		}
	}
}

// Flush writes what is queued. After a failure that is still queued, unless something newer has come.
func (k *Keeper) Flush(ctx context.Context) error {
	k.flushing.Lock()
	defer k.flushing.Unlock()
	k.mu.Lock()
	batch := k.waiting
	k.waiting = map[lease.Lease]*room.Saved{}
	k.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}

	err := k.write(ctx, batch)
	if err != nil {
		k.mu.Lock()
		defer k.mu.Unlock()
		for claim, saved := range batch {
			if _, newer := k.waiting[claim]; !newer {
				k.waiting[claim] = saved
			}
		}
	}
	return err
}

func (k *Keeper) write(ctx context.Context, batch map[lease.Lease]*room.Saved) (err error) {
	encoded := make(map[lease.Lease][]byte, len(batch))
	for claim, saved := range batch {
		if encoded[claim] = nil; saved != nil {
			if encoded[claim], err = k.encoder.Encode(saved); err != nil {
				return fmt.Errorf("encoding room %s: %w", claim.Code, err)
			}
		}
	}
	moved, err := k.store.Rooms.SaveRooms(ctx, encoded)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.refused = append(k.refused, moved...)
	return err
}
