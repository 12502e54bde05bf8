package room

import (
	"cmp"
	"errors"
	"slices"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

const (
	// resultsSteps is how long a hostless room shows its results.
	resultsSteps = 10 * second
	// worthJoining is how much of a round must be left for Play to put somebody into it.
	worthJoining = 60 * second
)

// A stage is the room's side of the world's phase. It changes when an order is given, a step
// before the world's does, so that two commands in one tick cannot contradict each other.
type stage int

const (
	waiting stage = iota
	playing
	showingResults
)

// Round is where a room is between one round and the next.
type Round struct {
	Stage stage
	// Teams is the number of teams in the round that is on.
	Teams int
	// RestartAt is the step at which a hostless room starts its next round.
	RestartAt int
	// Regrouping is true while a round is paused only because the server has restarted.
	Regrouping bool
}

func (r *Room) beginRound(countdown int) {
	rules := r.settings.GameRules()
	r.round = Round{Stage: playing, Teams: rules.Teams}
	r.checkpoints.urgent = true
	r.order(game.Start{Rules: rules, Countdown: countdown})
	r.beginProgress()
	r.beginRecording()
	for _, m := range r.all(isSeated) {
		m.ready = m.bot
		r.giveBrain(m)
	}
	r.rosterChanged()
}

// startIfHostless begins with no countdown: whoever opened the room has only bots to wait for.
func (r *Room) startIfHostless() {
	if !r.hosting.hosted && r.round.Stage == waiting {
		r.beginRound(0)
	}
}

func (r *Room) restartIfDue() {
	if r.round.RestartAt == r.now() {
		r.beginRound(game.CountdownSteps)
	}
}

// Appeal says how good a room this is for somebody who pressed Play: the more people the better,
// and 0 if it has a host, no seat for them, or too little of a round left.
func (r *Room) Appeal(v Visitor) int {
	if r.hosting.hosted || r.round.Stage == showingResults || r.refuse(v) != nil {
		return 0
	}
	if r.world.InRound() && r.world.Left() < min(worthJoining, r.world.Rules.RoundSteps/3) {
		return 0
	}
	return 1 + r.count(isConnected)
}

func (r *Room) roundEnded() {
	results := r.results()
	r.endRecording(results)
	r.countRound(results)
	r.publishResults(results)
	r.checkpoints.urgent = true
	r.round = Round{Stage: showingResults}
	r.Options.Events.RoundFinished.publish(RoundFinished{Room: r.Code, Round: r.progress.Round, Results: results})
	r.finishProgress(results)
	if !r.hosting.hosted {
		r.round.RestartAt = r.now() + resultsSteps
	}
	r.rearrange()
	r.Log.Debug("round ended", "round", results.Round, "people", r.count(isPlayer))
}

func (r *Room) results() *protocol.Results {
	results := &protocol.Results{Round: r.world.Round, Teams: view.TeamScores(r.world, nil)}
	for _, m := range r.all(isSeated) {
		if l := r.world.Lantern(m.id); l != nil {
			results.Standings = append(results.Standings, r.standing(m, l))
		}
	}
	slices.SortStableFunc(results.Standings, func(a, b protocol.Standing) int {
		return cmp.Or(a.Place-b.Place, b.Score-a.Score)
	})
	return results
}

func (r *Room) start(call) error {
	switch {
	case r.round.Stage == playing:
		return errors.New("a round is on already")
	case r.count(isSeated) == 0:
		return errors.New("nobody has a seat: take one, or add bots")
	}
	r.beginRound(game.CountdownSteps)
	return nil
}

// end goes one stage on: from a round to its results, and from those to the lobby.
func (r *Room) end(call) error {
	switch r.round.Stage {
	case playing:
		r.order(game.End{})
	case showingResults:
		r.round.Stage = waiting
		r.rearrange()
	case waiting:
		return errNoRound
	}
	return nil
}

func (r *Room) pause(call) error {
	if r.round.Stage != playing {
		return errNoRound
	}
	r.round.Regrouping = false
	r.order(game.Pause{})
	return nil
}

func (r *Room) resume(call) error {
	if r.round.Stage != playing {
		return errNoRound
	}
	r.round.Regrouping = false
	r.order(game.Resume{})
	return nil
}
