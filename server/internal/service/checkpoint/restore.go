package checkpoint

import (
	"context"
	"fmt"
	"time"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

// Restore brings back the stored rooms, before the loop starts. One that is damaged or too old is set
// aside with a line in the log, and the rest load.
func (w *Writer) Restore(ctx context.Context, into *matchmaker.Matchmaker) error {
	rooms, err := w.store.Rooms.SavedRooms(ctx)
	if err != nil {
		return fmt.Errorf("reading the saved rooms: %w", err)
	}
	unfit := map[string]error{}
	for _, stored := range rooms {
		saved, err := Read(stored)
		if err == nil {
			err = into.Restore(stored.Code, saved, ageOf(stored))
		}
		if err != nil {
			unfit[stored.Code] = err
		}
	}
	if restored := len(rooms) - len(unfit); restored > 0 {
		w.log.Info("restored rooms", "rooms", restored)
	}
	if len(unfit) > 0 {
		w.SetAside(ctx, unfit)
	}
	return nil
}

// Read decodes a stored room, unless it is too old to matter.
func Read(stored store.SavedRoom) (*room.Saved, error) {
	if age := ageOf(stored); age > matchmaker.MaxSavedAge && !stored.Reserved {
		return nil, fmt.Errorf("it was saved %v ago, and rooms are kept for %v", age.Round(time.Minute), matchmaker.MaxSavedAge)
	}
	return Decode(stored.Data)
}

func ageOf(stored store.SavedRoom) time.Duration {
	return time.Duration(stored.AgeMs) * time.Millisecond
}

// SetAside moves checkpoints that cannot be restored out of the way, by code, and logs why.
func (w *Writer) SetAside(ctx context.Context, unfit map[string]error) {
	reasons := map[string]string{}
	for code, err := range unfit {
		reasons[code] = err.Error()
		w.log.Warn("a saved room was set aside", "room", code, "reason", err)
	}
	if err := w.store.Rooms.SetRoomsAside(ctx, reasons); err != nil {
		w.log.Error("the rooms that were set aside could not be moved, and will be tried again", "error", err)
	}
}
