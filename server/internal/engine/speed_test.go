package engine_test

import (
	"bytes"
	"strconv"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A walker is a connection whose player roams, throws and dashes, and costs next to nothing itself.
type walker struct {
	random game.Random
	// inputs.Seen is 0 until the first frame, and from then on keeps time with the ticks.
	inputs  protocol.Inputs
	command protocol.Message
	// dims makes it hide whenever it can.
	dims bool
}

func (w *walker) Receive(into []protocol.Message) ([]protocol.Message, bool) {
	if w.command != nil {
		into, w.command = append(into, w.command), nil
	}
	in := motion.Input{Buttons: motion.ButtonMove, Heading: w.inputs.Inputs[0].Heading}
	switch w.random.Below(80) {
	case 0, 1:
		in.Buttons, in.Aim = motion.ButtonMove|motion.ButtonThrow, w.random.Below(motion.Directions)
	case 2:
		in.Buttons |= motion.ButtonDash
	case 3, 4, 5, 6, 7, 8:
		in.Heading = w.random.Below(motion.Directions)
	}
	if w.dims {
		in.Buttons |= motion.ButtonDim
	}
	for i := range w.inputs.Inputs {
		w.inputs.Inputs[i] = in
	}
	w.inputs.First = w.inputs.Seen + 1
	return append(into, &w.inputs), true
}

func (w *walker) Send(parts ...[]byte) {
	if w.inputs.Seen > 0 {
		w.inputs.Seen += protocol.InputsPerMessage
		return
	}
	messages, _ := new(protocol.Reader).ReadServer(bytes.Join(parts, nil), nil)
	for _, m := range messages {
		if frame, ok := m.(*protocol.Frame); ok {
			w.inputs.Seen = frame.Step
		}
	}
}

func (*walker) Backlog() int            { return 0 }
func (*walker) Ping() time.Duration     { return 0 }
func (*walker) Close(*protocol.Goodbye) {}

const (
	roomSize = 20
	noLight  = -1
)

// busyRig has full rooms in the middle of a round of ten minutes, whose moths have woken.
// That many of each room's players hold the dim button; with noLight the round has no dimming at all.
func busyRig(t testing.TB, rooms, dimming int) *rig {
	r := newRig(t, engine.Config{})
	var hosts []*walker
	for i := range rooms {
		code := r.create(map[string]string{"roundSeconds": "600", "light": strconv.FormatBool(dimming != noLight)})
		var joins []func()
		for seat := range roomSize {
			w := &walker{random: game.Random(i*roomSize + seat), inputs: protocol.Inputs{Inputs: make([]motion.Input, protocol.InputsPerMessage)}}
			w.dims = seat < dimming
			if seat == 0 {
				hosts = append(hosts, w)
			}
			joins = append(joins, func() {
				if err := r.Rooms.Join(t.Context(), room.Visitor{Conn: w, Hello: protocol.Hello{Name: "Fern", Code: code}}); err != nil {
					t.Error(err)
				}
			})
		}
		r.ask(joins...)
	}
	for _, host := range hosts {
		host.command = &protocol.Command{Verb: "start"}
	}
	r.run(220 * time.Second)
	return r
}

// A checkpoint, a new moth or a line of chat does allocate, but not so often as once a tick.
func TestASteadyTickMakesNoGarbage(t *testing.T) {
	r := busyRig(t, 1, roomSize/2)
	before := r.Stats().Counts
	const ticks = 400
	if allocations := testing.AllocsPerRun(ticks-1, r.tick); allocations > 0 {
		t.Errorf("%v allocations for each tick", allocations)
	}
	after := r.Stats().Counts
	if replayed := after.InputsReplayed - before.InputsReplayed; replayed != ticks*roomSize*protocol.InputsPerMessage {
		t.Errorf("only %d inputs were played", replayed)
	}
	sent := after.FrameBytes + after.OtherBytes + after.SnapshotBytes - before.FrameBytes - before.OtherBytes - before.SnapshotBytes
	if each := sent * loop.DefaultTickRate / ticks / roomSize; each > 10_000 {
		t.Errorf("each player is sent %d bytes a second", each)
	}
}

// BenchmarkTick is reading, simulating and encoding, with no sockets.
func BenchmarkTick(b *testing.B) {
	b.Run("no light", func(b *testing.B) { benchmarkTick(b, noLight) })
	b.Run("nobody dims", func(b *testing.B) { benchmarkTick(b, 0) })
	b.Run("half dim", func(b *testing.B) { benchmarkTick(b, roomSize/2) })
	b.Run("all dim", func(b *testing.B) { benchmarkTick(b, roomSize) })
}

func benchmarkTick(b *testing.B, dimming int) {
	const rooms, ticksLeft = 10, 350 * loop.DefaultTickRate
	var r *rig
	for n := 0; b.Loop(); n++ {
		if n%ticksLeft == 0 {
			b.StopTimer()
			r = busyRig(b, rooms, dimming)
			b.StartTimer()
		}
		r.tick()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rooms*roomSize), "ns/player")
}
