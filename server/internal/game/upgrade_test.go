package game_test

import (
	"reflect"
	"testing"

	"glimwick/server/internal/game"
)

// wildRound is a round in which each kind of moth has a nest, and a house rule has added a nest and a moth.
func wildRound() *game.World {
	rules := game.DefaultRules()
	rules.Moths = game.AmountWild
	w := game.New(1, 0, rules)
	w.Advance(nil, []game.Command{
		game.Join{ID: 1}, game.Start{Rules: rules},
		game.AddNest{Template: "Flutter", Max: 7, Respawn: 999}, game.SpawnMoth{Template: "Flutter"},
	})
	return w.Clone()
}

func TestAWorldOfOtherRulesGetsTheseRulesMothsAndNests(t *testing.T) {
	w := wildRound()
	old := &w.Templates[0]
	old.Health, old.Bite, old.Brood, old.Respawn, old.Loot = 900, 1, 5, 77, nil
	w.Nests[0].Max, w.Nests[0].Respawn, w.Moths[0].Health = 10, 38, 900
	w.AdoptRules()
	if want := wildRound(); !reflect.DeepEqual(w, want) {
		t.Errorf("got %+v and %+v, want %+v and %+v", w.Templates, w.Nests, want.Templates, want.Nests)
	}
}

func TestAKindOfMothThatTheseRulesLackGoesWithItsRound(t *testing.T) {
	w := wildRound()
	w.Templates[0].Name = "Retired"
	w.AdoptRules()
	if kind := w.Template(w.Moths[0]).Name; kind != "Retired" || w.TemplateNamed("Flutter") < 0 {
		t.Errorf("the moth is a %s, among %+v", kind, w.Templates)
	}
	w.Advance(nil, []game.Command{game.End{}})
	w.Advance(nil, []game.Command{game.Start{Rules: w.Rules}})
	if !reflect.DeepEqual(w.Templates, game.DefaultTemplates()) {
		t.Errorf("the next round has %+v", w.Templates)
	}
}

func TestAdoptingRulesKeepsAHouseRulesMoths(t *testing.T) {
	w := wildRound()
	w.Advance(nil, []game.Command{game.DefineMoth{Template: game.Template{Name: "Flutter", Health: 900}}})
	w.AdoptRules()
	if health := w.Templates[w.TemplateNamed("Flutter")].Health; health != 900 {
		t.Errorf("its health is %d", health)
	}
}
