package room_test

import (
	"maps"
	"slices"
	"testing"

	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// aloneInRound returns a player alone in a round, whose inputs have been applied up to the room's step.
func aloneInRound(t *testing.T) (*rig, *guest) {
	r := lobby(t, "layout=clearing")
	g := r.join("Fern")
	g.types("/start")
	for g.frame().Phase != protocol.PhasePlay {
		g.Post(&protocol.Inputs{First: g.frame().Step + 1, Inputs: make([]motion.Input, 3)})
		r.tick()
	}
	return r, g
}

// circling is input that depends on its step number, so that a step out of place ends elsewhere.
func circling(first, count int) *protocol.Inputs {
	m := &protocol.Inputs{First: first}
	for step := first; step < first+count; step++ {
		m.Inputs = append(m.Inputs, motion.Input{Buttons: motion.ButtonMove, Heading: step * 3 % motion.Directions})
	}
	return m
}

func TestHoweverInputsArriveEachStepIsAppliedOnce(t *testing.T) {
	const ticks = 12
	run := func(send func(g *guest, tick, first int)) motion.Body {
		r, g := aloneInRound(t)
		start := g.frame().Step
		for tick := range ticks {
			send(g, tick, start+1+3*tick)
			r.tick()
			if g.own().Applied > g.frame().Step {
				t.Fatalf("step %d was applied before the room's %d", g.own().Applied, g.frame().Step)
			}
		}
		if g.own().Applied != start+3*ticks {
			t.Fatalf("applied %d of %d", g.own().Applied-start, 3*ticks)
		}
		return g.own().Body
	}
	smooth := run(func(g *guest, _, first int) { g.Post(circling(first, 3)) })
	for name, send := range map[string]func(*guest, int, int){
		"in bursts every 200 ms": func(g *guest, tick, first int) {
			if tick%4 == 3 {
				g.Post(circling(first-9, 12))
			}
		},
		"twenty times over":     func(g *guest, _, first int) { g.Post(slices.Repeat([]protocol.Message{circling(first, 3)}, 20)...) },
		"twenty times as fast":  func(g *guest, tick, first int) { g.Post(circling(first+57*tick, 60)) },
		"among numbers far off": func(g *guest, _, first int) { g.Post(circling(motion.MaxStep, 3), circling(1, 3), circling(first, 3)) },
	} {
		if got := run(send); got.X != smooth.X || got.Y != smooth.Y {
			t.Errorf("%s: ended at %d,%d instead of %d,%d", name, got.X, got.Y, smooth.X, smooth.Y)
		}
	}
}

func TestLateInputIsAwaitedAsAShadowThenReplacedThenABotStandsIn(t *testing.T) {
	r, g := aloneInRound(t)
	last := g.frame().Step + 6
	g.Post(circling(last-5, 6))
	for range 6 {
		r.tick()
	}
	seen, own := g.frame().Lanterns[0], g.own()
	if own.Applied != last || seen.X == own.Body.X && seen.Y == own.Body.Y || own.Measured {
		t.Fatalf("200 ms late: %+v is seen as %+v", own, seen)
	}
	r.seconds(1)
	if late := g.frame().Step - g.own().Applied; late != 30 || g.frame().Lanterns[0].Flags&protocol.FlagStandIn != 0 {
		t.Fatalf("1.2 s late: %d steps are open, as %+v", late, g.frame().Lanterns[0])
	}
	r.seconds(1)
	if g.own().Applied != g.frame().Step || g.frame().Lanterns[0].Flags&protocol.FlagStandIn == 0 {
		t.Fatalf("2.2 s late: no bot plays %+v", g.frame().Lanterns[0])
	}
	g.Post(circling(g.frame().Step+1, 5))
	r.tick()
	if own := g.own(); g.frame().Lanterns[0].Flags&protocol.FlagStandIn != 0 || !own.Measured || own.Early != 2 {
		t.Errorf("the bot did not give way: %+v", own)
	}
	if c := r.Counts; c.InputsReplayed == 0 || c.InputsExtrapolated == 0 || c.InputsReplaced == 0 {
		t.Errorf("counted as %+v", c)
	}
}

func TestAGapInTheNumbersIsNeutralAtOnce(t *testing.T) {
	r, g := aloneInRound(t)
	before := g.own().Body
	g.Post(circling(g.frame().Step+10, 3))
	r.tick()
	if own := g.own(); own.Applied != g.frame().Step || own.Body.X != before.X || own.Body.Y != before.Y {
		t.Errorf("after a gap: %+v at step %d", own, g.frame().Step)
	}
}

func TestAfterALateTickNoInputExpiresAndNoEarlinessIsReported(t *testing.T) {
	r, g := aloneInRound(t)
	start := g.frame().Step
	for range 15 {
		r.tickAs(true)
	}
	g.Post(circling(start+1, 3))
	r.tickAs(true)
	if own := g.own(); own.Applied != start+3 || own.Measured || own.Body.VX == 0 && own.Body.VY == 0 {
		t.Errorf("45 steps on from %d: %+v", start, own)
	}
}

func TestAClientGetsOneMessageATickASyncASecondAndOneSnapshot(t *testing.T) {
	r := hostless(t)
	first := r.join("Fern")
	second := r.join("Moss")
	r.seconds(10)
	syncs, snapshots := roomtest.All[*protocol.Sync](second.Conn), roomtest.All[*protocol.Snapshot](second.Conn)
	if second.Batches != 201 || len(syncs) != 10 || len(snapshots) != 1 {
		t.Errorf("%d messages, %d syncs, %d snapshots", second.Batches, len(syncs), len(snapshots))
	}
	if !slices.Equal(protocol.Encode(first.frame()), protocol.Encode(second.frame())) {
		t.Error("two clients got different frames")
	}
	if fresh := r.watcher("Reed"); !maps.Equal(fresh.Sparks, first.Sparks) || len(fresh.Sparks) != r.Details().Sparks {
		t.Error("the sparks kept from frames differ from a fresh snapshot")
	}
}

func TestAClientThatFallsBehindIsSkippedThenResyncedAndMissesNoChat(t *testing.T) {
	for name, stall := range map[string]func(*guest, bool){
		"not echoing":    func(g *guest, on bool) { g.Deaf = on },
		"with a backlog": func(g *guest, on bool) { g.Waiting = map[bool]int{true: 1 << 20}[on] },
	} {
		r := hostless(t)
		healthy, slow := r.join("Fern"), r.join("Moss")
		stall(slow, true)
		r.seconds(5)
		healthy.types("still there?")
		r.seconds(5)
		if frames := len(roomtest.All[*protocol.Frame](slow.Conn)); frames > 35 || maps.Equal(slow.Sparks, healthy.Sparks) {
			t.Errorf("%s: it was sent %d frames", name, frames)
		}
		stall(slow, false)
		r.seconds(1)
		if slow.frame().Step != healthy.frame().Step || !maps.Equal(slow.Sparks, healthy.Sparks) || len(slow.heard(protocol.ChatRoom)) != 1 {
			t.Errorf("%s: it did not catch up", name)
		}
		if frames := len(roomtest.All[*protocol.Frame](healthy.Conn)); frames != healthy.Batches {
			t.Errorf("%s: the healthy client got %d frames in %d ticks", name, frames, healthy.Batches)
		}
	}
}
