package wiretest

import (
	"errors"
	"math"
	"slices"
	"testing"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// lead is how far ahead of its last frame an honest player is here.
const lead = 3 * stepsPerTick

// walk is the input for a step: round and round, so that no hedge stops the lantern for long.
func walk(step int) motion.Input {
	return motion.Input{Buttons: motion.ButtonMove, Heading: 2 * step % motion.Directions}
}

func walking(first, count int) *protocol.Inputs {
	message := &protocol.Inputs{First: first}
	for i := range count {
		message.Inputs = append(message.Inputs, walk(first+i))
	}
	return message
}

// A course is what came of walking: the confirmed place after each step that was reported, and the length of the way.
type course struct {
	places   map[int][2]int
	distance float64
}

// run has a lone player walk for 4 s, in a room that is the same each time. style says what it
// sends in a tick, where an honest player would send the three inputs from next on.
func run(t *testing.T, style func(tick, next int) []*protocol.Inputs) course {
	r := newRig(t, transport.Config{MessageBurst: 10_000}) // here a second of play takes no time
	p := r.join(protocol.Hello{Code: r.create(2, 0)})
	r.send(2, func() { must.Succeed(r, errors.Join(p.Command("start", 0, ""), p.SendInputs(0))) })
	// Neutral inputs keep a bot from standing in during the countdown.
	for p.Frame.Phase != protocol.PhasePlay {
		r.send(1, func() {
			must.Succeed(r, p.SendInputs(p.Frame.Step+lead-stepsPerTick, make([]motion.Input, stepsPerTick)...))
		})
		r.tick(stepsPerTick)
	}

	c, start := course{places: map[int][2]int{}}, p.Frame.Step+lead-stepsPerTick
	for tick := range 4 * second / stepsPerTick {
		messages := style(tick, start+tick*stepsPerTick)
		r.send(len(messages)+1, func() {
			for _, m := range messages {
				must.Succeed(r, p.Send(m))
			}
			must.Succeed(r, p.SendInputs(0)) // once this has been read, those before it are in the inbox
		})
		before := p.Own
		r.tick(stepsPerTick)
		c.record(t, p, before, start)
	}
	return c
}

func (c *course) record(t *testing.T, p *client.Player, before protocol.Own, start int) {
	own := p.Own
	moved := math.Hypot(float64(own.Body.X-before.Body.X), float64(own.Body.Y-before.Body.Y))
	if own.Applied > p.Frame.Step {
		t.Fatalf("input %d was applied in step %d", own.Applied, p.Frame.Step)
	}
	standIn := p.Frame.Lanterns[0].Flags&protocol.FlagStandIn != 0
	if steps := own.Applied - before.Applied; !standIn && moved > float64(steps*(motion.WalkSpeed+2)) {
		t.Fatalf("moved %.0f in %d steps", moved, steps)
	}
	if !standIn {
		c.distance += moved
		c.places[own.Applied-start] = [2]int{own.Body.X, own.Body.Y}
	}
}

func honest(_, next int) []*protocol.Inputs { return []*protocol.Inputs{walking(next, stepsPerTick)} }

// expectSameWay checks that wherever both courses have a place for a step it is the same, up to their last half second.
func expectSameWay(t *testing.T, got, want course) {
	t.Helper()
	last := 0
	for step, place := range got.places {
		if other, both := want.places[step]; both {
			last = max(last, step)
			if place != other {
				t.Errorf("after step %d the lantern is at %v, and an honest one at %v", step, place, other)
			}
		}
	}
	if last < 3*second+second/2 || want.distance < 5*motion.Cell {
		t.Errorf("the courses were compared up to step %d, over a distance of %.0f", last, want.distance)
	}
}

func TestTwentyTimesAsManyInputsAreNoFaster(t *testing.T) {
	t.Parallel()
	want := run(t, honest)
	t.Run("each sent twenty times", func(t *testing.T) {
		expectSameWay(t, run(t, func(tick, next int) []*protocol.Inputs { return slices.Repeat(honest(tick, next), 20) }), want)
	})
	t.Run("sixty in each message", func(t *testing.T) {
		expectSameWay(t, run(t, func(_, next int) []*protocol.Inputs { return []*protocol.Inputs{walking(next, 60)} }), want)
	})
	t.Run("numbered by a clock twenty times as fast", func(t *testing.T) {
		got := run(t, func(tick, next int) []*protocol.Inputs { return []*protocol.Inputs{walking(next+57*tick, 60)} })
		if got.distance == 0 || got.distance > want.distance {
			t.Errorf("went %.0f, and an honest player %.0f", got.distance, want.distance)
		}
	})
}

func TestNumbersFarAheadMoveNobodyAndSpoilNothing(t *testing.T) {
	t.Parallel()
	want := run(t, honest)
	for _, ahead := range []int{protocol.InputRing, 1 << 20, motion.MaxStep} {
		expectSameWay(t, run(t, func(tick, next int) []*protocol.Inputs {
			dash := &protocol.Inputs{First: min(next+ahead, motion.MaxStep), Inputs: slices.Repeat([]motion.Input{{Buttons: motion.ButtonDash}}, 3)}
			return append(honest(tick, next), dash)
		}), want)
	}
}

func TestInputsThatComeInBurstsEvery200msGoAsFar(t *testing.T) {
	t.Parallel()
	var held []*protocol.Inputs
	got := run(t, func(tick, next int) (burst []*protocol.Inputs) {
		held = append(held, honest(tick, next)...)
		if len(held) == 4 {
			burst, held = held, nil
		}
		return burst
	})
	expectSameWay(t, got, run(t, honest))
}

func TestABadClientIsClosedWithAReasonAndTheRoomPlaysOn(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	code := r.create(20, 0)
	host := r.join(protocol.Hello{Code: code})
	r.start(host)

	for _, c := range []struct {
		reason protocol.Reason
		text   string
		times  int
		data   []byte
	}{
		{protocol.ReasonMalformed, "length 4294967295", 1, []byte{0xdd, 0xff, 0xff, 0xff, 0xff}},
		{protocol.ReasonMalformed, "Inputs.seen: expected an integer", 1, []byte{0x94, 2, 0xca, 0x7f, 0xc0, 0, 0, 0, 0x90}}, // NaN
		{protocol.ReasonMalformed, "Input.aim: 256", 1, protocol.Encode(&protocol.Inputs{Inputs: []motion.Input{{Aim: 256}}})},
		{protocol.ReasonMalformed, "more than 4096 bytes", 1, make([]byte, 1<<20)},
		{protocol.ReasonFlooding, "a second", 500, slices.Repeat(protocol.Encode(&protocol.Inputs{}), protocol.MaxClientBatch)},
	} {
		bad := r.join(protocol.Hello{Code: code})
		r.ignore(bad)
		for range c.times {
			must.Succeed(r, bad.Peer.Send(c.data))
		}
		frames, step := host.Frames, host.Frame.Step
		r.passUntil("the room has let it go", func() bool { return !seatOf(bad, host).Connected })
		expectGoodbye(t, bad, c.reason, c.text)
		if (host.Frames-frames)*stepsPerTick != host.Frame.Step-step || host.Frame.Phase != protocol.PhasePlay {
			t.Errorf("the host got %d frames in %d steps", host.Frames-frames, host.Frame.Step-step)
		}
	}
}
