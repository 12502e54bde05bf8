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
	throwKinds = [...]protocol.ThrowKind{game.SparkThrow: protocol.ThrowSpark, game.Puff: protocol.ThrowPuff}
	// shownEvents are those that clients are told of.
	shownEvents = map[game.EventKind]protocol.EventKind{
		game.Hit: protocol.EventHit, game.Pushed: protocol.EventPushed, game.Snuffed: protocol.EventSnuffed,
		game.Returned: protocol.EventReturned, game.Banked: protocol.EventBanked, game.BeaconMoved: protocol.EventBeaconMoved,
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
			f.Events = append(f.Events, protocol.Event{Kind: kind, Who: e.Who, Whom: e.Whom, Amount: e.Amount, X: e.At.X, Y: e.At.Y})
		}
	}
}

func (r *Room) forgetEvents() {
	f := &r.sender.messages.Frame
	f.Appeared, f.Taken, f.Events = f.Appeared[:0], f.Taken[:0], f.Events[:0]
}

func spark(s game.Spark) protocol.Spark {
	return protocol.Spark{ID: s.ID, X: s.At.X, Y: s.At.Y, Value: s.Value}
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
	g := &r.sender.messages.Garden
	g.Beacons = g.Beacons[:0]
	for _, b := range r.world.Beacons {
		g.Beacons = append(g.Beacons, protocol.Beacon{X: b.At.X, Y: b.At.Y, NextX: b.Next.X, NextY: b.Next.Y, Since: b.Since, Until: b.Until})
	}
	return g
}

func (r *Room) frame() *protocol.Frame {
	w, f := r.world, &r.sender.messages.Frame
	f.Step, f.Phase, f.Elapsed, f.Left = w.Step, phases[w.Phase], w.Elapsed, w.Left()
	f.Wait = max(w.Countdown, r.round.restartAt-w.Step)

	f.Lanterns, f.Throws = f.Lanterns[:0], f.Throws[:0]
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
	return f
}

func (r *Room) flags(m *member, l *game.Lantern) protocol.Flags {
	return flag(protocol.FlagDashing, l.Body.Dash > 0) |
		flag(protocol.FlagSnuffed, !l.Lit()) |
		flag(protocol.FlagImmune, l.Immune > 0) |
		flag(protocol.FlagShielded, l.Shield > 0) |
		flag(protocol.FlagBanking, l.Banking()) |
		flag(protocol.FlagLeader, l.ID == r.world.Leader) |
		flag(protocol.FlagStandIn, r.standingIn(m))
}

func flag(f protocol.Flags, set bool) protocol.Flags {
	if set {
		return f
	}
	return 0
}

func (r *Room) own(m *member, l *game.Lantern, lenient bool) *protocol.Own {
	own := &r.sender.messages.Own
	*own = protocol.Own{Applied: l.Applied, Body: l.Body}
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
			s.Scores = append(s.Scores, protocol.Score{ID: l.ID, Score: l.Score(), Ping: m.ping()})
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
		Place: r.world.Place(l), Score: l.Score(), Banked: l.Banked, Stolen: l.Stolen,
	}
}
