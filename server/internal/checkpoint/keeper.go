// Package checkpoint carries rooms over a restart. The loop hands it copies, which it encodes and
// stores on a goroutine of its own; and before the loop starts, it hands back what was stored.
package checkpoint

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"glimwick/server/internal/loop"
	"glimwick/server/internal/room"
	"glimwick/server/internal/store"
)

// writeEvery is how long checkpoints gather, to be written in one transaction.
const writeEvery = 500 * time.Millisecond

// Keeper is a loop.Keeper on the store.
type Keeper struct {
	store *store.Store
	log   *slog.Logger

	// waiting has the newest of each room that is still to be written, or nil to forget it. A newer
	// one replaces an older, so however long the disk is down, there is one entry for each room.
	mu      sync.Mutex
	waiting map[string]*room.Saved

	// encoder belongs to whoever is flushing.
	flushing sync.Mutex
	encoder  Encoder
}

// New returns a keeper that writes nothing until Run or Flush.
func New(s *store.Store, log *slog.Logger) *Keeper {
	return &Keeper{store: s, log: log, waiting: map[string]*room.Saved{}}
}

// Keep queues a room to be written.
func (k *Keeper) Keep(code string, saved *room.Saved) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.waiting[code] = saved
}

// Forget queues a room to be removed.
func (k *Keeper) Forget(code string) { k.Keep(code, nil) }

// Run writes what is queued until the context ends. Flush is then for the rooms' last copies.
func (k *Keeper) Run(ctx context.Context) {
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := k.Flush(ctx)
		switch {
		case ctx.Err() != nil:
		case err != nil && !failing:
			k.log.Error("rooms cannot be saved: play goes on, but a restart would set it back", "error", err)
		case err == nil && failing:
			k.log.Info("rooms are being saved again")
		}
		failing = err != nil
	}
}

// Flush writes what is queued. After a failure that is still queued, unless something newer has come.
func (k *Keeper) Flush(ctx context.Context) error {
	k.flushing.Lock()
	defer k.flushing.Unlock()
	k.mu.Lock()
	batch := k.waiting
	k.waiting = map[string]*room.Saved{}
	k.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}

	err := k.write(ctx, batch)
	if err != nil {
		k.mu.Lock()
		defer k.mu.Unlock()
		for code, saved := range batch {
			if _, newer := k.waiting[code]; !newer {
				k.waiting[code] = saved
			}
		}
	}
	return err
}

func (k *Keeper) write(ctx context.Context, batch map[string]*room.Saved) (err error) {
	encoded := make(map[store.Owner][]byte, len(batch))
	for code, saved := range batch {
		owner := store.Owner{Room: code}
		if encoded[owner] = nil; saved != nil {
			if encoded[owner], err = k.encoder.Encode(saved); err != nil {
				return fmt.Errorf("encoding room %s: %w", code, err)
			}
		}
	}
	_, err = k.store.SaveRooms(ctx, encoded)
	return err
}

// Restore gives a loop that has not started the stored rooms. One that is damaged or too old is set
// aside with a line in the log, and the rest load.
func (k *Keeper) Restore(ctx context.Context, l *loop.Loop) error {
	rooms, err := k.store.SavedRooms(ctx)
	if err != nil {
		return fmt.Errorf("reading the saved rooms: %w", err)
	}
	aside := map[string]string{}
	for _, stored := range rooms {
		if err := restore(l, stored); err != nil {
			aside[stored.Code] = err.Error()
			k.log.Warn("a saved room was set aside", "room", stored.Code, "reason", err)
		}
	}
	if restored := len(rooms) - len(aside); restored > 0 {
		k.log.Info("restored rooms", "rooms", restored)
	}
	if len(aside) == 0 {
		return nil
	}
	if err := k.store.SetRoomsAside(ctx, aside); err != nil {
		k.log.Error("the rooms that were set aside could not be moved, and will be tried at the next start", "error", err)
	}
	return nil
}

func restore(l *loop.Loop, stored store.SavedRoom) error {
	age := time.Duration(stored.AgeMs) * time.Millisecond
	if age > loop.MaxSavedAge {
		return fmt.Errorf("it was saved %v ago, and rooms are kept for %v", age.Round(time.Minute), loop.MaxSavedAge)
	}
	saved, err := Decode(stored.Data)
	if err != nil {
		return err
	}
	return l.Restore(stored.Code, saved, age)
}
