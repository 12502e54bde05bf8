package client

import (
	"testing"
	"time"
)

const tick = 50 * time.Millisecond

// run plays a clock against a room whose step is given for each tick, over a link that takes delay
// ticks each way. It returns the last earliness that the room saw.
func run(t *testing.T, ticks, delay int, roomStep func(tick int) int) (early int) {
	var c clock
	start, used := time.Now(), 0
	newest := make([]int, ticks)
	for i := 2 * delay; i < ticks; i++ {
		now := start.Add(time.Duration(i) * tick)
		c.observe(roomStep(i-delay), now)
		if sent := newest[i-2*delay]; sent > 0 {
			early = sent - roomStep(i-delay)
			c.measure(early)
		}
		for first, due := c.take(now); due; first, due = c.take(now) {
			if first <= used {
				t.Fatalf("tick %d: number %d was used again", i, first)
			}
			used = first + 2
			newest[i] = used
		}
	}
	return early
}

func TestTheClockSettlesOnArrivingShortlyBeforeTime(t *testing.T) {
	for name, c := range map[string]struct {
		delay    int
		roomStep func(int) int
	}{
		"a short link":           {1, func(i int) int { return 3 * i }},
		"a long link":            {6, func(i int) int { return 3 * i }},
		"the room loses 10 s":    {1, func(i int) int { return 3 * max(min(i, 100), i-200) }},
		"the room jumps an hour": {1, func(i int) int { return 3*i + min(i/100, 1)*216_000 }},
	} {
		if early := run(t, 1000, c.delay, c.roomStep); early < wantedEarly-3 || early > wantedEarly+3 {
			t.Errorf("%s: inputs arrive %d steps early", name, early)
		}
	}
}

func TestAPlayerThatWasHeldUpSendsNoFlood(t *testing.T) {
	var c clock
	now := time.Now()
	c.observe(0, now)
	messages := 0
	for _, due := c.take(now.Add(time.Minute)); due; _, due = c.take(now.Add(time.Minute)) {
		messages++
	}
	if messages != maxCatchUp/3 {
		t.Errorf("%d messages", messages)
	}
}
