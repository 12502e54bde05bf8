package engine_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const ms = time.Millisecond

func TestLatenessNeverAddsUp(t *testing.T) {
	for _, rate := range []int{20, 30, 60} {
		r := newRig(t, engine.Config{Loop: loop.Config{TickRate: rate}})
		start, random := r.now, rand.New(rand.NewPCG(1, 1))
		for range 600*rate - 1 {
			r.tickLate(time.Duration(random.IntN(10_000)) * time.Microsecond)
		}
		r.tick()
		s := r.Stats()
		if r.now.Sub(start) != 10*time.Minute || s.Steps != 36_000 || s.SkippedSlots != 0 || s.OverrunTicks != 0 || s.LastDriftMs != 0 {
			t.Errorf("%d Hz: ten minutes of ticks took %v: %+v", rate, r.now.Sub(start), s.Totals)
		}
	}
}

func TestATickOnTimeRunsTheSameNumberOfStepsEachTime(t *testing.T) {
	for _, rate := range []int{20, 30, 60} {
		r := newRig(t, engine.Config{Loop: loop.Config{TickRate: rate}})
		for i := range 200 {
			r.tick()
			if r.Stats().Steps != int64((i+1)*60/rate) {
				t.Fatalf("%d Hz: %d steps after tick %d", rate, r.Stats().Steps, i)
			}
		}
	}
}

func TestAfterAStallThereIsOneTickOneBroadcastAndTheRightDistanceMoved(t *testing.T) {
	walk := func(wait func(*rig)) (moved [2]int, batches int, stats engine.Stats) {
		r := newRig(t, engine.Config{})
		c := r.join("")
		from, before := roomtest.Last[*protocol.Own](c), c.Batches
		inputs := &protocol.Inputs{First: from.Applied + 1}
		for len(inputs.Inputs) < protocol.MaxInputs {
			inputs.Inputs = append(inputs.Inputs, motion.Input{Buttons: motion.ButtonMove, Heading: from.Body.Facing})
		}
		c.Post(inputs)
		wait(r)
		to := roomtest.Last[*protocol.Own](c)
		return [2]int{to.Body.X - from.Body.X, to.Body.Y - from.Body.Y}, c.Batches - before, r.Stats()
	}
	smooth, _, _ := walk(func(r *rig) { r.run(350 * ms) })
	stalled, batches, s := walk(func(r *rig) {
		r.tickLate(300 * ms)
		if wait := r.due.Sub(r.now); wait != 50*ms {
			t.Errorf("the next tick is due in %v", wait)
		}
	})
	if stalled != smooth || smooth[0]*smooth[0]+smooth[1]*smooth[1] < motion.Cell*motion.Cell || batches != 1 {
		t.Errorf("moved %v in %d broadcasts; without a stall, %v", stalled, batches, smooth)
	}
	if s.LastDriftMs != 300 || s.MaxDriftMs != 300 || s.SkippedSlots != 6 || s.OverrunTicks != 1 || s.DroppedSteps != 0 {
		t.Errorf("the stall is reported as %+v", s)
	}
}

func TestATickThatRunsOverDelaysTheNextAndCostsNoFrame(t *testing.T) {
	var r *rig
	var took time.Duration
	r = newRig(t, engine.Config{Loop: loop.Config{Flush: func(func()) {
		if r != nil {
			r.now = r.now.Add(took)
		}
	}}})
	start := r.due
	for _, took = range []time.Duration{60 * ms, 20 * ms, 20 * ms} {
		r.tickLate(max(r.now.Sub(r.due), 0))
	}
	if s := r.Stats(); r.due.Sub(start) != 150*ms || s.OverrunTicks != 1 || s.SkippedSlots != 0 || s.MaxDriftMs != 10 {
		t.Errorf("three ticks took %v: %+v", r.due.Sub(start), s)
	}
}

func TestDebtPastOneSecondIsDroppedAndCounted(t *testing.T) {
	r := newRig(t, engine.Config{})
	c := r.join("")
	before := stepOf(c)
	r.tickLate(time.Hour - 50*ms)
	r.tick()
	if ran, dropped := stepOf(c)-before, r.Stats().DroppedSteps; ran != 60+3 || dropped != 3599*60 {
		t.Errorf("%d steps ran and %d were dropped", ran, dropped)
	}
}

func TestALateTickAndTheNextTwoReportNoEarliness(t *testing.T) {
	r := newRig(t, engine.Config{})
	c := r.join("")
	for i, late := range []time.Duration{0, 300 * ms, 0, 0, 0} {
		c.Post(&protocol.Inputs{First: stepOf(c) + 30, Inputs: make([]motion.Input, 1)})
		r.tickLate(late)
		if got, want := roomtest.Last[*protocol.Own](c).Measured, i == 0 || i == 4; got != want {
			t.Errorf("tick %d: measured is %v", i, got)
		}
	}
}

func TestTheFiguresAreRightForKnownSamples(t *testing.T) {
	var r *rig
	var took time.Duration
	r = newRig(t, engine.Config{Loop: loop.Config{Flush: func(done func()) {
		r.now = r.now.Add(took)
		done()
	}}})
	// A slow start, which the window must forget; then 0.1 ms, 0.2 ms and so on to 60 ms, out of order.
	for range 50 {
		took = 200 * ms
		r.tick()
	}
	for i := range 600 {
		took = time.Duration(i*7%600+1) * 100 * time.Microsecond
		r.tick()
	}
	s := r.Stats()
	for name, pair := range map[string][2]float64{
		"budget": {s.BudgetMs, 50}, "ticks": {float64(s.Ticks), 651}, "last": {s.LastTickMs, 59.4},
		"average": {s.AvgTickMs, 30.05}, "p95": {s.P95TickMs, 57}, "p99": {s.P99TickMs, 59.4}, "max": {s.MaxTickMs, 60},
		"broadcast": {s.AvgBroadcastMs, 30.05}, "delivery": {s.MaxDeliveryMs, 60}, "sim": {s.MaxSimMs, 0}, "drift": {s.MaxDriftMs, 0},
		"overruns": {float64(s.OverrunTicks), 50 + 100}, "skipped": {float64(s.SkippedSlots), 50 * 3},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
	if s := r.StatsOver(3); s.AvgTickMs < 58.69 || s.AvgTickMs > 58.71 || s.MaxTickMs != 59.4 || s.Ticks != 651 {
		t.Errorf("the last three ticks, of 58, 58.7 and 59.4 ms, gave %+v", s)
	}
}

func TestDeliveryLastsUntilTheLastWriteIsDone(t *testing.T) {
	var written func()
	r := newRig(t, engine.Config{Loop: loop.Config{Flush: func(done func()) { written = done }}})
	r.tick()
	r.now = r.now.Add(35 * ms)
	written()
	if s := r.Stats(); s.LastDeliveryMs != 35 || s.LastTickMs != 0 {
		t.Errorf("delivery %v ms after a tick of %v ms", s.LastDeliveryMs, s.LastTickMs)
	}
}

func TestBroadcastingEveryNthTickSendsLessAndSimulatesTheSame(t *testing.T) {
	r := newRig(t, engine.Config{})
	c := r.join("")
	for _, every := range []int{1, 2, 4} {
		if err := r.Loop.SetBroadcastEvery(every); err != nil {
			t.Fatal(err)
		}
		batches, step := c.Batches, stepOf(c)
		r.run(time.Second)
		if c.Batches-batches != 20/every || stepOf(c)-step != 60 {
			t.Errorf("every %d: %d messages and %d steps in a second", every, c.Batches-batches, stepOf(c)-step)
		}
	}
	if r.Loop.SetBroadcastEvery(0) == nil || r.Loop.SetBroadcastEvery(loop.MaxBroadcastEvery+1) == nil {
		t.Error("a value out of range was taken")
	}
}

func TestSlowCyclesAreSpreadOverTheTicks(t *testing.T) {
	r := newRig(t, engine.Config{})
	var conns []*roomtest.Conn
	for range 100 {
		conns = append(conns, r.join(r.create(map[string]string{"bots": "0"})))
	}
	for tick := range 20 {
		syncs := 0
		r.tick()
		for _, c := range conns {
			if _, ok := c.Got[len(c.Got)-1].(*protocol.Sync); ok {
				syncs++
			}
		}
		if syncs < 3 || syncs > 7 {
			t.Errorf("tick %d has the 1 s cycle of %d rooms in 100", tick, syncs)
		}
	}
}

func TestARoomThatPanicsIsClosedAndTheRestRunOn(t *testing.T) {
	r := newRig(t, engine.Config{})
	before, code := r.join(r.create(nil)), r.create(nil)
	faulty, bystander, after := r.join(code), r.join(code), r.join(r.create(nil))
	faulty.OnSend = func() { panic("a planted fault") }
	batches := before.Batches + after.Batches
	r.run(time.Second)

	if bystander.Goodbye == nil || bystander.Goodbye.Reason != protocol.ReasonRoomClosed {
		t.Errorf("the room's players got %+v", bystander.Goodbye)
	}
	if s := r.Stats(); before.Batches+after.Batches != batches+40 || s.RoomPanics != 1 || s.Rooms != 2 || s.Players != 2 {
		t.Errorf("the others got %d messages: %+v", before.Batches+after.Batches-batches, s.Census)
	}
	if log := r.log.String(); !strings.Contains(log, "a planted fault") || !strings.Contains(log, "Room).Broadcast") {
		t.Errorf("the log has no cause or stack: %s", log)
	}
	r.refuses(protocol.Hello{Code: code}, protocol.ReasonNoSuchRoom)
}

func TestAPanicOutsideAnyRoomIsCountedAndTheNextTickComes(t *testing.T) {
	r := newRig(t, engine.Config{Loop: loop.Config{Flush: func(func()) { panic("a planted fault") }}})
	c := r.join("")
	r.run(time.Second)
	if s := r.Stats(); s.TickPanics != s.Ticks || c.Goodbye != nil || c.Batches != 21 {
		t.Errorf("%d messages; %+v", c.Batches, s.Totals)
	}
}

func TestRunningTwiceStartsOneLoopAndStoppingSaysGoodbye(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := engine.New(engine.Config{})
		ctx, stop := context.WithCancel(t.Context())
		var runs sync.WaitGroup
		runs.Go(func() { l.Loop.Run(ctx) })
		runs.Go(func() { l.Loop.Run(ctx) })
		c := &roomtest.Conn{}
		visitor := room.Visitor{Conn: c, Hello: protocol.Hello{Name: "Fern"}}
		time.Sleep(10 * ms)
		if err := l.Rooms.Join(ctx, visitor); err != nil {
			t.Fatal(err)
		}
		time.Sleep(960 * ms)
		stop()
		runs.Wait()

		if s := l.Stats(); s.Ticks != 21 || s.MaxDriftMs != 0 || c.Goodbye == nil || c.Goodbye.Reason != protocol.ReasonStopping {
			t.Errorf("%d ticks in a second, and the goodbye %+v", s.Ticks, c.Goodbye)
		}
		if why := refusal.Of(l.Rooms.Join(t.Context(), visitor)); why == nil || why.Reason != protocol.ReasonStopping {
			t.Errorf("joining a stopped loop gave %v", why)
		}
	})
}
