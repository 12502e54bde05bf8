//go:build linux

package main

import "time"

// gapLength is the wait for a frame that a player sees as a freeze.
const gapLength = 250 * time.Millisecond

// A tally is what all the players of a crowd count in one window.
type tally struct {
	frames, inputs, gaps int
	bytesIn, bytesOut    int
	// waited is the sum of the waits for frames, and waits counts those of the timed seats by the millisecond.
	waited      time.Duration
	waits       [1000]int
	timedFrames int
}

func (t *tally) addFrame(wait time.Duration, timed bool) {
	t.frames++
	t.addWait(wait)
	if timed {
		t.timedFrames++
		t.waits[min(max(int(wait.Milliseconds()), 0), len(t.waits)-1)]++
	}
}

// addOpenWait counts a player who is in a gap as the window ends, which no frame has closed.
func (t *tally) addOpenWait(wait time.Duration) {
	if wait >= gapLength {
		t.addWait(wait)
	}
}

func (t *tally) addWait(wait time.Duration) {
	t.waited += wait
	if wait >= gapLength {
		t.gaps++
	}
}

// rate is frames a second. It divides by the waits, since a window's edges cut through a broadcast,
// and one frame more or less in 40 is as much as lies between 20 and 19.5.
func (t *tally) rate() float64 {
	return float64(t.frames) / max(t.waited, time.Nanosecond).Seconds()
}

// p99Wait is in milliseconds.
func (t *tally) p99Wait() float64 {
	longer := 0
	for ms := len(t.waits) - 1; ms > 0; ms-- {
		longer += t.waits[ms]
		if longer*100 > t.timedFrames {
			return float64(ms)
		}
	}
	return 0
}
