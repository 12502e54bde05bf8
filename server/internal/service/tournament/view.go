package tournament

// This file is a tournament as anybody who has its code may see it.

import (
	"slices"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/tournament/bracket"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// View is the same for every reader, so one copy serves them all.
type View struct {
	Code string `json:"code"`
	// Revision goes up with every change.
	Revision int64                 `json:"revision"`
	Phase    store.TournamentPhase `json:"phase"`
	Paused   bool                  `json:"paused"`
	Settings Settings              `json:"settings"`
	GameName scoresheet.Label      `json:"gameName"`
	MapName  string                `json:"mapName,omitempty"`
	// Entrants are in order of check-in, and from the start in order of seed.
	Entrants []EntrantView `json:"entrants"`
	// Stages are those that have been drawn.
	Stages []StageView `json:"stages"`
	// NextAt is when the break after a stage ends, in Unix milliseconds.
	NextAt       int64        `json:"nextAt,omitempty"`
	Announcement Announcement `json:"announcement"`
	// Champion is an entrant's number.
	Champion int `json:"champion,omitempty"`
	// Standings come with the champion.
	Standings []scoresheet.Standing `json:"standings,omitempty"`
}

// EntrantView is somebody who has checked in.
type EntrantView struct {
	Number int `json:"number"`
	// Name is empty once their profile has been deleted.
	Name string `json:"name"`
	// Removed is true for somebody who has withdrawn, or has been taken out, since the start.
	Removed bool `json:"removed,omitempty"`
}

// StageView is heats that are played side by side. One with a single heat is the final.
type StageView struct {
	Heats []HeatView `json:"heats"`
}

// HeatState is how far a heat has got.
type HeatState string

// The states. A heat is drawn until it has a room, and gathering while that waits for its people.
const (
	Drawn     HeatState = "drawn"
	Gathering HeatState = "gathering"
	Playing   HeatState = "playing"
	Done      HeatState = "done"
)

// HeatStates lists them all.
var HeatStates = []HeatState{Drawn, Gathering, Playing, Done}

// HeatView is one heat.
type HeatView struct {
	State   HeatState `json:"state"`
	Attempt int       `json:"attempt"`
	// Places is how many go on.
	Places int `json:"places"`
	// Room is the code to play or watch it by, until it is done.
	Room string `json:"room,omitempty"`
	// Round is the id of its results, and Replay that of its replay. A heat that was not played has neither.
	Round  string `json:"round,omitempty"`
	Replay string `json:"replay,omitempty"`
	// Lines are in order of seeding, and once it is done in order of place.
	Lines []LineView `json:"lines"`
}

// LineView is one entrant in one heat.
type LineView struct {
	Entrant int `json:"entrant"`
	// Place is from 1, with ties broken. Somebody who did not come has none.
	Place  int  `json:"place,omitempty"`
	Score  int  `json:"score,omitempty"`
	GoesOn bool `json:"goesOn,omitempty"`
}

func (t *state) view() View {
	v := View{
		Code: t.Code, Revision: t.Revision, Phase: t.Phase, Paused: t.Paused, Settings: t.Settings, GameName: t.GameName, MapName: t.MapName,
		Entrants: []EntrantView{}, Stages: []StageView{}, NextAt: t.NextAt, Announcement: t.Announcement,
	}
	b := t.Bracket
	if b == nil {
		for _, e := range t.field() {
			v.Entrants = append(v.Entrants, EntrantView{Number: e.Number, Name: e.Name})
		}
		return v
	}
	for _, number := range b.Seeds {
		v.Entrants = append(v.Entrants, EntrantView{number, t.entrant(number).Name, b.IsRemoved(number)})
	}
	for i, stage := range b.Stages {
		v.Stages = append(v.Stages, StageView{})
		for j := range stage.Heats {
			v.Stages[i].Heats = append(v.Stages[i].Heats, t.heatView(i, j))
		}
	}
	if t.Phase == store.Finished {
		v.Champion, v.Standings = b.Champion(), t.sheet().Standings
	}
	return v
}

func (t *state) heatView(stage, index int) HeatView {
	h, r, qualified := t.Bracket.Stages[stage].Heats[index], t.Runs[stage][index], t.Bracket.Qualified(stage, index)
	v := HeatView{State: Drawn, Attempt: h.Attempt, Places: t.Bracket.Places(stage, index), Round: r.Round, Replay: r.Replay}
	switch {
	case h.Done:
		v.State = Done
	case t.Phase != store.Running:
	case r.Begun:
		v.State, v.Room = Playing, r.Room
	case r.Room != "":
		v.State, v.Room = Gathering, r.Room
	}
	for i, f := range h.Finishers {
		v.Lines = append(v.Lines, LineView{f.Entrant, i + 1, f.Score, slices.Contains(qualified, f.Entrant)})
	}
	for _, entrant := range h.Entrants {
		if !slices.ContainsFunc(h.Finishers, func(f bracket.Finisher) bool { return f.Entrant == entrant }) {
			v.Lines = append(v.Lines, LineView{Entrant: entrant})
		}
	}
	return v
}

var columns = []scoresheet.Column{
	// Translators: over a column: a player's score in the last heat of a tournament that they were in.
	scoresheet.NewColumn("score", text.Msg("Last score")),
	// Translators: over a column: the stage of a tournament that a player reached.
	scoresheet.NewColumn("stage", text.Msg("Stage")),
	// Translators: over a column: the sum of a player's scores in a tournament.
	scoresheet.NewColumn("total", text.Msg("Total score")),
	// Translators: over a column: a player's rank before a tournament, by rating.
	scoresheet.NewColumn("seed", text.Msg("Seeding")),
}

// sheet returns the standings so far.
func (t *state) sheet() scoresheet.Sheet {
	sheet := scoresheet.Sheet{
		Version: scoresheet.Version, Kind: scoresheet.Tournament, ID: t.Code, Title: t.Settings.Title, Finished: t.Phase == store.Finished,
		EndedAt: t.ChangedAt, Columns: columns, Standings: []scoresheet.Standing{},
	}
	if t.Bracket == nil {
		return sheet
	}
	for _, s := range t.Bracket.Standings() {
		e := t.entrant(s.Entrant)
		line := scoresheet.Standing{
			Name: e.Name, Place: s.Place, Won: sheet.Finished && s.Place == 1, Slot: (e.Number - 1) % protocol.MaxSeats, Person: scoresheet.Person{Profile: e.Profile},
			Values: map[string]int{"stage": s.Stage, "total": s.Total, "seed": 1 + slices.Index(t.Bracket.Seeds, e.Number)},
		}
		if s.Last != nil {
			line.Score, line.Values["score"] = s.Last.Score, s.Last.Score
		}
		sheet.Standings = append(sheet.Standings, line)
	}
	for stage, runs := range t.Runs {
		for heat, r := range runs {
			label := text.Msg("Stage {stage}, heat {heat}", "stage", stage+1, "heat", heat+1)
			if len(runs) == 1 {
				// Translators: the last round of a tournament.
				label = text.Msg("Final")
			}
			if r.Round != "" {
				sheet.Rounds = append(sheet.Rounds, scoresheet.NewLink(r.Round, label))
			}
		}
	}
	return sheet
}
