// Package playtest tells an author whether a map is any good. Bots play seeded rounds on it, so the same map
// always gets the same report. A Test does that, and a Queue runs them on a server, in the time that the loop leaves.
package playtest

import (
	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

const (
	second = motion.StepsPerSecond
	// roundSeconds is a third of an ordinary round. A start's advantage is an early one, and more rounds tell more.
	roundSeconds = 60
	// botRounds is the work of one playtest: its rounds times its bots.
	botRounds = 2400
	// There is a bot for each groundPerBot cells, within these bounds. Each number divides into two and four teams.
	groundPerBot, fewestBots, mostBots = 60, 4, 12
	// One round in teamsEvery is played in teams.
	teamsEvery = 3
)

// A Report is what a playtest found.
type Report struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Name   string `json:"name"`
	Author string `json:"author"`
	Theme  string `json:"theme"`
	// FewestPlayers and MostPlayers are how many the map suits.
	FewestPlayers int `json:"fewestPlayers"`
	MostPlayers   int `json:"mostPlayers"`

	Bots         int `json:"bots"`
	Rounds       int `json:"rounds"`
	RoundSeconds int `json:"roundSeconds"`
	// Passed is true if no finding is a warning.
	Passed bool `json:"passed"`
	// Heat has a level for each cell, row by row: NoGround, Unvisited, or from 1 to 9, where 5 is the map's average.
	Heat []int `json:"heat"`
	// Starts has each start of free for all, and then the base of each team that played.
	Starts []Start `json:"starts"`
	// FirstTheftSeconds is the median, or 0 if most rounds had no theft.
	FirstTheftSeconds int       `json:"firstTheftSeconds"`
	Findings          []Finding `json:"findings"`
}

// A Cell is counted from 0, from the top left.
type Cell struct {
	Col int `json:"col"`
	Row int `json:"row"`
}

// A Start is how one start, or one team, fared.
type Start struct {
	Cell
	// Team is 0 in free for all.
	Team int `json:"team"`
	// Rounds counts those of its kind that had one winner. Expected is how many of them it would win on a fair map.
	Rounds   int     `json:"rounds"`
	Wins     int     `json:"wins"`
	Expected float64 `json:"expected"`
}

// A Test is a playtest in progress.
type Test struct {
	m           *arena.Map
	bots, teams int
	played      int

	starts, bases []Start
	// visits counts the times that a lantern was seen in each cell, and stalls the times that one was stuck there.
	visits, stalls []int
	// firstThefts has the step of each round's first theft, or the round's length if it had none.
	firstThefts []int
}

// New returns a playtest that has played no round yet. It plays with two teams, or as many as the map draws bases for.
func New(m *arena.Map) *Test {
	ground := m.Arena()
	cells := len(ground.Grid.Cells)
	t := &Test{m: m, teams: drawnTeams(m), visits: make([]int, cells), stalls: make([]int, cells)}
	t.bots = min(max((len(ground.OpenCells())/groundPerBot+2)/4*4, fewestBots), mostBots)
	t.bots = (t.bots + t.teams - 1) / t.teams * t.teams
	for _, s := range ground.Starts {
		if s.Team == 0 {
			t.starts = append(t.starts, Start{Cell: cellAt(s.At)})
		}
	}
	for team := 1; team <= t.teams; team++ {
		t.bases = append(t.bases, Start{Cell: cellAt(ground.Base(team)), Team: team})
	}
	return t
}

func drawnTeams(m *arena.Map) int {
	teams := 2
	for _, row := range m.Draft().Rows {
		for _, sign := range row {
			if team := int(sign - '0'); team > teams && team <= arena.Teams {
				teams = team
			}
		}
	}
	return teams
}

func cellAt(p arena.Point) Cell { return Cell{p.X / motion.Cell, p.Y / motion.Cell} }

// Rounds is how many a whole playtest plays.
func (t *Test) Rounds() int { return botRounds / t.bots }

// Play goes on until so many rounds have been played. It calls pause every few steps, and stops with its error.
func (t *Test) Play(rounds int, pause func() error) error {
	for t.played < rounds {
		if err := t.playRound(pause); err != nil {
			return err
		}
		t.played++
	}
	return nil
}

// Report judges the rounds that have been played, of which there must be one at least.
func (t *Test) Report() *Report {
	m := t.m
	r := &Report{
		Width: m.Width(), Height: m.Height(), Name: m.Name(), Author: m.Author(), Theme: arena.ThemeNames[m.Theme()],
		Bots: t.bots, Rounds: t.played, RoundSeconds: roundSeconds, Heat: t.heat(), FirstTheftSeconds: t.firstTheft(),
	}
	r.FewestPlayers, r.MostPlayers = m.Suits()
	r.Starts = append(append(r.Starts, t.starts...), t.bases...)
	r.judge(t)
	return r
}
