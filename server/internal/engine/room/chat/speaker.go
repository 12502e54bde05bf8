// Package chat is the mechanics of what people type in a room: how often each may speak, whom a
// typed command names, and the lines that wait for a client. The room decides what a command does.
package chat

import (
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"glimwick/shared/motion"
)

// A Limit is something that one person may do only so often.
type Limit int

// The limits.
const (
	Commands Limit = iota
	// Lines are chat, emotes and votes.
	Lines
	// RosterChanges are commands that send the whole room a new roster.
	RosterChanges
	Reports
	limitCount
)

// The rates that people are told of, for each second.
const (
	CommandRate = 10
	LineRate    = 1
)

var limits = [limitCount]struct {
	// stored is its name in a saved room.
	stored string
	rate   rate.Limit
	burst  int
}{
	Commands:      {"commands", CommandRate, 40},
	Lines:         {"lines", LineRate, 6},
	RosterChanges: {"rosterChanges", 0.5, 10},
	Reports:       {"reports", rate.Every(time.Minute), 3},
}

// recalledLines is how many of a person's last lines go with a report about them.
const recalledLines = 5

// A Speaker is how much one person has been saying. Its clock is the room's step.
type Speaker struct {
	limiters [limitCount]*rate.Limiter
	recent   []string
}

// Spent is how much of each limit's burst a speaker has used, by the limit's stored name.
type Spent map[string]int

// NewSpeaker returns a speaker who has used what spent says, which may be nil.
func NewSpeaker(spent Spent, step int) Speaker {
	var s Speaker
	for i, limit := range limits {
		s.limiters[i] = rate.NewLimiter(limit.rate, limit.burst)
		s.limiters[i].AllowN(timeOf(step), min(max(spent[limit.stored], 0), limit.burst))
	}
	return s
}

func timeOf(step int) time.Time { return time.UnixMilli(int64(step) * 1000 / motion.StepsPerSecond) }

// Allow takes one from a limit, and reports whether there was one to take.
func (s *Speaker) Allow(limit Limit, step int) bool { return s.limiters[limit].AllowN(timeOf(step), 1) }

// Spent returns what to save of the limits, or nil if none is in use.
func (s *Speaker) Spent(step int) (spent Spent) {
	for i, limit := range limits {
		used := limit.burst - int(math.Floor(s.limiters[i].TokensAt(timeOf(step))))
		if used <= 0 {
			continue
		}
		if spent == nil {
			spent = Spent{}
		}
		spent[limit.stored] = used
	}
	return spent
}

// Said notes a line that was said to the room or a team. Whispers are not noted.
func (s *Speaker) Said(line string) {
	s.recent = append(s.recent[max(len(s.recent)+1-recalledLines, 0):], line)
}

// Recent returns a copy of the last lines that were noted.
func (s *Speaker) Recent() []string { return slices.Clone(s.recent) }
