package metrics

import (
	"cmp"
	"fmt"
	"slices"

	"glimwick/server/internal/engine/matchmaker"
)

const (
	// judged is how many of the last samples a verdict rests on.
	judged = 10
	// stuckAfter is how many samples in a row must have no tick.
	stuckAfter = 2
	// strainedLoad is the share of the budget past which a busy moment will cause an overrun.
	strainedLoad = 0.7
	// behindShare is the share of slots that may be overrun or skipped before players feel it.
	behindShare = 0.05
	// blamedShare is how much of a job one room must take to be the cause, and not just the first of many.
	blamedShare = 0.3
)

// Level says how well the server keeps up.
type Level string

// The levels.
const (
	Starting Level = "starting"
	Good     Level = "good"
	Strained Level = "strained"
	Behind   Level = "behind"
	Stuck    Level = "stuck"
)

// Levels are all of them, for the generated TypeScript.
var Levels = []Level{Starting, Good, Strained, Behind, Stuck}

// Cause is where the time goes.
type Cause string

// The causes. Sending is broadcasting and writing together. Machine means that ticks begin late though they are short.
const (
	Reading    Cause = "reading"
	Simulating Cause = "simulating"
	Sending    Cause = "sending"
	Machine    Cause = "machine"
)

// Verdict says whether the server keeps up, and if not, why and where.
type Verdict struct {
	Level Level `json:"level"`
	// Cause is empty unless the tick makes the level Strained or Behind. Room is the one that costs the most of it, if known.
	Cause Cause  `json:"cause,omitempty"`
	Room  string `json:"room,omitempty"`
	// Headline, Detail and Advice are for people. Advice may be empty.
	Headline string `json:"headline"`
	Detail   string `json:"detail"`
	Advice   string `json:"advice"`
	// Warnings are what is wrong beside the tick, such as a server that is full.
	Warnings []string `json:"warnings,omitempty"`
	// Parts are those of the average tick, and Load is their sum as a share of the budget.
	Parts
	Load float64 `json:"load"`
}

// warn gives the first warning the headline too, unless the tick has a worse trouble than a passing stall.
func (v *Verdict) warn(headline, warning string) {
	if len(v.Warnings) == 0 && (v.Level == Good || v.Level == Strained && v.Load < strainedLoad) {
		v.Level, v.Headline = Strained, headline
	}
	v.Warnings = append(v.Warnings, warning)
}

// Judge gives the verdict on some samples, oldest first.
func Judge(samples []Sample, budgetMs float64) Verdict {
	all := sum(samples)
	switch {
	case len(samples) >= stuckAfter && sum(tail(samples, stuckAfter)).ticks == 0:
		return Verdict{
			Level: Stuck, Headline: "The loop is stuck", Detail: "No tick has ended for 2 seconds or more, so every room is frozen.",
			Advice: "Save the goroutine dump from /debug/pprof/goroutine?debug=2, then restart the server.",
		}
	case all.ticks == 0:
		return Verdict{Level: Starting, Headline: "Starting", Detail: "The first figures take a second."}
	case samples[len(samples)-1].Ticks == 0:
		return Verdict{Level: Behind, Headline: "The loop has stalled", Detail: "No tick ended in the last second, so every room is frozen."}
	}

	v := Verdict{Parts: all.Parts, Load: rounded((all.ReadMs + all.SimMs + all.BroadcastMs + all.WriteMs) / budgetMs)}
	v.Detail = fmt.Sprintf("A tick and its writes take %.0f%% of the %.3g ms budget. ", v.Load*100, budgetMs)
	if all.overruns == 0 {
		v.Detail += fmt.Sprintf("No tick overran in the last %.0f s.", all.seconds)
	} else {
		v.Detail += fmt.Sprintf("%d of %d ticks overran in the last %.0f s.", all.overruns, all.ticks, all.seconds)
	}
	switch {
	case v.Load >= 1 || float64(max(all.overruns, all.skipped)) >= behindShare*float64(all.ticks+all.skipped):
		v.Level, v.Headline = Behind, "Falling behind"
	case v.Load >= strainedLoad:
		v.Level, v.Headline = Strained, "Near the limit"
	case all.overruns > 0:
		v.Level, v.Headline = Strained, "A stall just now"
	default:
		v.Level, v.Headline = Good, "Keeping up"
		return v
	}
	v.blame(samples, budgetMs)
	return v
}

// blame looks at the seconds that had an overrun, if any did: a short stall is lost in an average.
func (v *Verdict) blame(samples []Sample, budgetMs float64) {
	if late := slices.DeleteFunc(slices.Clone(samples), func(s Sample) bool { return s.Overruns == 0 }); len(late) > 0 {
		samples = late
	}
	worst := slices.MaxFunc(samples, func(a, b Sample) int { return cmp.Compare(a.WorstTickMs, b.WorstTickMs) })
	spent := sum(samples)
	sending := spent.BroadcastMs + spent.WriteMs
	switch {
	case v.Load < strainedLoad && spent.worstDriftMs > max(worst.WorstTickMs, spent.worstDeliveryMs-budgetMs):
		v.Cause, v.Headline = Machine, v.Headline+": the machine is busy"
		v.Advice = "Ticks are short but begin late. Look for another program that takes the processor, or a CPU limit."
	case spent.ReadMs > max(spent.SimMs, sending):
		v.Cause, v.Headline = Reading, v.Headline+": reading takes the most"
		v.Advice = "Joins, commands and admin requests are handled while reading. A rush of newcomers passes by itself."
	case spent.SimMs > sending:
		v.Cause, v.Headline = Simulating, v.Headline+": simulating takes the most"
		v.point(worst.CostliestSim, worst.Rooms, "Fewer rooms or bots would help; broadcasting less often would not.")
	case spent.WriteMs > spent.BroadcastMs: // writes are not timed by room, so none can be named
		v.Cause, v.Headline = Sending, v.Headline+": sending takes the most"
		v.Advice = "It is mostly the writes, one for each connection in every room. Broadcasting less often would help."
	default:
		v.Cause, v.Headline = Sending, v.Headline+": sending takes the most"
		v.point(worst.CostliestBroadcast, worst.Rooms, "Broadcasting less often would help.")
	}
}

func (v *Verdict) point(costliest matchmaker.RoomCost, rooms int, remedy string) {
	v.Room = costliest.Code
	switch {
	case v.Room == "":
		v.Advice = remedy
	case costliest.Share >= blamedShare:
		v.Headline += ", in room " + v.Room
		v.Advice = fmt.Sprintf("That room accounts for %.0f%% of it. %s", costliest.Share*100, remedy)
	default:
		v.Advice = fmt.Sprintf("It is spread over %d rooms; the costliest, %s, accounts for %.0f%%. %s", rooms, v.Room, costliest.Share*100, remedy)
	}
}

// A total is several samples as one. Its parts are those of their average tick.
type total struct {
	Parts
	seconds, worstDriftMs, worstDeliveryMs float64
	ticks, overruns, skipped               int64
}

func sum(samples []Sample) (t total) {
	for _, s := range samples {
		t.seconds, t.ticks, t.overruns, t.skipped = t.seconds+s.Seconds, t.ticks+s.Ticks, t.overruns+s.Overruns, t.skipped+s.SkippedSlots
		t.worstDriftMs, t.worstDeliveryMs = max(t.worstDriftMs, s.WorstDriftMs), max(t.worstDeliveryMs, s.WorstDeliveryMs)
	}
	for _, s := range samples {
		weight := float64(s.Ticks) / float64(max(t.ticks, 1))
		t.ReadMs, t.SimMs = t.ReadMs+weight*s.ReadMs, t.SimMs+weight*s.SimMs
		t.BroadcastMs, t.WriteMs = t.BroadcastMs+weight*s.BroadcastMs, t.WriteMs+weight*s.WriteMs
	}
	return t
}
