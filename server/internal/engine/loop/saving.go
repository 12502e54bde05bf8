package loop

import (
	"fmt"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/shared/motion"
)

// A Keeper holds on to rooms beyond the life of the process. It is called on the loop, so it must not block.
type Keeper interface {
	// Keep replaces whatever is kept under the claim's code.
	Keep(lease.Lease, *room.Saved)
	Forget(lease.Lease)
}

// forgetful is the keeper of a loop that was given none.
type forgetful struct{}

func (forgetful) Keep(lease.Lease, *room.Saved) {}
func (forgetful) Forget(lease.Lease)            {}

// MaxSavedAge is how long a saved room is of any use: as long as a dormant lobby is.
const MaxSavedAge = dormantLife / motion.StepsPerSecond * time.Second

// Restore brings back a room that was saved some time ago. It must be called before Run, oldest first.
// No limit on rooms applies, since these people were here before anybody else.
func (l *Loop) Restore(code string, saved *room.Saved, age time.Duration) error {
	g := l.rooms
	if saved.Open == nil {
		g.dormant.put(code, saved.Dormant, g.step-int(age.Seconds()*motion.StepsPerSecond))
		return nil
	}
	return g.restore(lease.Lease{Code: code}, saved)
}

func (g *registry) restore(claim lease.Lease, saved *room.Saved) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("restoring it panicked: %v", cause)
		}
	}()
	g.add(&entry{Room: room.Restore(g.site(claim), saved)})
	return nil
}

// checkpoint hands over the rooms whose turn it is. Copying is all that the loop does of saving.
func (g *registry) checkpoint() {
	g.each(func(e *entry) {
		if saved := e.Checkpoint(); saved != nil {
			g.config.Keeper.Keep(e.Lease, saved)
		}
	})
}

// Stop saves every room as it is now, and sends its people away to come back. Like Tick, it is for
// Run, and for a test that owns the clock.
func (l *Loop) Stop() {
	l.rooms.each(func(e *entry) {
		l.config.Keeper.Keep(e.Lease, e.Save())
		e.Close(errStopping)
	})
}
