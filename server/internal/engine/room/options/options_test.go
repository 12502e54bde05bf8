package options

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func TestTheDefaultSettingsGiveTheGamesDefaultRules(t *testing.T) {
	s := Default()
	if got, want := s.GameRules(), game.DefaultRules(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryNumberIsHeldToItsRangeAndFitsTheWire(t *testing.T) {
	for _, option := range protocol.Options {
		s := Default()
		field, isInt := option.Field(&s.Settings).(*int)
		if !isInt || option.Choices != nil {
			continue
		}
		for _, n := range []int{option.Min, option.Min - 1, option.Max, option.Max + 1} {
			err := s.Set(strings.ToUpper(option.Name), strconv.Itoa(n))
			_, refused := errors.AsType[*text.Refusal](err)
			if want := min(max(n, option.Min), option.Max); *field != want || refused != (n != want) {
				t.Errorf("%s set to %d is %d: %v", option.Name, n, *field, err)
			}
			if _, err := new(protocol.Reader).ReadServer(protocol.Encode(&protocol.Roster{Settings: s.Settings}), nil); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestScriptsMayChooseTheModifiersThatHostsMay(t *testing.T) {
	for modifier, name := range map[game.Modifier]string{game.Speed: "speed", game.Damage: "damage", game.Knockback: "knockback", game.Density: "density"} {
		scripts := game.Options[modifier]
		hosts := protocol.Options[slices.IndexFunc(protocol.Options, func(o protocol.Option) bool { return o.Name == name })]
		if scripts.Name != name || scripts.Range != (game.Range{Low: hosts.Min, High: hosts.Max}) {
			t.Errorf("scripts may choose %+v, and hosts %+v", scripts, hosts)
		}
	}
}

func TestEachOfTheGamesOptionsReachesItsRules(t *testing.T) {
	for _, option := range game.Options {
		s, err := Parse(map[string]string{option.Name: strconv.Itoa(option.Range.High)})
		if rules := s.GameRules(); err != nil || option.Get(&rules) != option.Range.High {
			t.Errorf("%s gives %+v: %v", option.Name, rules, err)
		}
	}
}

func TestATextOptionIsHeldToItsLength(t *testing.T) {
	option, field := protocol.Option{Name: "note", Max: 3}, ""
	for _, value := range []string{"abc", "abcd", "\xff"} {
		if err := parseInto(&field, option, value); field != "abc" || (err == nil) != (value == "abc") {
			t.Errorf("%q gives %q: %v", value, field, err)
		}
	}
}

func TestTheFirstReleasesJSONReadsWithItsPassword(t *testing.T) {
	const stored = `{"Title":"Moths","Public":true,"Password":true,"Seats":9,"Mode":1,"Teams":3,"Layout":1,"RoundSeconds":45,` +
		`"Bots":7,"BotSkill":2,"Speed":120,"Damage":0,"Knockback":300,"Density":50,"Moths":2,"Weather":0,"Chat":false,` +
		`"Salt":"salt","Digest":"a60c73d295e3061f385506d374cb32d2","Rules":"a,b"}`
	got := Default()
	if err := json.Unmarshal([]byte(stored), &got); err != nil {
		t.Fatal(err)
	}
	want, err := Parse(map[string]string{
		"title": "Moths", "public": "on", "seats": "9", "mode": "teams", "teams": "3", "layout": "maze", "roundSeconds": "45", "bots": "7",
		"botSkill": "hard", "speed": "120", "damage": "0", "knockback": "300", "density": "50", "moths": "wild", "weather": "off",
		"chat": "off", "rules": "a,b",
	})
	want.Password, want.Salt, want.Digest, want.GivenSeconds = true, "salt", got.Digest, 0
	if err != nil || got != want || !got.OpensWith(" moon") || got.OpensWith("sun") {
		t.Errorf("got %+v, want %+v: %v", got, want, err)
	}
}
