package room

import (
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const (
	// resultsSteps is how long a hostless room shows its results.
	resultsSteps = 10 * second
	// worthJoiningSteps is how much of a round must be left for Play to put somebody into it.
	worthJoiningSteps = 60 * second
	// regroupSteps is how long a restored round waits for the rest, once its first player is back.
	regroupSteps = 8 * second
)

// A Stage is the room's side of the world's phase. It changes when a command is queued, a step
// before the phase does, so that two requests in one tick cannot contradict each other.
type Stage int

// The numbers are stored.
const (
	waiting        Stage = 0
	playing        Stage = 1
	showingResults Stage = 2
)

// Round is where a room is between one round and the next.
type Round struct {
	Stage Stage `json:"Stage"`
	// Teams is the number of teams in the round that is on.
	Teams int `json:"Teams"`
	// Contested is true once two teams have played in it at once.
	Contested bool `json:"Contested"`
	// RestartAt is the step at which a hostless room, or a cup, starts its next round.
	RestartAt int `json:"RestartAt"`
	// Regrouping is true while a round is paused only because the server has restarted.
	Regrouping bool `json:"Regrouping"`
	// BotLevel is how well the bots of a room of VariedPlay play.
	BotLevel bot.Level `json:"BotLevel,omitempty"`
}

// rounds begins and finishes a room's rounds.
type rounds struct {
	site        *Site
	settings    *options.Settings
	match       *match.Match
	roster      *roster
	hosting     *hosting
	seating     *seating
	progress    *progress
	tally       Tally
	checkpoints *checkpoints

	Round
	// kind and ballot matter only in a hostless room.
	kind   PlayKind
	ballot ballot
	// heat is nil unless the room is part of a tournament.
	heat *Heat
	// cups matters only in a room with a host.
	cups cups
	// regroupWait is the steps that a restored round has waited.
	regroupWait int
	// ending is nil unless the results of a round wait for its checkpoint.
	ending *ending
	// finishedAt is the step at which the last round on this server ended.
	finishedAt int
	// offered is the rulebook as the settings last followed it.
	offered []scriptapi.Rule
}

// isPlay reports whether the room chooses its rounds and starts them by itself: it has no host, and is no heat.
func (rs *rounds) isPlay() bool { return !rs.hosting.hosted && rs.heat == nil }

func (rs *rounds) begin(countdown int) {
	if rs.isPlay() {
		rs.prepareHostless()
	}
	rs.hosting.keptForKey = false
	rs.cups.roundBegins()
	rs.refreshMode()
	rules := rs.match.World.WithNextMap(rs.settings.GameRules(), len(rs.roster.all(isSeated)))
	rs.Round = Round{Stage: playing, Teams: rules.Teams, BotLevel: rs.BotLevel}
	rs.checkpoints.urgent = true
	rs.match.Queue(game.Start{Rules: rules, Countdown: countdown})
	rs.progress.begin()
	rs.record()
	for _, p := range rs.roster.all(isSeated) {
		p.ready, p.seat.Played = isBot(p), match.PlayTime{}
		rs.seating.giveBrain(p)
	}
	rs.roster.changed()
}

// record names the replay after the round, whose id nobody can guess.
func (rs *rounds) record() {
	if rs.site.Options.NoDraftReplays && rs.settings.Map == options.DraftID {
		return
	}
	var people []Identity
	for _, p := range rs.roster.all(isHuman) {
		people = append(people, p.identity())
	}
	address := ""
	if len(people) > 0 {
		address = people[0].Address
	}
	if o := &rs.site.Options; o.Record != nil && (o.MayRecord == nil || o.MayRecord(rs.site.Code, people)) {
		rs.match.Record(rs.progress.Round, o.Record(rs.progress.Round, rs.site.Lease, address))
	}
}

// startIfHostless begins with no countdown: whoever opened the room has only bots to wait for.
// A try of the daily garden has one, since its first seconds count.
func (rs *rounds) startIfHostless() {
	switch {
	case !rs.isPlay() || rs.Stage != waiting:
	case rs.settings.Daily != "":
		rs.begin(game.CountdownSteps)
	default:
		rs.begin(0)
	}
}

func (rs *rounds) afterStep() {
	if rs.ballot.cards != nil && rs.playsReleasedGame() {
		rs.ballot.callOff()
	}
	if rs.RestartAt == rs.match.World.Step {
		rs.begin(game.CountdownSteps)
	}
	if w := rs.match.World; rs.Teams > 0 && !rs.Contested && w.Phase == game.Play {
		rs.Contested = slices.ContainsFunc(w.Lanterns, func(l *game.Lantern) bool { return l.Team != w.Lanterns[0].Team })
	}
	if rs.Regrouping {
		rs.regroup()
	}
	if rs.heat != nil {
		rs.heat.step()
	}
}

// worthJoining reports whether somebody who pressed Play would get enough of a round.
func (rs *rounds) worthJoining() bool {
	w := rs.match.World
	nearlyOver := w.InRound() && w.Left() < min(worthJoiningSteps, w.Rules.RoundSteps/3)
	return rs.Stage != showingResults && !nearlyOver
}

// finish handles the game's RoundEnded event. given is the reason that a mode's script gave, if any.
func (rs *rounds) finish(given scriptapi.Reason) {
	results, reason := rs.results(), scriptapi.Explain(rs.match.World, given)
	results.Reason, results.ReasonParts = reason.Text, reason.Parts
	if !results.CalledOff {
		results.ID = rs.progress.Round
	}
	rs.match.EndRecording(results)
	rs.match.ShowResults(results)
	rs.Round, rs.finishedAt = Round{Stage: showingResults, BotLevel: rs.BotLevel}, rs.match.World.Step
	if rs.isPlay() && rs.settings.Daily == "" { // each try of the daily garden is a new room
		rs.openBallot()
		rs.RestartAt = rs.match.World.Step + rs.resultsTime()
	}
	rs.tally.count(results, rs.roster)
	rs.ending = &ending{
		event:  RoundFinished{Room: rs.site.Code, Round: rs.progress.Round, Results: results, Tournament: rs.heat.Tournament()},
		sheets: rs.sheetsOf(results),
	}
	rs.ending.results = rs.progress.finish(results, rs.isPlay() && !rs.settings.Solo, rs.seating.botLevel())
	rs.creditPlace(rs.ending.results)
	rs.seating.restoreTeams()
	rs.cups.roundFinished(results)
	rs.seating.rearrange()
	rs.checkpoints.urgent = true
}

func (rs *rounds) results() *protocol.Results {
	return view.Results(rs.match.World, rs.Contested, func(s *protocol.Standing) bool {
		p := rs.roster.byID(s.ID)
		if p == nil || !isSeated(p) {
			return false
		}
		s.Name, s.Bot, s.Slot = p.name, isMarkedBot(p), p.slot
		return true
	})
}

// restore takes up a saved round. One that was on is paused until its players have come back.
func (rs *rounds) restore(saved Round) {
	rs.Round = saved
	if rs.Stage == playing {
		rs.record()
	}
	switch w := rs.match.World; {
	case w.InRound() && w.Phase != game.Paused:
		rs.Regrouping = true
		rs.match.Queue(game.Pause{})
	case rs.RestartAt != 0:
		rs.RestartAt = w.Step + rs.resultsTime()
	}
}

// regroup ends the pause of a restored round: when everybody is back, or the first has waited enough.
func (rs *rounds) regroup() {
	if rs.roster.find(isConnected) == nil {
		return
	}
	rs.regroupWait++
	missing := rs.roster.find(func(p *player) bool { return p.expected && isSeated(p) })
	if missing == nil || rs.regroupWait >= regroupSteps {
		rs.Regrouping = false
		rs.match.Queue(game.Resume{})
		rs.roster.notify(everyone, text.Msg("The server has restarted, and the round goes on."))
	}
}
