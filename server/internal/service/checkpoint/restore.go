package checkpoint

import (
	"context"
	"fmt"
	"time"

	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

// Restore gives a loop that has not started the stored rooms. One that is damaged or too old is set
// aside with a line in the log, and the rest load.
func (k *Keeper) Restore(ctx context.Context, l *loop.Loop) error {
	rooms, err := k.store.Rooms.SavedRooms(ctx)
	if err != nil {
		return fmt.Errorf("reading the saved rooms: %w", err)
	}
	unfit := map[string]error{}
	for _, stored := range rooms {
		saved, err := Read(stored)
		if err == nil {
			err = l.Restore(stored.Code, saved, ageOf(stored))
		}
		if err != nil {
			unfit[stored.Code] = err
		}
	}
	if restored := len(rooms) - len(unfit); restored > 0 {
		k.log.Info("restored rooms", "rooms", restored)
	}
	if len(unfit) > 0 {
		k.SetAside(ctx, unfit)
	}
	return nil
}

// Read decodes a stored room, unless it is too old to matter.
func Read(stored store.SavedRoom) (*room.Saved, error) {
	if age := ageOf(stored); age > loop.MaxSavedAge {
		return nil, fmt.Errorf("it was saved %v ago, and rooms are kept for %v", age.Round(time.Minute), loop.MaxSavedAge)
	}
	return Decode(stored.Data)
}

func ageOf(stored store.SavedRoom) time.Duration {
	return time.Duration(stored.AgeMs) * time.Millisecond
}

// SetAside moves checkpoints that cannot be restored out of the way, by code, and logs why.
func (k *Keeper) SetAside(ctx context.Context, unfit map[string]error) {
	reasons := map[string]string{}
	for code, err := range unfit {
		reasons[code] = err.Error()
		k.log.Warn("a saved room was set aside", "room", code, "reason", err)
	}
	if err := k.store.Rooms.SetRoomsAside(ctx, reasons); err != nil {
		k.log.Error("the rooms that were set aside could not be moved, and will be tried again", "error", err)
	}
}
