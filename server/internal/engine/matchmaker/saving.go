package matchmaker

import (
	"errors"
	"fmt"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/shared/motion"
)

// Checkpoints holds on to rooms beyond the life of the process. It is called on the loop, so it must not block.
type Checkpoints interface {
	// Save replaces whatever is kept under the lease's code.
	Save(lease.Lease, *room.Saved)
	Delete(lease.Lease)
}

type noCheckpoints struct{}

func (noCheckpoints) Save(lease.Lease, *room.Saved) {}
func (noCheckpoints) Delete(lease.Lease)            {}

// MaxSavedAge is how long a saved room is of any use: as long as a dormant lobby is.
const MaxSavedAge = dormantLife / motion.StepsPerSecond * time.Second

// ErrRestorePanicked is a checkpoint from which no room can be made.
var ErrRestorePanicked = errors.New("restoring it panicked")

// Restore brings back a room that was saved some time ago. It must be called before the loop runs, oldest first.
// Admission is not asked, since these people were here before anybody else.
func (m *Matchmaker) Restore(code string, saved *room.Saved, age time.Duration) error {
	g := m.rooms
	if saved.Open == nil {
		g.dormant.put(code, saved.Dormant, g.step-int(age.Seconds()*motion.StepsPerSecond))
		return nil
	}
	return g.restore(lease.Lease{Code: code}, saved)
}

func (g *registry) restore(held lease.Lease, saved *room.Saved) error {
	e := new(entry)
	g.watched.add(e, held.Code) // restoring may hang, too
	e.catchPanic(func(e *entry) { e.Room = room.Restore(g.site(held), saved) })
	if e.panicked != nil {
		g.watched.remove(e)
		return fmt.Errorf("%w: %v", ErrRestorePanicked, e.panicked.cause)
	}
	g.add(e)
	return nil
}

// checkpoint hands over the rooms whose turn it is. Copying is all that the tick does of saving.
func (g *registry) checkpoint() {
	g.each(func(e *entry) {
		if saved := e.Checkpoint(); saved != nil {
			g.config.Checkpoints.Save(e.Lease, saved)
		}
	})
}
