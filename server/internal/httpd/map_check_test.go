package httpd_test

import (
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/api"
)

func TestCheckingAMapGivesItsFaultsAndItsDrawing(t *testing.T) {
	r := start(t, app.Config{})
	pond := arena.BuiltInMap("lily-pond")
	check := func(text string) api.MapCheck {
		return decode[api.MapCheck](t, r.do("POST", "/api/maps/check", text).expect(t, 200))
	}

	good := check("Look:\r\n```\r\n" + strings.ToLower(pond.String()) + "```")
	if fewest, most := pond.Suits(); len(good.Faults) > 0 || good.FewestPlayers != fewest || good.MostPlayers != most ||
		!slices.Equal(good.Draft.Rows, pond.Draft().Rows) {
		t.Errorf("a good map got %+v", good)
	}

	unfinished := pond.Draft()
	unfinished.Rows[1] = "#Z" + unfinished.Rows[1][2:]
	got := check(unfinished.String())
	if len(got.Faults) != 1 || got.Faults[0].Cause != "lone-gate" || got.Faults[0].Col != 1 || got.Faults[0].Row != 1 ||
		!slices.Equal(got.Draft.Rows, unfinished.Rows) {
		t.Errorf("a map with a lone gate got %+v", got)
	}

	// Opening one of these would change what was typed.
	for _, text := range []string{"", strings.Replace(unfinished.String(), "#Z", "#?", 1), strings.Replace(unfinished.String(), "#Z", "..", 1)} {
		if got := check(text); got.Draft != nil || len(got.Faults) == 0 {
			t.Errorf("%q got %+v", text, got)
		}
	}

	r.do("POST", "/api/maps/check", strings.Repeat("#", arena.MaxTextBytes+1)).expect(t, 413)
	for range 1000 {
		if r.do("POST", "/api/maps/check", "", from("192.0.2.1")...).status == 429 {
			return
		}
	}
	t.Error("1,000 checks at once were all answered")
}
