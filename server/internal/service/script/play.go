package script

import (
	"slices"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/protocol"
)

// Round is one round for Play.
type Round struct {
	Seed uint64
	// Settings are room options as a host types them: game, rules, map, layout, roundSeconds, a mode's own, and the rest.
	Settings map[string]string
	// Skills has one for each bot. Their ids count from 1, and they are dealt to the teams in turn.
	Skills []bot.Skill
	// Watch is called after each step. It may be nil, as may Hear, which gets what the scripts say.
	Watch func(w *game.World, events []game.Event)
	Hear  func(w *game.World, line scriptapi.Line)
	// Recorder makes a replay. It may be nil.
	Recorder match.Recorder
}

// Played is how a round came out.
type Played struct {
	// Results are what a room would send.
	Results *protocol.Results
	// World is as the round ended. Its Contest.Verdict.Given is true if the mode's own rule ended it.
	World *game.World
}

// OpenInline returns the built-in scripts and a folder's, for Play. Its clock stands still, so a busy machine changes no round.
func OpenInline(dir string) (*Library, error) {
	return Open(Config{Dir: dir, Inline: true, Now: func() time.Time { return time.Time{} }})
}

// Play plays a round with bots, with no room and at full speed. The same Round gives the same result.
// The library must be inline. An error is a refused setting, or a script's *scriptapi.Failure.
func (l *Library) Play(round Round) (*Played, error) {
	settings, err := options.ParseWith(l, round.Settings)
	if err != nil {
		return nil, err
	}
	if err := settings.CheckRules(l); err != nil {
		return nil, err
	}
	t := newTrial(l, round.Seed, len(round.Skills))
	for i, skill := range round.Skills {
		t.brains[i+1] = bot.New(skill, round.Seed*protocol.MaxSeats+uint64(i))
	}
	t.watch, t.recorder, t.settings = round.Watch, round.Recorder, settings.Settings
	if round.Hear != nil {
		t.onLine = func(line scriptapi.Line) { round.Hear(t.world, line) }
	}
	t.start(settings.GameRules(), settings.ScriptIDs()...)
	for t.world.InRound() {
		if failures := t.tick(); len(failures) > 0 {
			return nil, &failures[0]
		}
	}
	return &Played{Results: t.results, World: t.world}, nil
}

// finish makes the results of a round that has just ended.
func (t *trial) finish() {
	w := t.world
	contested := slices.ContainsFunc(w.Lanterns, func(l *game.Lantern) bool { return l.Team != w.Lanterns[0].Team })
	t.results = view.Results(w, contested, func(s *protocol.Standing) bool {
		s.Name, s.Bot, s.Slot = nameOf(s.ID), true, (s.ID-1)%protocol.MaxSeats
		return true
	})
	reason := scriptapi.Explain(w, t.reason)
	t.results.Reason, t.results.ReasonParts = reason.Text, reason.Parts
	if t.recorder != nil {
		t.recorder.End(t.results)
		t.recorder = nil
	}
}

// recordCast gives the recorder the players and their teams.
func (t *trial) recordCast() {
	if t.recorder == nil {
		return
	}
	cast := &protocol.Roster{Settings: t.settings}
	for _, l := range t.world.Lanterns {
		cast.Members = append(cast.Members, protocol.Member{
			ID: l.ID, Name: nameOf(l.ID), Bot: true, Seated: true, Connected: true, Slot: (l.ID - 1) % protocol.MaxSeats, Team: l.Team,
		})
	}
	t.recorder.Cast(cast)
}
