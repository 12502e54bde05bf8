package game

// This file has a mode's scoreboard, and how its round is decided. score.go has the same for Sparks.

import (
	"math"
	"slices"
)

// ColumnRange bounds a number on a mode's scoreboard.
var ColumnRange = Range{0, 1_000_000}

// Outcome is how a mode's round came out. The numbers are those of the wire.
type Outcome int

// The outcomes.
const (
	Placed   Outcome = 0
	AllWon   Outcome = 1
	AllLost  Outcome = 2
	NoWinner Outcome = 3
)

// Verdict is the end of a mode's round. Each Role has the lantern's part in it.
type Verdict struct {
	Outcome Outcome `json:"Outcome"`
	// Given is true if a command decided it, and not the clock or the host.
	Given bool `json:"Given"`
	// Team is the one that was named as the winner, or 0. ByLantern is true if lanterns were named.
	Team      int  `json:"Team"`
	ByLantern bool `json:"ByLantern"`
}

// Column returns one of a lantern's numbers on the mode's scoreboard.
func (w *World) Column(l *Lantern, column int) int {
	if w.Rules.Mode.Columns[column].ID == ScoreColumn {
		return l.Score()
	}
	return l.Role.Columns[column]
}

// TeamColumn is Column for a team.
func (w *World) TeamColumn(team, column int) int {
	if w.Rules.Mode.Columns[column].ID == ScoreColumn {
		return w.TeamScore(team)
	}
	return w.Contest.TeamColumns[team][column]
}

// Points is what a lantern plays for: its score, or a mode's first column.
func (w *World) Points(l *Lantern) int {
	if w.Rules.Mode == nil {
		return l.Score()
	}
	return w.Column(l, 0)
}

// TeamPoints is Points for a team.
func (w *World) TeamPoints(team int) int {
	if w.Rules.Mode == nil {
		return w.TeamScore(team)
	}
	return w.TeamColumn(team, 0)
}

// SetColumn changes one of a lantern's numbers, and its team's by as much.
type SetColumn struct {
	ID     int `json:"ID"`
	Column int `json:"Column"`
	Value  int `json:"Value"`
}

func (c SetColumn) apply(w *World) {
	l := w.lanternInMode(c.ID)
	if l == nil || c.Column < 0 || c.Column >= len(w.Rules.Mode.Columns) {
		return
	}
	own, team, value := &l.Role.Columns[c.Column], &w.Contest.TeamColumns[l.Team][c.Column], ColumnRange.clamp(c.Value)
	*own, *team = value, ColumnRange.clamp(*team+value-*own)
}

// Finish ends a mode's round with a verdict. With the outcome Placed, Team or Places may name those who
// come first; each place is a list of lanterns' ids. The rest follow as the mode is usually won.
type Finish struct {
	Outcome Outcome `json:"Outcome"`
	Team    int     `json:"Team"`
	Places  [][]int `json:"Places"`
}

func (c Finish) apply(w *World) {
	if !w.inMode() {
		return
	}
	v := &w.Contest.Verdict
	*v = Verdict{Outcome: max(Placed, min(c.Outcome, NoWinner)), Given: true}
	if w.Rules.Teams > 0 {
		v.Team = Range{0, w.Rules.Teams}.clamp(c.Team)
	}
	for _, l := range w.Lanterns {
		l.Role.Rank = 1 + slices.IndexFunc(c.Places, func(ids []int) bool { return slices.Contains(ids, l.ID) })
		if w.Rules.Teams == 0 && c.Team != 0 && l.Team == c.Team {
			l.Role.Rank = 1
		}
		v.ByLantern = v.ByLantern || l.Role.Rank > 0
	}
	w.endRound()
}

// settleVerdict completes the verdict as a mode's round ends.
func (w *World) settleVerdict() {
	v := &w.Contest.Verdict
	switch unnamed := v.Team == 0 && !v.ByLantern; {
	case v.Outcome != Placed:
	case w.Rules.Mode.Win == Together && unnamed && (v.Given || w.Left() <= 0):
		v.Outcome = AllWon
	case w.Rules.Mode.Win == Together && unnamed, !slices.ContainsFunc(w.Lanterns, w.Won):
		v.Outcome = NoWinner
	}
	for _, l := range w.Lanterns {
		l.Role.Frozen = 0
	}
}

// A merit is all that decides a side's place, most important first. More is better.
type merit [2 + MaxColumns]int

func (w *World) meritOf(named, lasted int, column func(int) int) merit {
	m := merit{named}
	if named > 0 {
		return m // those who were named together share their place
	}
	if w.Rules.Mode.Win == BySurvival {
		m[1] = lasted
	}
	for i, c := range w.Rules.Mode.Columns {
		if i == 0 || c.BreaksTies {
			m[2+i] = column(i)
		}
	}
	return m
}

func (l *Lantern) lasted() int {
	if l.Role.Gone {
		return l.Role.Lasted
	}
	return math.MaxInt
}

func (w *World) lanternMerit(l *Lantern) merit {
	named := 0
	if l.Role.Rank > 0 {
		named = math.MaxInt - l.Role.Rank
	}
	return w.meritOf(named, l.lasted(), func(i int) int { return w.Column(l, i) })
}

func (w *World) teamMerit(team int) merit {
	named, lasted := 0, 0
	if team == w.Contest.Verdict.Team {
		named = 1
	}
	for _, l := range w.Lanterns {
		if l.Team == team {
			lasted = max(lasted, l.lasted())
		}
	}
	return w.meritOf(named, lasted, func(i int) int { return w.TeamColumn(team, i) })
}

// leaderInMode returns the id of the lantern that stands best of those with points, or 0. A mode often pays many
// at once, and the leader glimmers and spills more, so one takes the lead only alone. It then keeps it through a tie.
func (w *World) leaderInMode() (leader int) {
	var best merit
	for _, l := range w.Lanterns {
		if w.Points(l) == 0 {
			continue
		}
		own := w.lanternMerit(l)
		switch order := slices.Compare(own[:], best[:]); {
		case order > 0, order == 0 && l.ID == w.Leader:
			leader, best = l.ID, own
		case order == 0 && leader != w.Leader:
			leader = 0
		}
	}
	return leader
}

// standingInMode is standing for a mode.
// Where all play together the one rival is the garden, which is ahead unless they have won or still may.
func (w *World) standingInMode(l *Lantern) (ahead, behind, rivals int) {
	v := &w.Contest.Verdict
	count := func(own, other merit) {
		rivals++
		switch slices.Compare(other[:], own[:]) {
		case 1:
			ahead++
		case -1:
			behind++
		}
	}
	switch together := w.Rules.Mode.Win == Together; {
	case v.Outcome == AllWon:
		return 0, 1, 1
	case v.Outcome == AllLost || together && v.Outcome == NoWinner:
		return 1, 0, 1
	case w.Rules.Teams > 0 && !v.ByLantern:
		own := w.teamMerit(l.Team)
		for team := 1; team <= w.Rules.Teams; team++ {
			if team != l.Team {
				count(own, w.teamMerit(team))
			}
		}
	default:
		own := w.lanternMerit(l)
		for _, other := range w.Lanterns {
			if other != l {
				count(own, w.lanternMerit(other))
			}
		}
	}
	return ahead, behind, rivals
}

// wonMode is Won for a mode. Unless the lantern was named, it must
// have beaten somebody, or if it was alone have scored and not been put out.
func (w *World) wonMode(l *Lantern) bool {
	if outcome := w.Contest.Verdict.Outcome; outcome != Placed {
		return outcome == AllWon
	}
	ahead, behind, rivals := w.standingInMode(l)
	return ahead == 0 && (l.Role.Rank > 0 || behind > 0 || rivals == 0 && w.Points(l) > 0 && !l.Role.Gone)
}
