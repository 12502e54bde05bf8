package room

// This file puts the world into the protocol's words. The game's own numbering may change with the
// rules, and the wire's may not, so each is mapped by name.

import (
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
	charms = [...]protocol.Charm{
		game.NoCharm: protocol.CharmNone, game.Mend: protocol.CharmMend, game.Shield: protocol.CharmShield,
		game.Magnet: protocol.CharmMagnet, game.Ember: protocol.CharmEmber, game.Frost: protocol.CharmFrost,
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
	}
)

// show adds an event to the next frame.
func (r *Room) show(e *game.Event) {
	f := &r.sender.messages.Frame
	switch e.Kind {
	case game.SparkGrew:
		f.Appeared = append(f.Appeared, protocol.Appeared{Spark: spark(e.Spark)})
	case game.SparkFell:
		f.Appeared = append(f.Appeared, protocol.Appeared{Spark: spark(e.Spark), FromX: e.At.X - e.Spark.At.X, FromY: e.At.Y - e.Spark.At.Y})
	case game.SparkTaken:
		f.Taken = append(f.Taken, protocol.Taken{Spark: e.Spark.ID, By: e.Who})
	default:
		if kind, shown := shownEvents[e.Kind]; shown {
			f.Events = append(f.Events, protocol.Event{Kind: kind, Who: e.Who, Whom: e.Whom, Amount: r.amount(e), X: e.At.X, Y: e.At.Y})
		}
	}
}

// amount is an event's, which for some kinds is one of the game's own numberings.
func (r *Room) amount(e *game.Event) int {
	switch e.Kind {
	case game.MothSpawned, game.MothDied:
		return int(r.mothKind(e.Amount))
	case game.Charmed:
		return int(charms[e.Amount])
	}
	return e.Amount
}

func (r *Room) mothKind(template int) protocol.MothKind {
	return mothKinds[r.world.Templates[template].Look]
}

func (r *Room) forgetEvents() {
	f := &r.sender.messages.Frame
	f.Appeared, f.Taken, f.Events = f.Appeared[:0], f.Taken[:0], f.Events[:0]
}

func spark(s game.Spark) protocol.Spark {
	return protocol.Spark{ID: s.ID, X: s.At.X, Y: s.At.Y, Value: s.Value, Charm: charms[s.Charm]}
}

func (r *Room) arena() *protocol.Arena {
	w := r.world
	return &protocol.Arena{
		Round: w.Round, Grid: w.Arena.Grid,
		BeaconRadius: game.BeaconRadius, FullLoad: game.FullLoad, GoldenSteps: w.GoldenSteps(),
	}
}

func (r *Room) snapshot() *protocol.Snapshot {
	sparks := make([]protocol.Spark, len(r.world.Field.Sparks))
	for i, s := range r.world.Field.Sparks {
		sparks[i] = spark(s)
	}
	return &protocol.Snapshot{Sparks: sparks}
}

func (r *Room) garden() *protocol.Garden {
	w, g := r.world, &r.sender.messages.Garden
	g.Weather, g.Coming, g.ComingAt, g.Wind = weathers[w.Sky.Now], weathers[w.Sky.Coming], w.Sky.ComingAt, w.Sky.Wind
	g.Beacons, g.Nests, g.Marks = g.Beacons[:0], g.Nests[:0], g.Marks[:0]
	for _, b := range w.Beacons {
		g.Beacons = append(g.Beacons, protocol.Beacon{X: b.At.X, Y: b.At.Y, NextX: b.Next.X, NextY: b.Next.Y, Since: b.Since, Until: b.Until})
	}
	for _, n := range w.Nests {
		if !n.Unseen() {
			g.Nests = append(g.Nests, protocol.Nest{X: n.At.X, Y: n.At.Y, Kind: r.mothKind(n.Template), Awake: n.Early || w.NestsAwake()})
		}
	}
	for _, mark := range w.Sky.Marks {
		g.Marks = append(g.Marks, protocol.Mark{X: mark.X, Y: mark.Y, Radius: game.StrikeRadius})
	}
	return g
}

func (r *Room) frame() *protocol.Frame {
	w, f := r.world, &r.sender.messages.Frame
	f.Step, f.Phase, f.Elapsed, f.Left = w.Step, phases[w.Phase], w.Elapsed, w.Left()
	f.Wait = max(w.Countdown, r.round.RestartAt-w.Step)

	f.Lanterns, f.Throws, f.Moths = f.Lanterns[:0], f.Throws[:0], f.Moths[:0]
	for _, m := range r.members {
		if l := w.Lantern(m.id); l != nil {
			f.Lanterns = append(f.Lanterns, protocol.Lantern{
				ID: l.ID, X: l.At.X, Y: l.At.Y, Flame: l.Flame, Carried: l.Carried, Flags: r.flags(m, l),
			})
		}
	}
	for i := range w.Throws {
		t := &w.Throws[i]
		f.Throws = append(f.Throws, protocol.Throw{ID: t.ID % 256, Owner: t.Owner, X: t.X, Y: t.Y, Kind: throwKinds[t.Kind]})
	}
	for _, m := range w.Moths {
		f.Moths = append(f.Moths, r.moth(m))
	}
	return f
}

func (r *Room) moth(m *game.Moth) protocol.Moth {
	t := r.world.Template(m)
	moth := protocol.Moth{ID: m.ID, Kind: mothKinds[t.Look], State: mothStates[m.State], X: m.At.X, Y: m.At.Y}
	// Rounded up, so that only a moth that is down shows 0.
	moth.Health = (m.Health*100 + t.Health - 1) / t.Health
	if r.world.Grounded(m) {
		moth.State = protocol.MothIdle
	}
	if m.Marked {
		moth.Ring = t.Ring
	}
	return moth
}

func (r *Room) flags(m *member, l *game.Lantern) protocol.Flags {
	return flag(protocol.FlagDashing, l.Body.Dash > 0) |
		flag(protocol.FlagSnuffed, !l.Lit()) |
		flag(protocol.FlagImmune, l.Immune > 0) |
		flag(protocol.FlagShielded, l.Protected()) |
		flag(protocol.FlagBanking, l.Banking()) |
		flag(protocol.FlagLeader, l.ID == r.world.Leader) |
		flag(protocol.FlagStandIn, r.standingIn(m)) |
		flag(protocol.FlagBurning, l.Is(game.Burning)) |
		flag(protocol.FlagChilled, l.Is(game.Chilled)) |
		flag(protocol.FlagMending, l.Is(game.Mending)) |
		flag(protocol.FlagMagnet, l.Is(game.Magnetic)) |
		flag(protocol.FlagEmber, l.Is(game.ThrowsEmbers)) |
		flag(protocol.FlagFrost, l.Is(game.ThrowsFrost))
}

func flag(f protocol.Flags, set bool) protocol.Flags {
	if set {
		return f
	}
	return 0
}

func (r *Room) own(m *member, l *game.Lantern, lenient bool) *protocol.Own {
	own := &r.sender.messages.Own
	*own = protocol.Own{Applied: l.Applied, Body: l.Body, FlareWait: l.FlareWait}
	if m.inputs.latest != 0 && !lenient {
		own.Measured, own.Early = true, m.inputs.latest-r.now()
	}
	return own
}

func (r *Room) sync() *protocol.Sync {
	s := &r.sender.messages.Sync
	s.Scores, s.Teams = s.Scores[:0], r.teamScores(s.Teams[:0])
	for _, m := range r.members {
		if l := r.world.Lantern(m.id); l != nil {
			s.Scores = append(s.Scores, protocol.Score{ID: l.ID, Score: l.Score(), Ping: m.ping(), XP: l.XP})
		}
	}
	return s
}

func (r *Room) teamScores(into []int) []int {
	for team := 1; team <= r.world.Rules.Teams; team++ {
		into = append(into, r.world.TeamScore(team))
	}
	return into
}

func (r *Room) standing(m *member, l *game.Lantern) protocol.Standing {
	return protocol.Standing{
		ID: m.id, Name: m.name, Bot: m.bot, Slot: m.slot, Team: l.Team,
		Place: r.world.Place(l), Score: l.Score(), Banked: l.Banked, Stolen: l.Stolen, Moths: l.Moths, XP: l.XP,
	}
}
