package replay

import (
	"bytes"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A camera makes shots: the messages that a spectator would be sent for one moment, Frame last.
// A segment's first shot is whole, and each later one builds on those before it.
type camera struct {
	// every is the steps from one shot to the next.
	every       int
	view        view.View
	out, garden protocol.Writer
	// lastGarden is nil until the first shot.
	lastGarden []byte
}

// follow takes in a step, and returns a shot if one is due. It is valid until the next call.
func (c *camera) follow(w *game.World, events []game.Event) []byte {
	for i := range events {
		c.view.Show(w, &events[i])
	}
	first, last := c.lastGarden == nil, w.Phase != game.Play
	if !first && !last && w.Elapsed%c.every != 0 {
		return nil
	}

	c.out.Reset()
	if first {
		c.out.Write(view.Arena(w))
		c.out.Write(view.Snapshot(w))
	}
	c.garden.Reset()
	if c.garden.Write(c.view.Garden(w)); !bytes.Equal(c.garden.Bytes(), c.lastGarden) {
		c.lastGarden = append(c.lastGarden[:0], c.garden.Bytes()...)
		c.out.Write(c.view.Garden(w))
	}
	if first || last || w.Elapsed%motion.StepsPerSecond == 0 {
		c.out.Write(c.view.Sync(w))
	}
	// A film runs on the round's clock, on which a pause takes no time.
	frame := c.view.Frame(w)
	frame.Step, frame.Phase = w.Elapsed, protocol.PhasePlay
	c.out.Write(frame)
	c.view.Forget()
	return c.out.Bytes()
}
