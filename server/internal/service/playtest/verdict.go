package playtest

// This file puts a playtest into words.

import (
	"math"
	"slices"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const (
	// mostUnvisited is the percentage of the ground that may go unused, as the odd corner does.
	mostUnvisited = 5
	// mostStuck is the share of their time, in thousandths, that bots may be stuck. A crowd holds one up now and then.
	mostStuck = 5
	// latestTheft is in seconds.
	latestTheft = 20
	// namedStarts is how many starts get a sentence each, of those that win too often and again of the others.
	namedStarts = 4
)

// A Topic is what a finding is about.
type Topic string

// The topics, in the order of a report.
const (
	Starts Topic = "starts"
	Teams  Topic = "teams"
	Ground Topic = "ground"
	Stuck  Topic = "stuck"
	Theft  Topic = "theft"
)

// Topics lists them all.
var Topics = []Topic{Starts, Teams, Ground, Stuck, Theft}

// A Finding is one sentence of the verdict.
type Finding struct {
	Topic Topic `json:"topic"`
	// Warning is true for something that the author should change.
	Warning bool `json:"warning"`
	// Text is the sentence in English, and Parts the message to translate. They count columns and rows from 1.
	Text  string          `json:"text"`
	Parts []protocol.Part `json:"parts"`
	// Cells are those that it is about.
	Cells []Cell `json:"cells"`
}

func (r *Report) note(topic Topic, message text.Message, cells ...Cell) {
	r.Findings = append(r.Findings, Finding{Topic: topic, Text: message.String(), Parts: message.Parts(), Cells: append([]Cell{}, cells...)})
}

func (r *Report) warn(topic Topic, message text.Message, cells ...Cell) {
	r.note(topic, message, cells...)
	r.Findings[len(r.Findings)-1].Warning, r.Passed = true, false
}

func (r *Report) judge(t *Test) {
	r.Passed = true
	r.judgeStarts(t.starts)
	r.judgeTeams(t.bases)
	r.judgeGround()
	r.judgeStalls(t.stalls)
	r.judgeTheft()
}

func (s Start) fairWins() int { return int(math.Round(s.Expected)) }

func (r *Report) judgeStarts(starts []Start) {
	strong, weak := outliers(starts)
	slices.SortStableFunc(strong, func(a, b Start) int { return b.Wins - a.Wins })
	slices.SortStableFunc(weak, func(a, b Start) int { return a.Wins - b.Wins })
	for _, s := range strong[:min(len(strong), namedStarts)] {
		r.warn(Starts, text.Msg("The start in column {column}, row {row} wins too often: {wins} of {rounds} rounds, where {fair} would be fair.",
			"column", s.Col+1, "row", s.Row+1, "wins", s.Wins, "rounds", s.Rounds, "fair", s.fairWins()), s.Cell)
	}
	for _, s := range weak[:min(len(weak), namedStarts)] {
		r.warn(Starts, text.Msg("The start in column {column}, row {row} wins too seldom: {wins} of {rounds} rounds, where {fair} would be fair.",
			"column", s.Col+1, "row", s.Row+1, "wins", s.Wins, "rounds", s.Rounds, "fair", s.fairWins()), s.Cell)
	}
	if len(strong)+len(weak) == 0 {
		r.note(Starts, text.Msg("No start has an advantage large enough to be sure of, after {rounds, plural, one {# round} other {# rounds}}.", "rounds", starts[0].Rounds))
	}
}

func (r *Report) judgeTeams(bases []Start) {
	strong, weak := outliers(bases)
	if len(bases) == 2 && len(strong) > 0 {
		weak = nil // it would say the same again
	}
	for _, s := range strong {
		r.warn(Teams, text.Msg("Team {team} wins too often: {wins} of {rounds} rounds, where {fair} would be fair.",
			"team", s.Team, "wins", s.Wins, "rounds", s.Rounds, "fair", s.fairWins()), s.Cell)
	}
	for _, s := range weak {
		r.warn(Teams, text.Msg("Team {team} wins too seldom: {wins} of {rounds} rounds, where {fair} would be fair.",
			"team", s.Team, "wins", s.Wins, "rounds", s.Rounds, "fair", s.fairWins()), s.Cell)
	}
	if len(strong)+len(weak) == 0 {
		r.note(Teams, text.Msg("No team has an advantage large enough to be sure of, after {rounds, plural, one {# round} other {# rounds}}.", "rounds", bases[0].Rounds))
	}
}

func (r *Report) cell(index int) Cell { return Cell{index % r.Width, index / r.Width} }

func (r *Report) judgeGround() {
	var unvisited []Cell
	ground := 0
	for i, level := range r.Heat {
		if level != NoGround {
			ground++
		}
		if level == Unvisited {
			unvisited = append(unvisited, r.cell(i))
		}
	}
	if percent := 100 * len(unvisited) / ground; percent > mostUnvisited {
		r.warn(Ground, text.Msg("Hardly anybody visits {percent}% of the ground. Give it another way in, or a beacon.", "percent", percent), unvisited...)
	} else {
		r.note(Ground, text.Msg("Bots use {percent}% of the ground.", "percent", 100*(ground-len(unvisited))/ground), unvisited...)
	}
}

func (r *Report) judgeStalls(stalls []int) {
	total, most := 0, slices.Max(stalls)
	var places []Cell
	for i, count := range stalls {
		total += count
		if count > most/4 {
			places = append(places, r.cell(i))
		}
	}
	switch worst := r.cell(slices.Index(stalls, most)); {
	case total == 0:
		r.note(Stuck, text.Msg("No bot got stuck."))
	case 1000*total*stuckSteps <= mostStuck*r.Rounds*r.Bots*roundSeconds*second:
		r.note(Stuck, text.Msg("Bots were seldom held up: {count, plural, one {# time} other {# times}} in all.", "count", total), places...)
	default:
		r.warn(Stuck, text.Msg("Bots got stuck {count, plural, one {# time} other {# times}}, most often in column {column}, row {row}. Make more room there.",
			"count", total, "column", worst.Col+1, "row", worst.Row+1), places...)
	}
}

// firstTheft rounds up, so that 0 can stand for none.
func (t *Test) firstTheft() (seconds int) {
	median := slices.Sorted(slices.Values(t.firstThefts))[len(t.firstThefts)/2]
	if median == roundSeconds*second {
		return 0
	}
	return (median + second - 1) / second
}

func (r *Report) judgeTheft() {
	switch seconds := r.FirstTheftSeconds; {
	case seconds == 0:
		r.warn(Theft, text.Msg("Most rounds had no theft in {seconds} s. Bring the starts closer, or open more ways between them.", "seconds", roundSeconds))
	case seconds > latestTheft:
		r.warn(Theft, text.Msg("The first theft comes late, after about {seconds} s. Bring the starts closer, or open more ways between them.", "seconds", seconds))
	default:
		r.note(Theft, text.Msg("The first theft comes after about {seconds} s.", "seconds", seconds))
	}
}
