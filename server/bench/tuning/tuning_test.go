package main

import (
	"reflect"
	"strings"
	"testing"

	"glimwick/server/internal/game/bot"
)

func TestARoundIsTheSameOnAnyCoreAndDiffersByItsSeed(t *testing.T) {
	m := match{players: equals(3, bot.Normal), stopAfter: 20 * second}
	records := (&study{firstSeed: 7}).play(m, 2)
	if !reflect.DeepEqual(records[1], m.play(8)) || reflect.DeepEqual(records[0], records[1]) {
		t.Errorf("records: %+v", records)
	}
}

func TestLanternsThatDoNothingAreStuckAndNeverGatherOrRob(t *testing.T) {
	w, _ := match{players: equals(2, bot.Easy)}.start(1)
	w.Field.Sparks = nil
	r := newRecord(w)
	for range 5 * second {
		r.watch(w, w.Advance(nil, nil))
	}
	if s := r.seats[0]; s.still < 3*second || s.firstPickup != w.Rules.RoundSteps || r.firstTheft != w.Rules.RoundSteps {
		t.Errorf("record: %+v", r)
	}
}

func TestAGroupThatWinsOverItsShareIsUnfair(t *testing.T) {
	first, last := record{seats: []seat{{place: 1}, {place: 2}}}, record{seats: []seat{{place: 2}, {place: 1}}}
	bySeat := func(_ record, i int) int { return i }
	if l := fair("", []record{first, last}, bySeat); !l.holds || l.measured != "1.00×" {
		t.Errorf("one win each: %+v", l)
	}
	if l := fair("", []record{first, first, first, last}, bySeat); l.holds || l.measured != "1.50×" {
		t.Errorf("three wins to one: %+v", l)
	}
}

func TestSectionsAreChosenByNameAndKeepTheirOrder(t *testing.T) {
	if chosen, err := choose("stuck,skills"); err != nil || len(chosen) != 2 || chosen[0].name != "skills" {
		t.Errorf("chose %v: %v", chosen, err)
	}
	if _, err := choose("skills,skils"); err == nil || !strings.Contains(err.Error(), `"skils"`) {
		t.Errorf("a wrong name gives %v", err)
	}
}
