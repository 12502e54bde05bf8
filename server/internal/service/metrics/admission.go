package metrics

// This file tells the operator when newcomers are turned away, and why.

import (
	"cmp"
	"fmt"
	"time"

	"glimwick/server/internal/engine/admission"
)

// whyShut has the limits that hold for everybody. One address at its own does not make the server full.
var whyShut = map[admission.Limit]string{
	admission.LimitLoad:        "one more would take the load past --max-load. Broadcasting less often makes space, as would more cores",
	admission.LimitRooms:       "--max-rooms are open. Those rooms still take people",
	admission.LimitConnections: "--max-connections people are in rooms",
	admission.LimitDescriptors: "the process is near its limit on descriptors. Raise it with ulimit -n, or LimitNOFILE",
	admission.LimitQueue:       "more are asking at once than the loop's queue holds",
}

// A closure is a time in which newcomers are refused. It ends once none has been for as long as a verdict looks back,
// so a server that hovers at its limit has one closure and two lines in its log.
type closure struct {
	limit        admission.Limit
	since, until time.Time
	refused      int64
}

func (r *Recorder) watchAdmission(now time.Time, s Sample) {
	c, limit, refused := &r.closure, s.Shut, int64(0)
	for which, count := range s.Refused {
		if whyShut[which] != "" {
			limit, refused = cmp.Or(limit, which), refused+count
		}
	}
	switch {
	case limit != "":
		if c.limit == "" {
			c.since = now
			r.sources.Log.Warn("the server is full, and turns newcomers away", "limit", limit, "why", whyShut[limit])
		}
		c.limit, c.until, c.refused = limit, now, c.refused+refused
	case c.limit != "" && now.Sub(c.until) >= judged*sampleEvery:
		r.sources.Log.Info("the server takes newcomers again", "after", c.length(), "refused", c.refused)
		*c = closure{}
	}
}

func (c closure) length() time.Duration {
	return (c.until.Sub(c.since) + sampleEvery).Round(time.Second)
}

// tell adds the closure, if there is one, to a verdict.
func (c closure) tell(v *Verdict, now time.Time) {
	switch {
	case c.limit == "":
	case c.until.Equal(now):
		v.warn("Full", fmt.Sprintf("Newcomers have been turned away for %v, %d so far: %s.", c.length(), c.refused, whyShut[c.limit]))
	default:
		v.warn("Full just now", fmt.Sprintf("Newcomers were turned away for %v, %d in all: %s.", c.length(), c.refused, whyShut[c.limit]))
	}
}
