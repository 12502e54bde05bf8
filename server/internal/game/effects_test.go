package game_test

import (
	"math"
	"testing"

	"glimwick/server/internal/game"
)

// effect is a house rule gone mad. The riots give these too, so every property holds against them.
func (r *riot) effect() game.Command {
	n := &r.random
	wild := func() int {
		return []int{math.MinInt, -1, 0, n.Below(8), n.Below(8), n.Between(-200, 200), n.Below(40 * cell), math.MaxInt}[n.Below(8)]
	}
	id, place := n.Between(0, r.lastID), game.Point{X: wild(), Y: wild()}
	name := []string{"Flutter", "Emperor", "New", ""}[n.Below(4)]
	effects := []game.Command{
		game.SpawnSpark{At: place, Value: wild()},
		game.SpawnCharm{At: place, Charm: game.Charm(wild())},
		game.SpawnMoth{At: place, Template: name, Target: id},
		game.SendMoth{Moth: n.Below(r.LastMoth + 1), Target: id},
		game.AddNest{At: place, Template: name, Max: wild(), Respawn: wild()},
		game.SetStatus{ID: id, Status: game.Status(wild()), Pulses: wild()},
		game.AddScore{ID: id, Amount: wild()},
		game.AddSparks{ID: id, Amount: wild()},
		game.Spill{ID: id, Amount: wild()},
		game.AddFlame{ID: id, Amount: wild()},
		game.SetModifier{Modifier: game.Modifier(n.Between(-1, 4)), Percent: wild()},
		game.DefineMoth{Template: game.Template{
			Name: name, Look: game.Look(wild()), Health: wild(), Speed: wild(), Yield: wild(), Ring: wild(), Bite: wild(),
			Appetite: wild(), Full: wild(), XP: wild(), Rolls: wild(),
			Loot: []game.Loot{{Weight: wild(), Charm: game.Charm(wild()), Sparks: wild()}},
		}},
	}
	return effects[n.Below(len(effects))]
}

func TestScoreGoesToTheTeamTooAndStopsAtNothing(t *testing.T) {
	s := bare(t, 2, inTeams)
	l := s.Lantern(1)
	s.step(game.AddScore{ID: 1, Amount: 30}, game.AddScore{ID: 1, Amount: -10})
	want(t, "banked", l.Banked, 20)
	want(t, "team score", s.TeamScore(l.Team), 20)
	s.step(game.AddScore{ID: 1, Amount: -500})
	want(t, "banked", l.Banked, 0)
	want(t, "team score", s.TeamScore(l.Team), 0)
}

func TestEffectsDoNothingOnceTheRoundHasEnded(t *testing.T) {
	s := bare(t, 2)
	s.step(game.End{})
	sparks := everySpark(s.World)
	s.step(game.AddScore{ID: 1, Amount: 5}, game.AddSparks{ID: 1, Amount: 5}, game.SpawnSpark{Value: 5}, game.SpawnMoth{Template: "Flutter"})
	want(t, "sparks", everySpark(s.World), sparks)
	want(t, "moths", len(s.Moths), 0)
}

func TestADefinedMothLastsForOneRound(t *testing.T) {
	s := bare(t, 2)
	s.step(game.DefineMoth{Template: game.Template{Name: "Gnat", Health: 7}}, game.SpawnMoth{Template: "Gnat", Target: 2})
	want(t, "health", s.Moths[0].Health, 7)
	want(t, "target", s.Moths[0].Target, 2)
	s.step(game.End{})
	s.step(game.Start{Rules: game.DefaultRules()})
	want(t, "template", s.TemplateNamed("Gnat"), -1)
}

func TestAnAddedNestIsAwakeAtOnce(t *testing.T) {
	s := bare(t, 2)
	s.step(game.AddNest{At: at(3, 3), Template: "Frostwing", Max: 1})
	s.run(5 * second)
	want(t, "moths", len(s.Moths), 1)
}

func TestMothsNestsAndTemplatesStopAtTheirCaps(t *testing.T) {
	s := bare(t, 2)
	var flood []game.Command
	for i := range 200 {
		flood = append(flood, game.AddNest{Template: "Flutter"}, game.DefineMoth{Template: game.Template{Name: string(rune('a' + i))}})
	}
	s.step(flood...)
	want(t, "nests", len(s.Nests), game.MaxNests)
	want(t, "templates", len(s.Templates), game.MaxTemplates)
	for range 200 {
		s.step(game.SpawnMoth{Template: "Emperor"})
	}
	s.run(5 * second)
	want(t, "moths", len(s.Moths), game.MaxMoths)
}
