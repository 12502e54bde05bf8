package client

import (
	"runtime"
	"testing"
	"time"

	"glimwick/shared/protocol"
)

func TestTheReportIsRightAgainstKnownCounts(t *testing.T) {
	m, from := newMeter(), time.Now()
	until := from.Add(10 * time.Second)
	m.from.Store(&from)
	m.until.Store(&until)
	for range 197 {
		m.waits.add(tick)
	}
	m.waits.add(120 * time.Millisecond)
	m.waits.add(300 * time.Millisecond)
	m.finish(until.Add(-tick))
	m.finish(until.Add(-5 * time.Second)) // its frames stopped, and never came again
	m.fail(&GoodbyeError{&protocol.Goodbye{Reason: protocol.ReasonSlow, Text: "Slow."}})

	r := Report{Players: 2}
	m.complete(&r, []*loadRoom{{seats: []*seat{{tally: tally{frames: 200, bytesIn: 3000}}, {tally: tally{frames: 100, bytesIn: 1000}}}}})
	if r.ReceivedHz != 15 || r.SlowestHz != 10 || r.BytesInPerSecond != 200 || r.Errors != 1 || r.ErrorCauses["goodbye (slow): Slow."] != 1 ||
		r.Gaps != 2 || r.MedianWaitMs != 50 || r.P99WaitMs != 120 || r.MaxWaitMs != 5000 {
		t.Errorf("got %#v", r)
	}
	if m.covers(from.Add(-1)) || !m.covers(from) || m.covers(until) {
		t.Error("the measurement has the wrong ends")
	}
}

func TestTheGeneratorSaysWhenItIsTheLimit(t *testing.T) {
	var punctual, late histogram
	punctual.add(time.Millisecond)
	late.add(2 * tick)
	if judge(0.3, &punctual).Limited || !judge(0.3, &late).Limited || !judge(float64(runtime.GOMAXPROCS(0)), &punctual).Limited {
		t.Error("misjudged")
	}
}
