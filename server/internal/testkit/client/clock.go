package client

import (
	"slices"
	"time"

	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// wantedEarly is how many steps before they are due a player aims to have its inputs there.
	wantedEarly = 4
	// firstLead is how far ahead of its first frame a player starts.
	firstLead = 9
	// maxLead is the lead past which the room has plainly lost time, and would soon ignore the inputs.
	maxLead = 150
	// maxCatchUp is the most steps for which a player that was held up still sends inputs. The room has given up on older ones.
	maxCatchUp = 30
	// window is how many reports of earliness are taken together: those of 2 s.
	window = 40
)

// A clock says which room step a player's next input is for. It runs on local time, and is steered
// by the median of how early the inputs arrived. A jump forward leaves a gap; a jump back waits, and
// never reuses a number.
type clock struct {
	origin time.Time // when the player's step was base
	base   int
	next   int // the first number not yet used
	early  []int
}

func (c *clock) step(now time.Time) int {
	return c.base + int(now.Sub(c.origin)*motion.StepsPerSecond/time.Second)
}

// observe sets the clock by a frame when it is unset or far out.
func (c *clock) observe(frameStep int, now time.Time) {
	if c.origin.IsZero() || c.step(now) < frameStep || c.step(now) > frameStep+maxLead {
		c.origin, c.base, c.early = now, frameStep+firstLead, c.early[:0]
		c.next = max(c.next, frameStep+1)
	}
}

func (c *clock) measure(early int) {
	c.early = append(c.early, early)
	if len(c.early) == window {
		slices.Sort(c.early)
		c.base += wantedEarly - c.early[window/2]
		c.early = c.early[:0]
	}
}

// take hands out the numbers for one message, if the last of them is due.
func (c *clock) take(now time.Time) (first int, due bool) {
	if c.origin.IsZero() {
		return 0, false
	}
	step := c.step(now)
	first = max(c.next, step-maxCatchUp)
	if first+protocol.InputsPerMessage-1 > step {
		return 0, false
	}
	c.next = first + protocol.InputsPerMessage
	return first, true
}
