// Package view converts a world to the protocol's messages, for live rooms and replays alike. The
// game's enums are mapped to the protocol's here, apart from charms and statuses, whose tables in
// package game have their numbers on the wire.
package view

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

var (
	phases = [...]protocol.Phase{
		game.Lobby: protocol.PhaseLobby, game.Countdown: protocol.PhaseCountdown, game.Play: protocol.PhasePlay,
		game.Paused: protocol.PhasePaused, game.Results: protocol.PhaseResults,
	}
	throwKinds = [...]protocol.ThrowKind{
		game.SparkThrow: protocol.ThrowSpark, game.Puff: protocol.ThrowPuff,
		game.EmberThrow: protocol.ThrowEmber, game.FrostThrow: protocol.ThrowFrost,
	}
	mothKinds = [...]protocol.MothKind{
		game.Flutter: protocol.MothFlutter, game.Frostwing: protocol.MothFrostwing, game.Emperor: protocol.MothEmperor,
	}
	mothStates = [...]protocol.MothState{
		game.Idle: protocol.MothIdle, game.Patrol: protocol.MothPatrol, game.Chase: protocol.MothChase, game.Flee: protocol.MothFlee,
	}
	weathers = [...]protocol.Weather{
		game.Clear: protocol.WeatherClear, game.Wind: protocol.WeatherWind, game.Fog: protocol.WeatherFog,
		game.Rain: protocol.WeatherRain, game.Storm: protocol.WeatherStorm,
	}
	// shownEvents are those that clients are told of.
	shownEvents = map[game.EventKind]protocol.EventKind{
		game.Hit: protocol.EventHit, game.Pushed: protocol.EventPushed, game.Snuffed: protocol.EventSnuffed,
		game.Returned: protocol.EventReturned, game.Banked: protocol.EventBanked, game.BeaconMoved: protocol.EventBeaconMoved,
		game.Flared: protocol.EventFlare, game.Scorched: protocol.EventScorch, game.Bitten: protocol.EventBite,
		game.Burned: protocol.EventBurn, game.Mended: protocol.EventMend, game.Struck: protocol.EventStrike,
		game.MothSpawned: protocol.EventMothSpawned, game.MothDied: protocol.EventMothDied,
		game.Earned: protocol.EventEncounterEnded, game.Charmed: protocol.EventCharm,
		game.Glimmered: protocol.EventGlimmer, game.Ambushed: protocol.EventAmbush, game.BonusPaid: protocol.EventBonus,
		game.SteppedInDark: protocol.EventFootprint, game.Located: protocol.EventLocated,
	}
)

// maxReusedSparks is the largest list of new sparks that is reused. A new arena has far more of them than a spill.
const maxReusedSparks = 64

// View builds the messages that are sent repeatedly. It reuses their memory, so each is valid only
// until the next call of the same method. The zero value is ready.
type View struct {
	// ShowsHidden puts hidden lanterns into the frames as they are. It is for replays.
	ShowsHidden bool

	secrets secrets
	frame   protocol.Frame
	garden  protocol.Garden
	sync    protocol.Sync
}

// Phase returns a world's phase as the protocol numbers it.
func Phase(w *game.World) protocol.Phase { return phases[w.Phase] }

// GameWeather converts a kind of weather from the protocol's numbers to the game's.
func GameWeather(weather protocol.Weather) game.Weather {
	return game.Weather(slices.Index(weathers[:], weather))
}

// Show adds an event to the next frame.
func (v *View) Show(w *game.World, e *game.Event) {
	f := &v.frame
	switch e.Kind {
	case game.SparkGrew:
		f.Appeared = append(f.Appeared, protocol.Appeared{Spark: spark(e.Spark)})
	case game.SparkFell:
		f.Appeared = append(f.Appeared, protocol.Appeared{Spark: spark(e.Spark), FromX: e.At.X - e.Spark.At.X, FromY: e.At.Y - e.Spark.At.Y})
	case game.SparkTaken:
		f.Taken = append(f.Taken, protocol.Taken{Spark: e.Spark.ID, By: e.Who})
	default:
		if kind, shown := shownEvents[e.Kind]; shown {
			v.addEvent(w, e, protocol.Event{Kind: kind, Who: e.Who, Whom: e.Whom, Amount: amount(w, e), X: e.At.X, Y: e.At.Y})
		}
	}
}

// amount returns an event's Amount for the wire, where a template's index becomes a kind of moth.
func amount(w *game.World, e *game.Event) int {
	if e.Kind == game.MothSpawned || e.Kind == game.MothDied {
		return int(mothKind(w, e.Amount))
	}
	return e.Amount
}

func mothKind(w *game.World, template int) protocol.MothKind {
	return mothKinds[w.Templates[template].Look]
}

// Forget clears the events that Show has added. Call it once their frame has been sent.
func (v *View) Forget() {
	f := &v.frame
	if cap(f.Appeared) > maxReusedSparks {
		f.Appeared = nil
	}
	f.Appeared, f.Taken, f.Events = f.Appeared[:0], f.Taken[:0], f.Events[:0]
	v.secrets.events = v.secrets.events[:0]
}

func spark(s game.Spark) protocol.Spark {
	return protocol.Spark{ID: s.ID, X: s.At.X, Y: s.At.Y, Value: s.Value, Charm: protocol.Charm(s.Charm)}
}

// Arena returns the ground of the round.
func Arena(w *game.World) *protocol.Arena {
	a := &protocol.Arena{
		Round: w.Round, Grid: w.Arena.Grid,
		BeaconRadius: game.BeaconRadius, FullLoad: game.FullLoad, GoldenSteps: w.GoldenSteps(), Light: w.Rules.Light,
		Game: GameInfo(w.Rules.Mode),
	}
	if m := w.Rules.Map; m != nil {
		a.Theme, a.Name, a.Author = protocol.Theme(m.Theme()), m.Name(), m.Author()
		a.FewestPlayers, a.MostPlayers = m.Suits()
	}
	return a
}

// Snapshot returns every loose spark.
func Snapshot(w *game.World) *protocol.Snapshot {
	sparks := make([]protocol.Spark, len(w.Field.Sparks))
	for i, s := range w.Field.Sparks {
		sparks[i] = spark(s)
	}
	return &protocol.Snapshot{Sparks: sparks}
}

// Garden returns the beacons, nests and weather.
func (v *View) Garden(w *game.World) *protocol.Garden {
	g := &v.garden
	g.Weather, g.Coming, g.ComingAt, g.Wind = weathers[w.Sky.Now], weathers[w.Sky.Coming], w.Sky.ComingAt, w.Sky.Wind
	g.Beacons, g.Nests, g.Marks = g.Beacons[:0], g.Nests[:0], g.Marks[:0]
	for _, b := range w.Beacons {
		g.Beacons = append(g.Beacons, protocol.Beacon{X: b.At.X, Y: b.At.Y, NextX: b.Next.X, NextY: b.Next.Y, Since: b.Since, Until: b.Until})
	}
	for _, n := range w.Nests {
		if !n.Unseen() {
			g.Nests = append(g.Nests, protocol.Nest{X: n.At.X, Y: n.At.Y, Kind: mothKind(w, n.Template), Awake: n.Early || w.NestsAwake()})
		}
	}
	for _, mark := range w.Sky.Marks {
		g.Marks = append(g.Marks, protocol.Mark{X: mark.X, Y: mark.Y, Radius: game.StrikeRadius})
	}
	addContest(w, g)
	return g
}

// Frame returns the lanterns, throws and moths, and the events since Forget.
func (v *View) Frame(w *game.World) *protocol.Frame {
	f := &v.frame
	f.Step, f.Phase, f.Elapsed, f.Left = w.Step, phases[w.Phase], w.Elapsed, w.Left()
	f.Wait = w.Countdown

	f.Lanterns, f.Throws, f.Moths = f.Lanterns[:0], f.Throws[:0], f.Moths[:0]
	v.secrets.hidden = v.secrets.hidden[:0]
	for _, l := range w.Lanterns {
		f.Lanterns = append(f.Lanterns, v.sharedLantern(w, l))
	}
	for i := range w.Throws {
		t := &w.Throws[i]
		f.Throws = append(f.Throws, protocol.Throw{ID: t.ID % 256, Owner: t.Owner, X: t.X, Y: t.Y, Kind: throwKinds[t.Kind]})
	}
	for _, m := range w.Moths {
		f.Moths = append(f.Moths, moth(w, m))
	}
	return f
}

func moth(w *game.World, m *game.Moth) protocol.Moth {
	t := w.Template(m)
	moth := protocol.Moth{ID: m.ID, Kind: mothKinds[t.Look], State: mothStates[m.State], X: m.At.X, Y: m.At.Y}
	// Rounded up, so that only a moth that is down shows 0.
	moth.Health = (m.Health*100 + t.Health - 1) / t.Health
	if w.Grounded(m) {
		moth.State = protocol.MothIdle
	}
	if m.Marked {
		moth.Ring = t.Ring
	}
	return moth
}

// lantern returns a lantern as it is, for those who see it.
func lantern(w *game.World, l *game.Lantern) protocol.Lantern {
	return protocol.Lantern{ID: l.ID, X: l.At.X, Y: l.At.Y, Flame: l.Flame, Carried: l.Carried, Flags: flags(w, l)}
}

func flags(w *game.World, l *game.Lantern) protocol.Flags {
	return protocol.Flags(l.StatusFlags()) | greedFlags[w.Greed(l)] |
		flag(protocol.FlagDashing, l.Body.Dash > 0) |
		flag(protocol.FlagSnuffed, !l.Lit()) |
		flag(protocol.FlagImmune, l.Immune > 0) |
		flag(protocol.FlagHidden, l.Hidden()) |
		flag(protocol.FlagDimmed, l.Dimmed()) |
		flag(protocol.FlagBanking, l.Banking()) |
		flag(protocol.FlagLeader, l.ID == w.Leader)
}

func flag(f protocol.Flags, set bool) protocol.Flags {
	if set {
		return f
	}
	return 0
}

// Sync returns the scores, with no pings.
func (v *View) Sync(w *game.World) *protocol.Sync {
	s := &v.sync
	s.Scores, s.Teams = s.Scores[:0], TeamScores(w, s.Teams[:0])
	for _, l := range w.Lanterns {
		s.Scores = append(s.Scores, score(w, l))
	}
	return s
}

// TeamScores appends each team's score, from team 1 on.
func TeamScores(w *game.World, into []int) []int {
	for team := 1; team <= w.Rules.Teams; team++ {
		into = append(into, w.TeamPoints(team))
	}
	return into
}
