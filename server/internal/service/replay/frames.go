package replay

import (
	"bytes"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A frameEncoder encodes a replay's frames. Each is the messages that a spectator would be sent for one
// moment, with the protocol's Frame last. A segment's first frame is complete, and later ones hold only changes.
type frameEncoder struct {
	// every is the steps from one frame to the next.
	every       int
	view        view.View
	out, garden protocol.Writer
	// lastGarden is nil until the first frame.
	lastGarden []byte
}

func newFrameEncoder(every int, showsHidden bool) frameEncoder {
	return frameEncoder{every: every, view: view.View{ShowsHidden: showsHidden}}
}

// afterStep collects a step's events, and returns a frame if one is due. The frame is valid until the next call.
func (e *frameEncoder) afterStep(w *game.World, events []game.Event) []byte {
	for i := range events {
		e.view.Show(w, &events[i])
	}
	first, last := e.lastGarden == nil, w.Phase != game.Play
	if !first && !last && w.Elapsed%e.every != 0 {
		return nil
	}

	e.out.Reset()
	if first {
		e.out.Write(view.Arena(w))
		e.out.Write(view.Snapshot(w))
	}
	e.garden.Reset()
	e.garden.Write(e.view.Garden(w))
	if !bytes.Equal(e.garden.Bytes(), e.lastGarden) {
		e.lastGarden = append(e.lastGarden[:0], e.garden.Bytes()...)
		e.out.Write(e.view.Garden(w))
	}
	if first || last || w.Elapsed%motion.StepsPerSecond == 0 {
		e.out.Write(e.view.Sync(w))
	}
	// Playback runs on the round's clock, on which a pause takes no time.
	frame := e.view.Frame(w)
	frame.Step, frame.Phase = w.Elapsed, protocol.PhasePlay
	e.out.Write(frame)
	e.view.Forget()
	return e.out.Bytes()
}
