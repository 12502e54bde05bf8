package view

// This file converts what a mode adds to a world. Its enums have the same numbers on the wire.

import (
	"cmp"
	"slices"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// GameInfo describes a mode, or with nil Sparks.
func GameInfo(m *game.Mode) protocol.GameInfo {
	if m == nil {
		return protocol.GameInfo{}
	}
	info := protocol.GameInfo{ID: m.ID, Name: m.Name, Goal: m.Goal, Script: m.Script, Win: protocol.Win(m.Win), Ranks: m.Ranks}
	for _, c := range m.Columns {
		column := protocol.Column{ID: c.ID, Label: c.Label}
		if c.Seconds {
			column.Unit = protocol.UnitSeconds
		}
		info.Columns = append(info.Columns, column)
	}
	return info
}

// addContest adds a mode's things, zones and roles. What goes with a lantern has its id and no place, since it may be hidden.
func addContest(w *game.World, g *protocol.Garden) {
	g.Things, g.Zones, g.Roles = g.Things[:0], g.Zones[:0], g.Roles[:0]
	if w.Rules.Mode == nil {
		return
	}
	for i := range w.Contest.Things {
		t := &w.Contest.Things[i]
		thing := protocol.Thing{Name: t.Name, Emblem: protocol.Emblem(t.Emblem), Team: t.Team, Carrier: t.Carrier}
		if t.Carrier == 0 {
			thing.X, thing.Y = t.At.X, t.At.Y
		}
		g.Things = append(g.Things, thing)
	}
	for i := range w.Contest.Zones {
		if z := &w.Contest.Zones[i]; z.Look != game.Undrawn {
			g.Zones = append(g.Zones, protocol.Zone{
				Name: z.Name, Look: protocol.ZoneLook(z.Look), Team: z.Team, Lantern: z.Lantern,
				From: circle(z.From), To: circle(z.To), Since: z.Since, Until: z.Until,
			})
		}
	}
	for _, l := range w.Lanterns {
		r := &l.Role
		role := protocol.Role{ID: l.ID, State: roleState(l), Lacks: protocol.Powers(r.Lacks), Tint: r.Tint, Emblem: protocol.Emblem(r.Emblem)}
		if role != (protocol.Role{ID: l.ID}) {
			g.Roles = append(g.Roles, role)
		}
	}
}

func circle(c game.Circle) protocol.Circle {
	return protocol.Circle{X: c.At.X, Y: c.At.Y, Radius: c.Radius}
}

func roleState(l *game.Lantern) protocol.RoleState {
	switch {
	case l.Role.Wisp:
		return protocol.RoleWisp
	case l.Role.Gone:
		return protocol.RoleOut
	case l.Stiff():
		return protocol.RoleFrozen
	}
	return protocol.RoleIn
}

// score returns a lantern's entry in a Sync.
func score(w *game.World, l *game.Lantern) protocol.Score {
	s := protocol.Score{ID: l.ID, Score: w.Points(l), XP: l.XP}
	if mode := w.Rules.Mode; mode != nil {
		s.Place, s.Columns = w.Place(l), make([]int, len(mode.Columns))
		for i := range s.Columns {
			s.Columns[i] = w.Column(l, i)
		}
	}
	return s
}

// Results returns those of a round that has ended, but for a mode's reason. contested is whether two
// teams ever played at once. identify adds who a standing's player is, or reports that there is none.
func Results(w *game.World, contested bool, identify func(*protocol.Standing) bool) *protocol.Results {
	results := &protocol.Results{
		Round: w.Round, Teams: TeamScores(w, nil), CalledOff: w.Elapsed == 0,
		Game: GameInfo(w.Rules.Mode), Outcome: protocol.Outcome(w.Contest.Verdict.Outcome),
	}
	together := w.Rules.Mode != nil && w.Rules.Mode.Win == game.Together
	results.Uncontested = w.Rules.Teams > 0 && !contested && !results.CalledOff && !together
	for _, l := range w.Lanterns {
		s := protocol.Standing{
			ID: l.ID, Place: w.Place(l), Score: w.Points(l), Columns: score(w, l).Columns,
			Banked: l.Banked, Stolen: l.Stolen, Moths: l.Moths, XP: l.XP,
			Won: w.Won(l) && !results.Uncontested && !results.CalledOff,
		}
		if w.Rules.Teams > 0 { // in free for all, a mode's sides are not teams
			s.Team = l.Team
		}
		if identify(&s) {
			results.Standings = append(results.Standings, s)
		}
	}
	slices.SortStableFunc(results.Standings, func(a, b protocol.Standing) int {
		return cmp.Or(a.Place-b.Place, b.Score-a.Score)
	})
	return results
}
